import { rmSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { rowsOf, testOwner, topCustomersSql } from "../support/owner.ts";

it("reads CSV, TSV, JSON, JSON Lines and Parquet", async () => {
  const cifra = await testOwner();
  const parquet = path.join(cifra.files.folder, "e.parquet");
  await (
    await (await openDuckDb(":memory:", {})).connect()
  ).run(`COPY (FROM (VALUES ('x', 1), ('y', 2)) t(k, n)) TO '${parquet}'`);
  await cifra.call("add_source", { path: parquet });
  await cifra.addFile("Sales [2024].csv", "k,n\nx,1\ny,2\n");
  await cifra.addFile("b.tsv", "k\tn\nx\t1\ny\t2\n");
  await cifra.addFile("c.json", '[{"k":"x","n":1},{"k":"y","n":2}]');
  await cifra.addFile("d.jsonl", '{"k":"x","n":1}\n{"k":"y","n":2}\n');
  for (const table of ["sales_2024", "b", "c", "d", "e"])
    expect(await cifra.rows(`FROM ${table}`)).toEqual([
      ["x", 1],
      ["y", 2],
    ]);
});

it("queries and finds columns with awkward names", async () => {
  const cifra = await testOwner();
  const names = ["3pt", "a.b", "Año", "销售额", "order", 'say "hi"'];
  const quoted = names.map((name) => `"${name.replaceAll('"', '""')}"`);
  await cifra.addFile("other.csv", "x\n1\n");
  await cifra.addFile("odd.csv", `${quoted.join(",")}\n1,2,3,4,5,6\n`);
  expect(await cifra.rows(`SELECT ${quoted.join(", ")} FROM odd`)).toEqual([[1, 2, 3, 4, 5, 6]]);
  for (const query of names) expect((await cifra.call("search_data", { query })).tables[0]?.name, query).toBe("odd");
  expect(rowsOf(await cifra.ask("total 销售额"))).toEqual([[4]]);
});

it("reads a changed file again before the next query, and rebuilds a deleted cache", async () => {
  const cifra = await testOwner();
  await cifra.addFile("n.csv", "n\n1\n");
  cifra.files.write("n.csv", "n\n1\n20\n");
  expect(await cifra.rows("SELECT sum(n) FROM n")).toEqual([[21]]);
  await cifra.restart(() => rmSync(path.join(cifra.home.folder, "cache"), { recursive: true }));
  expect(await cifra.rows("SELECT sum(n) FROM n")).toEqual([[21]]);
});

it("names the cause when a file cannot be read, and keeps the other sources working", async () => {
  const cifra = await testOwner();
  await cifra.addFile("good.csv", "amount\n1\n");
  await cifra.addFile("gone.csv", "m\n1\n");
  rmSync(path.join(cifra.files.folder, "gone.csv"));
  await expect(cifra.addFile("empty.csv", "")).rejects.toMatchObject({ code: "empty-file" });
  await expect(cifra.addFile("bad.parquet", "not parquet")).rejects.toMatchObject({ code: "unreadable-source" });
  await expect(cifra.addFile("photo.png", "x")).rejects.toMatchObject({ code: "unsupported-file" });
  await expect(cifra.rows("FROM gone")).rejects.toMatchObject({ code: "file-missing" });
  expect(rowsOf(await cifra.ask("total amount"))).toEqual([[1]]);
});

it("asks which source is meant when two have a table of one name", async () => {
  const cifra = await testOwner();
  await cifra.call("add_sample", {});
  await cifra.addFile("orders.csv", "n\n1\n");
  await expect(cifra.rows("FROM orders")).rejects.toMatchObject({ code: "ambiguous-table" });
  expect(await cifra.rows("FROM orders.orders")).toEqual([[1]]);
});

it("grows the sample up to today without changing its past, and infers its joins", async () => {
  const cifra = await testOwner();
  await cifra.call("add_sample", {});
  const before = await cifra.rows(topCustomersSql);
  cifra.clock.now = new Date("2026-06-10T12:00:00");
  expect(await cifra.rows("SELECT min(order_date), max(order_date) FROM orders")).toEqual([
    ["2023-01-01", "2026-06-10"],
  ]);
  expect(await cifra.rows(topCustomersSql)).toEqual(before);
  const { joins } = await cifra.call("search_data", {});
  expect(joins.map(({ from, to }) => `${from.table} > ${to.table}`).toSorted()).toEqual([
    "order_lines > orders",
    "order_lines > products",
    "orders > customers",
  ]);
});
