import * as fc from "fast-check";
import { expect, it } from "vitest";
import { openDuckDb, selectRows } from "../../src-main/engine/duckdb.ts";
import { quoteText } from "../../src-main/engine/quote.ts";
import { reservedWords } from "../../src-main/engine/reserved-words.ts";
import { testOwner } from "../support/owner.ts";

const plainValues: [sql: string, value: unknown][] = [
  ["9007199254740993", "9007199254740993"],
  ["12345678901234567.89", "12345678901234567.89"],
  ["170141183460469231731687303715884105727", "170141183460469231731687303715884105727"],
  ["5::BIGINT", 5],
  ["0.1::FLOAT", 0.1],
  ["0.1::DOUBLE + 0.2", 0.30000000000000004],
  ["'nan'::DOUBLE", "NaN"],
  ["NULL", null],
  ["'null'", "null"],
  ["true", true],
  ["DATE '2024-02-29'", "2024-02-29"],
  ["TIMESTAMP '2024-03-10 02:30:00.123456'", "2024-03-10T02:30:00.123456"],
  ["TIMESTAMPTZ '2024-03-10 02:30:00+02'", "2024-03-10T00:30:00Z"],
  ["'infinity'::DATE", "infinity"],
  ["'-infinity'::TIMESTAMP", "-infinity"],
];

const nestedValues: [sql: string, value: unknown][] = [
  ["[1.5]", ["1.5"]],
  ["{a: 1.5}", { a: "1.5" }],
  ["{big: [9007199254740993::HUGEINT]}", { big: ["9007199254740993"] }],
  ["MAP {'k': 9007199254740993::HUGEINT}", [{ key: "k", value: "9007199254740993" }]],
  ["(1, 'a')", [1, "a"]],
  ["[]", []],
  ["INTERVAL 1 MICROSECOND", "00:00:00.000001"],
  ["TIME '01:02:03'", "01:02:03"],
  ["'{\"a\":1}'::JSON", '{"a":1}'],
];

it.each([
  ["plain values in a small result", plainValues, 1],
  ["plain values in a large result", plainValues, 5000],
  ["nested values in a small result", nestedValues, 1],
  ["nested values in a large result", nestedValues, 5000],
])("keeps %s exact, also when read back after a restart", async (_, cases, rowCount) => {
  const cifra = await testOwner();
  const thread_uuid = await cifra.newThread();
  const sql = `SELECT ${cases.map(([value], index) => `${value} AS v${index}`).join(", ")} FROM range(${rowCount}); -- done`;
  const cell = await cifra.call("run_sql", { sql, thread_uuid, name: "kept" });
  expect(cell.rows?.[0]).toEqual(cases.map(([, value]) => value));
  await cifra.restart();
  const again = await cifra.call("run_sql", { sql: "FROM kept", thread_uuid });
  expect(again.rows?.[0]).toEqual(cell.rows?.[0]);
  expect(again.row_count).toBe(rowCount);
  expect(again.columns).toEqual(cell.columns);
});

it("sums large ids exactly, from a file through a stored dataframe", async () => {
  const cifra = await testOwner();
  await cifra.addFile("ids.csv", "id,price\n9007199254740993,12345678901234567.89\n9007199254740993,0.01\n");
  const thread_uuid = await cifra.newThread();
  await cifra.call("run_sql", {
    sql: "SELECT sum(id) AS total, sum(price) AS price FROM ids, range(3000) t(i) GROUP BY i",
    thread_uuid,
    name: "sums",
  });
  expect(await cifra.rows("SELECT max(total) + 1, max(price), count(*) FROM sums", thread_uuid)).toEqual([
    ["18014398509481987", "12345678901234567.90", 3000],
  ]);
});

it("returns any text and any double unchanged from a dataframe", async () => {
  const cifra = await testOwner();
  const text = fc.string({ unit: "binary" }).filter((value) => !value.includes("\0"));
  const property = fc.asyncProperty(
    text,
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    async (words, number) => {
      const thread_uuid = await cifra.newThread();
      await cifra.call("run_sql", {
        sql: `SELECT ${quoteText(words)} AS t, '${number}'::DOUBLE AS n`,
        thread_uuid,
        name: "kept",
      });
      expect(await cifra.rows("FROM kept", thread_uuid)).toEqual([[words, number + 0]]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it("knows every word that DuckDB reserves", async () => {
  const connection = await (await openDuckDb(":memory:", {})).connect();
  const rows = await selectRows<[string]>(
    connection,
    "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category <> 'unreserved'",
  );
  expect(new Set(rows.flat())).toEqual(reservedWords);
});
