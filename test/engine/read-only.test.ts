import { readdirSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";

const sales = "region,year,amount\nNorth,2023,1\nNorth,2024,2\nSouth,2024,4\n";

it("refuses everything but one read of the sources", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", sales);
  const canary = cifra.files.write("canary.csv", "secret\nhunter2\n");
  const out = path.join(cifra.files.folder, "out.csv");
  for (const sql of [
    `FROM "read_text"('${canary}')`,
    `FROM '${canary}'`,
    `COPY sales TO '${out}'`,
    `WITH c AS (COPY sales TO '${out}') SELECT 1`,
    "WITH d AS (DELETE FROM sales RETURNING *) FROM d",
    `ATTACH '${out}'`,
    "INSTALL httpfs",
    "SET threads = 1",
    "PRAGMA version",
    "SELECT 1; SELECT 2",
    "EXPLAIN ANALYZE SELECT 1",
    "FROM enable_logging()",
    "FROM query('FROM sales')",
    "CREATE TEMP TABLE p AS PIVOT sales ON year USING sum(amount)",
    "WITH d AS (DELETE FROM sales RETURNING *) PIVOT d ON year",
    `PIVOT (FROM read_csv('${canary}')) ON secret`,
  ]) {
    await expect(cifra.rows(sql), sql).rejects.toMatchObject({ code: "not-allowed" });
  }
  expect(readdirSync(cifra.files.folder).toSorted()).toEqual(["canary.csv", "home", "sales.csv"]);
});

it("runs WITH, FROM-first, PIVOT and DESCRIBE, and cites their source", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", sales);
  expect(await cifra.rows("WITH s AS (FROM sales) SELECT sum(amount) FROM s;")).toEqual([[7]]);
  for (const sql of [
    "VALUES (1)",
    "(SELECT 1 LIMIT 1)",
    "SELECT 1 UNION SELECT 1 -- note",
    "SELECT 1 OFFSET 0",
    "SELECT 1 FETCH FIRST ROW ONLY",
    "SELECT 1 LIMIT 100%",
  ]) {
    expect(await cifra.rows(sql), sql).toEqual([[1]]);
  }
  expect(await cifra.rows("FROM sales SELECT max(year), 'a;b'")).toEqual([[2024, "a;b"]]);
  expect((await cifra.rows("DESCRIBE sales"))?.map(([name]) => name)).toEqual(["region", "year", "amount"]);
  expect(
    await cifra.call("run_sql", { sql: "PIVOT sales ON year USING sum(amount) GROUP BY region ORDER BY region" }),
  ).toMatchObject({
    rows: [
      ["North", 1, 2],
      ["South", null, 4],
    ],
    sources: ["sales.csv"],
  });
});

it("names the cause of a fault, with near matches", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", sales);
  await expect(cifra.rows("SELECT amont FROM sales")).rejects.toMatchObject({
    code: "unknown-column",
    message: expect.stringContaining('"amount"'),
  });
  await expect(cifra.rows("FROM salez")).rejects.toMatchObject({
    code: "unknown-table",
    message: expect.stringContaining("sales"),
  });
  await expect(cifra.rows("SELECT FROM WHERE")).rejects.toMatchObject({ code: "syntax-error" });
  await expect(cifra.rows(" -- nothing")).rejects.toMatchObject({ code: "syntax-error" });
});

it("keeps a limited caller from other sources, and from results drawn from them", async () => {
  const cifra = await testOwner();
  const { id } = await cifra.addFile("sales.csv", sales);
  await cifra.addFile("pay.csv", "salary\n100\n");
  const caller = { ...user, sourceIds: [id] };
  const thread_uuid = await cifra.newThread();
  const cell = await cifra.call("run_sql", { sql: "FROM pay", thread_uuid });
  await expect(cifra.call("run_sql", { sql: "FROM pay" }, { caller })).rejects.toMatchObject({ code: "unknown-table" });
  await expect(cifra.call("get_rows", { cell_uuid: cell.uuid }, { caller })).rejects.toMatchObject({
    code: "unknown-cell",
  });
  await expect(cifra.call("get_thread", { thread_uuid }, { caller })).rejects.toMatchObject({ code: "unknown-thread" });
  expect((await cifra.call("search_data", {}, { caller })).tables.map(({ name }) => name)).toEqual(["sales"]);
});
