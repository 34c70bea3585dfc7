import * as fc from "fast-check";
import path from "node:path";
import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";
import { relatedQuestions, writeSales } from "../support/related-questions.ts";

const rowCount = 250_000;
const byRegion = "SELECT region, sum(amount) FROM sales GROUP BY 1 ORDER BY 1";

async function ownerWithSales() {
  const cifra = await testOwner();
  const file = path.join(cifra.files.folder, "sales.parquet");
  await writeSales(file, rowCount);
  await cifra.call("add_source", { path: file });
  await cifra.addFile("zones.csv", "region,zone\nregion 1,north\nregion 2,north\nregion 2,south\nregion 3,south\n");
  const { env, reuse } = cifra.services;
  const outcome = (sql: string) =>
    cifra.call("run_sql", { sql }).then(({ columns, rows, row_count }) => ({ columns, rows, row_count }));
  async function expectFresh(sql: string) {
    const reused = await outcome(sql);
    env.CIFRA_REUSE = "0";
    expect(reused, sql).toEqual(await outcome(sql));
    delete env.CIFRA_REUSE;
  }
  async function warmUp(select = "SELECT region, sum(amount), avg(amount) FROM sales") {
    const before = reuse.counts.merged;
    for (let round = 0; round < 60 && reuse.counts.merged === before; round++)
      await expectFresh(`${select} WHERE channel <> 'x${round}' GROUP BY 1 ORDER BY 1`);
    expect(reuse.counts.merged).toBeGreaterThan(before);
  }
  return { cifra, file, counts: reuse.counts, expectFresh, warmUp };
}

it("gives the names, types and exact values of a fresh run, also after the source changes", async () => {
  const { file, counts, expectFresh, warmUp } = await ownerWithSales();
  const questions = relatedQuestions({
    measures: [
      "count(DISTINCT category)",
      "avg(amount) FILTER (channel = 'web')",
      "sum(CASE WHEN year(day) = 2024 THEN amount ELSE 0 END)",
      "sum(amount) / sum(sum(amount)) OVER ()",
    ],
    filters: ["channel = ''", "region IS NULL", "day > '2024-02-28'", "day <= '2024-02-29'"],
  });
  for (const salt of [1, 2]) {
    await warmUp();
    await expectFresh(byRegion);
    const before = counts.merged;
    await fc.assert(fc.asyncProperty(questions, expectFresh), { seed: salt, numRuns: 30, endOnFailure: true });
    expect(counts.merged - before).toBeGreaterThan(10);
    await writeSales(file, rowCount + salt, salt);
    await expectFresh(byRegion);
  }
});

it("agrees with a fresh run on joins, subqueries, totals, shadowed names and no rows", async () => {
  const { expectFresh, warmUp } = await ownerWithSales();
  await warmUp();
  await warmUp("SELECT zone, sum(amount) FROM sales s LEFT JOIN zones z USING (region)");
  for (const sql of [
    "SELECT region, zone, count(*) FROM sales s LEFT JOIN zones z USING (region) GROUP BY ALL ORDER BY ALL",
    "SELECT count(*), sum(amount), avg(amount) FROM sales WHERE region IS NULL AND region > 'a'",
    "SELECT region, sum(amount) AS amount FROM sales GROUP BY 1 ORDER BY amount DESC LIMIT 3",
    "SELECT region, count(*) AS quantity FROM sales GROUP BY 1 HAVING quantity > 27800 ORDER BY 1",
    "SELECT region, count(*) FROM sales GROUP BY ROLLUP (region) ORDER BY ALL",
    "SELECT region, sum(amount) / (SELECT sum(amount) FROM sales) FROM sales GROUP BY 1 ORDER BY 1",
    "WITH m AS (SELECT strftime(day, '%Y-%m') AS month, sum(amount) AS total FROM sales GROUP BY 1) FROM m ORDER BY 1",
    "SELECT region, median(quantity), round(geomean(quantity), 6) FROM sales GROUP BY 1 ORDER BY 1",
  ])
    await expectFresh(sql);
});

it("reuses a repeat, but nothing that reads the clock or chance, and merges no floating-point sum", async () => {
  const { cifra, counts, warmUp } = await ownerWithSales();
  await warmUp();
  const before = { ...counts };
  for (const figure of ["now()", "random()", "current_date", "ago(INTERVAL 1 DAY)", "(SELECT 1 USING SAMPLE 1)"])
    for (let run = 0; run < 2; run++) await cifra.rows(`SELECT count(*), ${figure} FROM sales GROUP BY region`);
  for (let run = 0; run < 6; run++) await cifra.rows(`SELECT ${run}, sum(weight) FROM sales GROUP BY region`);
  expect(counts).toEqual({ ...before, fresh: before.fresh + 16 });
  expect(await cifra.rows(byRegion)).toEqual(await cifra.rows(byRegion));
  expect(counts.repeated).toBe(before.repeated + 1);
});

it("shares nothing with a caller that sees less, and lists no rollup", async () => {
  const { cifra, warmUp } = await ownerWithSales();
  await warmUp();
  await cifra.rows(byRegion);
  await expect(cifra.call("run_sql", { sql: byRegion }, { caller: { ...user, sourceIds: [] } })).rejects.toThrow(
    /sales/,
  );
  expect(await cifra.rows("SELECT table_name FROM duckdb_tables() ORDER BY 1")).toEqual([["sales"], ["zones"]]);
});
