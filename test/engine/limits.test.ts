import { expect, it } from "vitest";
import { endlessSql, testOwner } from "../support/owner.ts";

it("answers SELECT * on 1M rows by 200 columns with a small reply, also inside a WITH", async () => {
  const cifra = await testOwner();
  const columns = Array.from({ length: 199 }, (_, index) => `${index}::SMALLINT AS k${index}`).join(", ");
  const cell = await cifra.call("run_sql", {
    sql: `WITH wide AS (SELECT i, ${columns} FROM range(1000000) t(i)) SELECT * FROM wide`,
  });
  expect(cell).toMatchObject({ row_count: 1_000_000, truncated: true });
  expect(JSON.stringify(cell.rows).length).toBeLessThan(21_000);
  const last = await cifra.call("get_rows", { cell_uuid: cell.uuid, offset: 999_998, limit: 10 });
  expect(last.rows?.map(([first]) => first)).toEqual([999_998, 999_999]);
  expect(last.truncated).toBe(false);
}, 120_000);

it("pages a sorted result in its order, whether it was held or run again", async () => {
  const cifra = await testOwner();
  for (const clause of ["", "GROUP BY 1"]) {
    const sql = `SELECT i, i::HUGEINT AS i FROM range(300000) t(i) ${clause} ORDER BY 1 DESC`;
    const cell = await cifra.call("run_sql", { sql });
    expect(cell.columns?.map(({ name }) => name)).toEqual(["i", "i_2"]);
    expect(cell.rows).toHaveLength(200);
    expect((await cifra.call("get_rows", { cell_uuid: cell.uuid, offset: 250_000, limit: 2 })).rows).toEqual([
      [49_999, 49_999],
      [49_998, 49_998],
    ]);
  }
});

it("cuts a huge value in the reply, says so, and keeps it whole", async () => {
  const cifra = await testOwner();
  const thread_uuid = await cifra.newThread();
  const cell = await cifra.call("run_sql", { sql: "SELECT repeat('x', 3000000) AS long", thread_uuid, name: "huge" });
  expect(JSON.stringify(cell).length).toBeLessThan(21_000);
  expect(cell).toMatchObject({ truncated: true, warnings: [{ code: "no-source" }, { code: "values-clipped" }] });
  expect(await cifra.rows("SELECT length(long) FROM huge", thread_uuid)).toEqual([[3_000_000]]);
});

it("forgets a cell outside a thread after an hour", async () => {
  const cifra = await testOwner();
  const { uuid: cell_uuid } = await cifra.call("run_sql", { sql: "SELECT 1" });
  cifra.clock.now = new Date(cifra.clock.now.getTime() + 59 * 60_000);
  expect((await cifra.call("get_rows", { cell_uuid })).rows).toEqual([[1]]);
  cifra.clock.now = new Date(cifra.clock.now.getTime() + 2 * 60_000);
  await expect(cifra.call("get_rows", { cell_uuid })).rejects.toMatchObject({ code: "unknown-cell" });
});

it("stops a query at the time limit", async () => {
  const cifra = await testOwner();
  await cifra.call("update_settings", { queryTimeoutSeconds: 0.3 });
  await expect(cifra.rows(endlessSql)).rejects.toMatchObject({ code: "time-limit" });
});

it("spills a sort that exceeds the memory limit, and refuses what cannot spill", async () => {
  const cifra = await testOwner();
  await cifra.call("update_settings", { memoryLimitMb: 100 });
  const distinct = "SELECT count(*) FROM (SELECT DISTINCT hash(i), i FROM range(12000000) t(i))";
  expect(await cifra.rows(distinct)).toEqual([[12_000_000]]);
  await expect(cifra.rows("SELECT len(list(i)) FROM range(100000000) t(i)")).rejects.toMatchObject({
    code: "memory-limit",
  });
  expect(await cifra.rows("SELECT 1")).toEqual([[1]]);
});
