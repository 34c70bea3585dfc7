import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { expect, it, onTestFinished } from "vitest";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";
import { read } from "./support.ts";

const duckDbScript = `
  const { DuckDBInstance } = require("@duckdb/node-api");
  const [file, sql, stays] = process.argv.slice(1);
  DuckDBInstance.create(file).then(async (instance) => {
    globalThis.connection = await instance.connect();
    await connection.run(sql);
    console.log("done");
    if (stays) process.stdin.resume();
  })`;
const inOtherProgram = (file: string, sql: string) =>
  promisify(execFile)(process.execPath, ["-e", duckDbScript, file, sql]);

it("reads SQLite with its keys, views and exact values, and with text in number columns", async () => {
  const cifra = await testOwner();
  const file = path.join(cifra.files.folder, "shop.db");
  const database = new DatabaseSync(file);
  database.exec(`
    PRAGMA journal_mode = WAL;
    CREATE TABLE People (id INTEGER PRIMARY KEY, zip TEXT, note TEXT, photo BLOB);
    CREATE TABLE orders (person INT REFERENCES people, amount REAL, units INT, day DATE);
    CREATE VIEW big AS SELECT * FROM orders WHERE units = 3;
    CREATE VIEW broken AS SELECT nothing_here FROM orders;
    INSERT INTO people VALUES (9007199254740993, '123', 'it''s,' || char(13, 10) || 'NULL', x'00ff'), (2, '', 'NULL', NULL);
    INSERT INTO orders VALUES (2, 1.234, 3, '2025-03-04'), (2, '', 4, ''), (2, 2.125, 'many', NULL)`);
  database.close();
  const before = readFileSync(file);
  const source = await cifra.call("add_source", { path: file });
  expect(await cifra.rows("SELECT id, zip, note, hex(photo) FROM shop.people ORDER BY id")).toEqual([
    [2, "", "NULL", null],
    ["9007199254740993", "123", "it's,\r\nNULL", "00FF"],
  ]);
  expect(
    await cifra.rows(
      "SELECT sum(amount), sum(units), max(units_text), max(day), (SELECT count(*) FROM big) FROM orders",
    ),
  ).toEqual([["3.359", 7, "many", "2025-03-04", 1]]);
  expect(cifra.services.sources.list(user)[0]?.tables.slice(0, 2)).toMatchObject([
    { primary_key: ["id"] },
    { foreign_keys: [{ columns: ["person"], table: "People", references: ["id"] }] },
  ]);
  expect(source.report).toContainEqual(expect.objectContaining({ code: "unreadable-view", table: "broken" }));
  expect([readFileSync(file).equals(before), readdirSync(cifra.files.folder).toSorted()]).toEqual([
    true,
    ["home", "shop.db"],
  ]);

  const writer = new DatabaseSync(file);
  writer.exec("INSERT INTO orders VALUES (2, 1, 100, NULL)");
  expect(await cifra.rows("SELECT sum(units) FROM orders")).toEqual([[107]]);
  writer.close();
});

it("lets another program write a DuckDB file, has its new data, and names the lock while it is held", async () => {
  const cifra = await testOwner();
  const file = path.join(cifra.files.folder, "store.duckdb");
  const canary = cifra.files.write("canary.txt", "canary");
  await inOtherProgram(
    file,
    `CREATE TABLE t (id INT PRIMARY KEY, n DECIMAL(20,2)); INSERT INTO t VALUES (1, 12345678901234567.89);
     CREATE SCHEMA old; CREATE TABLE old.t AS SELECT 5 AS m; CREATE VIEW twice AS SELECT id * 2 AS id FROM t; CREATE VIEW outside AS FROM read_text('${canary}')`,
  );
  const source = await cifra.call("add_source", { path: file });
  expect(source.tables.map(({ name }) => name)).toEqual(["t", "twice", "old_t"]);
  expect(source.report).toMatchObject([{ code: "unreadable-view", table: "outside" }]);
  await inOtherProgram(file, "INSERT INTO t VALUES (2, 0.01)");
  expect(await cifra.rows("SELECT sum(n), (SELECT max(id) FROM twice) FROM t")).toEqual([["12345678901234567.90", 4]]);

  const holder = spawn(process.execPath, ["-e", duckDbScript, file, "INSERT INTO t VALUES (3, 1)", "stays"]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  await expect(cifra.rows("FROM t")).rejects.toMatchObject({ code: "file-locked" });
  holder.stdin.end();
  await once(holder, "exit");
  expect(await cifra.rows("SELECT count(*) FROM t")).toEqual([[3]]);
});

it("keeps long numbers exact in Parquet and JSON, nested ones too", async () => {
  const cifra = await testOwner();
  const parquet = path.join(cifra.files.folder, "p.parquet");
  await inOtherProgram(":memory:", `COPY (SELECT 9007199254740993 AS id, 12345678901234567.89 AS n) TO '${parquet}'`);
  await cifra.call("add_source", { path: parquet });
  expect(await cifra.rows("FROM p")).toEqual([["9007199254740993", "12345678901234567.89"]]);
  const record =
    '{"id": 9007199254740993, "long": 123456789012345678901234, "n": 12345678901234567.89, "w": 1.234, "in": {"n": 12345678901234567.89, "tags": ["a\\nb"]}}';
  const row = [
    "9007199254740993",
    "123456789012345678901234",
    "12345678901234567.89",
    "1.234",
    { n: "12345678901234567.89", tags: ["a\nb"] },
  ];
  expect(await read(cifra, "a.json", `[${record}]`)).toMatchObject({ rows: [row], notes: [] });
  expect((await read(cifra, "b.jsonl", `${record}\r\n\r\n${record}`)).rows).toEqual([row, row]);
});

it("finds the records in the usual shapes of JSON", async () => {
  const cifra = await testOwner();
  const records = [
    { k: "x", n: 1 },
    { k: "y", n: 2 },
  ];
  const shapes = [
    { page: 1, results: records },
    { data: { items: records, next: null }, errors: [] },
    { k: ["x", "y"], n: [1, 2] },
    { k: { 0: "x", 1: "y" }, n: { 0: 1, 1: 2 } },
    {
      columns: ["k", "n"],
      data: [
        ["x", 1],
        ["y", 2],
      ],
    },
    [
      ["k", "n"],
      ["x", 1],
      ["y", 2],
    ],
  ];
  for (const [index, shape] of shapes.entries())
    expect.soft(await read(cifra, `s${index}.json`, JSON.stringify(shape, null, 1))).toMatchObject({
      names: ["k", "n"],
      rows: [
        ["x", 1],
        ["y", 2],
      ],
    });
  expect((await read(cifra, "keyed.json", '{"x": {"n": 1}, "y": {"n": 2}}')).rows).toEqual([
    ["x", 1],
    ["y", 2],
  ]);
  const several = await cifra.addFile("two.json", JSON.stringify({ total: 2, users: records, orders: [{ id: 1 }] }));
  expect([several.tables.map(({ name }) => name), several.report[0]?.examples]).toEqual([
    ["users", "orders"],
    ["total"],
  ]);
  const python = await read(cifra, "python.jsonl", '{"k": "NaN // ,]", "n": NaN}\n{"k": "y", "n": 2,}\n');
  expect(python.rows).toEqual([
    ["NaN // ,]", null],
    ["y", 2],
  ]);
  await expect(cifra.addFile("bad.jsonl", '{"n":1}\n{"n":2}\n{"n":\n')).rejects.toThrow(/Line 3 is not valid JSON/);
});
