import { expect, it, vi } from "vitest";
import type { Selection } from "../../src-main/shared/smartbooks/settings.ts";
import { writeParquet } from "../support/parquet.ts";
import { testOwner } from "../support/owner.ts";
import { figuresOf, smartbookWith } from "../support/smartbooks.ts";

const mergeable = {
  plain: "SELECT count(*), sum(amount), min(day), max(amount) FROM events",
  sorted: "SELECT kind, sum(amount) AS amount FROM events e GROUP BY e.kind ORDER BY amount DESC, 1 LIMIT 3",
  averaged:
    "SELECT date_trunc('month', day)::DATE AS month, round(avg(amount), 6) AS mean, count(note) AS n FROM events GROUP BY month ORDER BY 1",
  conditional:
    "SELECT kind || '!' AS loud, sum(amount) FILTER (WHERE id % 2 = 0) AS even FROM events WHERE id > 50 GROUP BY ALL HAVING count(*) > 10 ORDER BY 1",
  windowed:
    "SELECT kind, round(100 * sum(amount) / sum(sum(amount)) OVER (), 6) AS share FROM events GROUP BY 1 ORDER BY sum(amount), 1",
  nested: "WITH t AS (SELECT kind, count(*) AS n FROM events GROUP BY 1) SELECT max(n) FROM t",
};
const others = {
  distinct_ones:
    "SELECT kind, count(DISTINCT id % 1000) AS n, median(amount) AS middle FROM events GROUP BY 1 ORDER BY 1",
  of_group: "SELECT kind, len(list(kind)) AS n FROM events GROUP BY 1 ORDER BY 1",
  rolled_up: "SELECT kind, count(*) AS n FROM events GROUP BY ROLLUP (kind) ORDER BY 1, 2",
};

it("merges partial figures into just what the table gives, without reading the table again", async () => {
  const cifra = await testOwner();
  const rows = `SELECT i AS id, DATE '2024-01-01' + (i % 200)::INT AS day, 'k' || hash(i) % 5 AS kind, nullif('z' || i % 7, 'z0') AS zone,
    (hash(i + 1) % 10000 / 100)::DECIMAL(9, 2) AS amount, if(i % 3 = 0, 'x', NULL) AS note FROM range(200000) t(i)`;
  await cifra.call("add_source", { path: await writeParquet(cifra.files.folder, "events", rows) });
  const queries = { ...mergeable, ...others };
  const asTable = (sql: string) => ["sql", sql, { tile: { show: "table" } }] as const;
  const book = await smartbookWith(
    cifra,
    Object.fromEntries(Object.entries(queries).map(([name, sql]) => [name, [...asTable(sql)]])),
  );
  await book.filterBy(["events", "zone"], ["events", "day"]);
  const board = await cifra.services.dashboards.draft(book.id.smartbook_uuid, {
    signal: new AbortController().signal,
    progress() {},
  });
  const run = vi.spyOn(cifra.services.runner, "run");

  const zone = (...values: (string | null)[]): Selection => ({ key: "events zone", values });
  const cases: [first: Selection[], then: Selection[], where: string, tableReads: number][] = [
    [[zone("z1")], [zone("z2")], "zone = 'z2'", 2],
    [[zone("z1")], [zone("z3", null)], "zone = 'z3' OR zone IS NULL", 3],
    [[zone("z1")], [zone("none")], "false", 2],
    [
      [zone("z4"), { key: "events day", end: "2024-02-01" }],
      [zone("z4"), { key: "events day", start: "2024-03-10", end: "2024-05-20" }],
      "zone = 'z4' AND day BETWEEN '2024-03-10' AND '2024-05-20'",
      3,
    ],
  ];
  cases.push([
    [{ key: "events day", end: "2024-02-01" }],
    [{ key: "events day", start: "2024-06-01" }],
    "day >= '2024-06-01'",
    3,
  ]);
  for (const [first, then, where, tableReads] of cases) {
    await board.view({ inputs: {}, selections: first });
    await board.queries.partials.prepare();
    run.mockClear();
    const figures = figuresOf(await board.view({ inputs: {}, selections: then }));
    expect(run.mock.calls.filter(([{ sql }]) => sql.includes("events"))).toHaveLength(tableReads);
    for (const [name, sql] of Object.entries(queries)) {
      const expected = await cifra.rows(`WITH events AS (FROM events.events WHERE ${where}) FROM (${sql})`);
      expect(figures[name], `${name} where ${where}`).toEqual(expected);
    }
  }
}, 60_000);
