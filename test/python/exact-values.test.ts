import { expect, it } from "vitest";
import { pythonThread } from "./support.ts";

const values = String.raw`9007199254740993 AS id, 12345678901234567.89 AS amount, [1.5] AS list, {a: 1.5} AS struct,
  18014398509481987::HUGEINT AS total, 170141183460469231731687303715884105727::HUGEINT AS huge,
  18446744073709551615::UBIGINT AS unsigned, 7::TINYINT AS "3pt", 0.1::FLOAT AS "a.b", 0.1::DOUBLE AS "Año", 'NA' AS "销售额",
  '' AS "say ""hi""", true AS "order", DATE '2024-02-29' AS day, DATE '0001-01-01' AS early, TIMESTAMP '9999-12-31 23:59:59.999999' AS late,
  TIMESTAMPTZ '2024-03-10 02:30:00+00' AS zoned, TIMESTAMP_NS '2024-01-01 00:00:00.123456789' AS nanos, TIME '12:34:56' AS clock,
  INTERVAL '1 month 2 days' AS months, INTERVAL '3 days 4 hours' AS span, '\x00\xFF'::BLOB AS bytes, 'NaN'::DOUBLE AS nan,
  '0b3c2f0e-8a5e-4b5c-9d3f-1a2b3c4d5e6f'::UUID AS uuid, 'b'::ENUM('a', 'b') AS choice, MAP {'k': 9007199254740993} AS map,
  [9007199254740993, NULL] AS ids, '{"a":1}'::JSON AS json`;

it("passes every type to Python and back unchanged, in small and large dataframes", async () => {
  const { sql, python } = await pythonThread();
  for (const count of [2, 3000]) {
    // The outer join makes every other row all null.
    const given = await sql(
      `given_${count}`,
      `SELECT v.* FROM range(${count}) AS r(i) LEFT JOIN (SELECT ${values}) AS v ON i % 2 = 0 ORDER BY i`,
    );
    const back = await python(given.name);
    expect([back.columns, back.rows, back.row_count]).toEqual([given.columns, given.rows, count]);
  }
  const plain = await sql("plain", "SELECT sum(9007199254740993) AS total, count(*) AS n, 'x' AS text, 1.50 AS price");
  expect(await python("plain")).toMatchObject({ columns: plain.columns, rows: [["9007199254740993", 1, "x", "1.50"]] });
});

it("computes exactly on ids and money, and gives floats to statistics", async () => {
  const { sql, python } = await pythonThread();
  await sql(
    "t",
    `SELECT g, id, amount::DECIMAL(38, 2) AS amount, price, n, day::DATE AS day FROM (VALUES
      ('a', 9007199254740993, 12345678901234567.89, 9.99, 2000000000, '2024-01-31'),
      ('a', 9007199254740993, 0.01, 9.11, 2000000000, '2024-02-01'),
      ('b', NULL, NULL, 0.10, 1, '2024-02-02'), ('b', 1, 1, 0.20, 2, '2024-02-03')) AS v(g, id, amount, price, n, day)`,
  );
  const expectations: [code: string, rows: unknown][] = [
    ["t.id.sum()", [["18014398509481987"]]],
    ["t.amount.sum()", [["12345678901234568.90"]]],
    ["(t.amount * t.n).iloc[0]", [["24691357802469135780000000.00"]]],
    ["(t.n * t.n).max()", [["4000000000000000000"]]],
    [
      "t.groupby('g').price.sum()",
      [
        ["a", "19.10"],
        ["b", "0.30"],
      ],
    ],
    [
      "t.groupby('g').price.mean().round(3)",
      [
        ["a", 9.55],
        ["b", 0.15],
      ],
    ],
    [
      "t.pivot_table(index='g', values='price', aggfunc='sum')",
      [
        ["a", "19.10"],
        ["b", "0.30"],
      ],
    ],
    ["t.price.cumsum()", [["9.99"], ["19.10"], ["19.20"], ["19.40"]]],
    ["(t.price / t.price.sum()).round(2).head(1)", [[0.51]]],
    ["(t.price * 1.1).round(3).head(1)", [[10.989]]],
    ["t.price.round(0).head(1)", [["10.00"]]],
    ["t.price.median().round(3)", [[4.655]]],
    ["t.price.sum().round(1)", [["19.4"]]],
    ["round(t.price.sum() * 1.1 / t.n.count(), 3)", [[5.335]]],
    ["t[['price', 'n']].mean().round(2).head(1)", [["price", 4.85]]],
    ["t.describe().price['max']", [[9.99]]],
    ["len(t[t.amount > 0.005])", [[3]]],
    ["t.groupby('g').price.agg(['sum', 'mean', 'count']).round(2).tail(1)", [["b", "0.30", 0.15, 2]]],
    ["(t.price - t.groupby('g').price.transform('mean')).round(2).tail(1)", [[0.05]]],
    ["t.groupby('g').price.cumsum().tail(1)", [["0.30"]]],
    ["t.nlargest(1, 'price').price", [["9.99"]]],
    ["t.plot(x='day', y='price')\nlen(plt.gca().lines)", [[1]]],
    ["t.price.quantile(0.5).round(3)", [[4.655]]],
    ["t.price.describe()['mean'].round(2)", [[4.85]]],
    ["t.price.pct_change().round(2).tail(1)", [[1]]],
    ["t.price.diff().tail(1)", [["0.10"]]],
    ["t.price.rolling(2).mean().round(2).tail(1)", [[0.15]]],
    ["t.amount.fillna(0).tail(2)", [["0.00"], ["1.00"]]],
    ["len(t[t.price == 9.99])", [[1]]],
    ["np.log(t.price).round(2).head(1)", [[2.3]]],
    ["t[['price', 'n']].corr().shape", [[2], [2]]],
    ["import statsmodels.formula.api as smf\nlen(smf.ols('n ~ price', t).fit().params)", [[2]]],
    ["import statsmodels.api as sm\nlen(sm.OLS(t.price, sm.add_constant(t[['price', 'n']])).fit().params)", [[3]]],
    ["from scipy import stats\nround(stats.linregress(t.price, t.price * 2).slope, 6)", [[2]]],
    [
      "t.groupby(t.day.dt.to_period('M')).size()",
      [
        ["2024-01", 1],
        ["2024-02", 3],
      ],
    ],
    ["t.day.max() - t.day.min()", [["3 days"]]],
    ["t.assign(day=t.day + pd.Timedelta(hours=1)).day.head(1)", [["2024-01-31T01:00:00"]]],
    [
      "pd.cut(t.price, [0, 1, 10]).value_counts(sort=False)",
      [
        ["(0, 1]", 2],
        ["(1, 10]", 2],
      ],
    ],
    ["2 ** 70", [["1180591620717411303424"]]],
    ["[{'id': 9007199254740993}, {'id': None}]", [["9007199254740993"], [null]]],
    ["{'n': len(t), 'top': t.g.max()}", [[4, "b"]]],
  ];
  for (const [code, expected] of expectations)
    expect.soft(await python(code).then(({ rows }) => rows, String), code).toEqual(expected);
});
