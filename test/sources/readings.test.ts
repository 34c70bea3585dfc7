import { expect, it } from "vitest";
import { installedCifra } from "../support/installed.ts";
import { testOwner } from "../support/owner.ts";
import { type Owner, read } from "./support.ts";

const doubtful = "who;amount;day\nx;1.234;03/04/2025\ny;2.500;05/04/2025\n";

async function assumptions(cifra: Owner, sql: string, thread_uuid?: string, name?: string) {
  const { warnings } = await cifra.call("run_sql", { sql, thread_uuid, name });
  return warnings.filter(({ code }) => code === "assumed-reading").map(({ message }) => /“(.*?)”/.exec(message)?.[1]);
}

it("states a doubtful reading on every answer that uses the column, until it is confirmed", async () => {
  const cifra = await testOwner();
  expect((await read(cifra, "t.csv", doubtful)).rows).toEqual([
    ["x", 1234, "2025-04-03"],
    ["y", 2500, "2025-04-05"],
  ]);
  expect(await assumptions(cifra, "SELECT who, count(*) FROM t GROUP BY 1")).toEqual([]);
  expect(await assumptions(cifra, "SELECT who FROM t AS u WHERE u.AMOUNT > 5")).toEqual(["amount"]);
  for (const sql of [
    "SELECT * FROM t",
    "SELECT u FROM t u",
    "SELECT b FROM t u(a, b)",
    "PIVOT t ON who USING sum(amount)",
  ])
    expect(await assumptions(cifra, sql), sql).toEqual(["amount", "day"]);
  const thread = await cifra.newThread();
  await assumptions(cifra, "SELECT amount * 2 AS twice FROM t", thread, "first");
  await assumptions(cifra, "SELECT twice FROM first", thread, "second");
  expect(await assumptions(cifra, "SELECT sum(twice) FROM second", thread)).toEqual(["amount"]);
  expect((await cifra.ask("total amount")).cells.at(-1)?.warnings).toMatchObject([
    { code: "assumed-reading", severity: "note" },
  ]);

  await cifra.call("confirm_reading", { name: "t", column: "amount" });
  expect(await assumptions(cifra, "SELECT sum(twice) FROM second", thread)).toEqual([]);
  await cifra.restart();
  await cifra.call("refresh_source", { name: "t" });
  expect(await assumptions(cifra, "FROM t")).toEqual(["day"]);
});

it("flips a reading, and goes on stating the old one on results that were made under it", async () => {
  const cifra = await testOwner();
  await cifra.addFile("t.csv", doubtful);
  const thread = await cifra.newThread();
  await assumptions(cifra, "SELECT amount FROM t", thread, "before");
  await cifra.call("flip_reading", { name: "t" });
  expect(await cifra.rows("SELECT sum(amount), max(day) FROM t")).toEqual([["3.734", "2025-05-04"]]);
  expect(await assumptions(cifra, "FROM t")).toEqual([]);
  expect(await assumptions(cifra, "FROM before", thread)).toEqual(["amount"]);

  cifra.files.write("t.csv", `${doubtful}z;1;25/04/2025\n`);
  await expect(cifra.rows("FROM t")).rejects.toMatchObject({
    code: "reading-conflict",
    message: expect.stringContaining("25/04/2025"),
  });
  await cifra.call("flip_reading", { name: "t", column: "day" });
  expect(await cifra.rows("SELECT max(day) FROM t")).toEqual([["2025-04-25"]]);
});

it("lets the table's other columns settle a reading", async () => {
  const cifra = await testOwner();
  const table = await read(cifra, "t.csv", "units;price;from;to\n1.234;2,5;03/04/2025;25/04/2025\n");
  expect([table.rows, table.notes]).toEqual([[[1234, "2.5", "2025-04-03", "2025-04-25"]], []]);
});

it("takes the user's range, header and types", async () => {
  const cifra = await testOwner();
  await cifra.addFile("t.csv", "a,b,c\nx,Plan,Plan\ny,zip,cost\nz,00123,4\nw,00124,5\nv,9,9\n");
  const source = await cifra.call("set_source", { name: "t", range: "B2:C5", header_rows: 2 });
  expect(source.tables[0]?.columns.map(({ name }) => name)).toEqual(["Plan zip", "Plan cost"]);
  expect(source.report).toContainEqual(expect.objectContaining({ code: "outside-range", count: 6 }));
  await cifra.call("set_source", { name: "t", types: { "plan zip": "number", "Plan cost": "text" } });
  expect(await cifra.rows("FROM t")).toEqual([
    [123, "4"],
    [124, "5"],
  ]);
  await expect(cifra.call("set_source", { name: "t", range: "F20" })).rejects.toMatchObject({ code: "invalid-range" });
  await cifra.call("set_source", { name: "t", reset: true, header_rows: 0, range: "A1" });
  expect(await cifra.rows("SELECT count(*), min(column_1) FROM t")).toEqual([[6, "a"]]);
});

it("unpivots months without their total, and fills labels down", async () => {
  const cifra = await testOwner();
  const table = await read(
    cifra,
    "t.csv",
    "region,item,ene-25,feb-25,Total\nN,a,1,(2),-1\n,b,3,4,7\nS,a,5,,5\n,b,7,8,15\n",
  );
  expect([table.codes, table.notes]).toEqual([["period-columns", "numbers"], ["assumed-reading"]]);
  await cifra.call("flip_reading", { name: "t", column: "region" });
  const source = await cifra.call("set_source", { name: "t", unpivot: true });
  expect(source.tables[0]?.columns.map(({ name }) => name)).toEqual(["region", "item", "period", "value"]);
  expect(await cifra.rows("SELECT region, period, sum(value) FROM t GROUP BY ALL ORDER BY ALL")).toEqual([
    ["N", "2025-01-01", 4],
    ["N", "2025-02-01", 2],
    ["S", "2025-01-01", 12],
    ["S", "2025-02-01", 8],
  ]);
  await cifra.call("append_source", {
    name: "t",
    path: cifra.files.write("march.csv", "region,item,mar-25\nN,a,100\n,b,1\n"),
  });
  expect(await cifra.rows("SELECT sum(value), max(period) FROM t WHERE region = 'N'")).toEqual([[107, "2025-03-01"]]);
});

it("does all of it from the command line", async ({ onTestFinished }) => {
  const cifra = installedCifra();
  onTestFinished(cifra.close);
  const rows = async (sql: string) => (await cifra.json("sql", sql)).rows;
  const added = await cifra.run("add", cifra.files.write("Sales 2024.csv", `Sales\n${doubtful}`), "--month-first");
  expect(added.stdout).toMatch(/Assumed in sales_2024, amount.*cifra source flip sales_2024.*1: Sales/s);
  await cifra.run("source", "flip", "sales_2024");
  await cifra.run(
    "source",
    "append",
    "sales_2024",
    cifra.files.write("june.csv", "who;amount;day\nz;1.000;06/01/2025\n"),
  );
  expect(await rows("SELECT sum(amount), max(day) FROM sales_2024")).toEqual([["4.734", "2025-06-01"]]);
  const other = cifra.files.write("other.csv", "who;n\n7;1\n");
  expect(await cifra.run("source", "replace", "sales_2024", other)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("missing: amount"),
  });
  await cifra.run("source", "replace", "sales_2024", other, "--force");
  await cifra.run("source", "set", "sales_2024", "--type", "who=text");
  expect(await rows("FROM sales_2024")).toEqual([["7", 1]]);
  await cifra.run("source", "remove", "sales_2024");
  expect(await cifra.json("source", "list")).toEqual({ sources: [] });
});
