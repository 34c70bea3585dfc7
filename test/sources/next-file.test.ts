import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { testOwner } from "../support/owner.ts";
import { sheetOf, workbookOf } from "./support.ts";

const january = "day;amount\n05/01/2025;1.000\n09/01/2025;2.000\n";

it("replaces and extends a source, keeping its id, glossary and confirmed readings", async () => {
  const cifra = await testOwner();
  const { id } = await cifra.addFile("sales.csv", january);
  await cifra.call("confirm_reading", { name: "sales" });
  await cifra.call("set_glossary", {
    tables: [{ name: "sales", metrics: [{ name: "takings", expression: "sum(amount)" }] }],
  });
  await cifra.call("replace_source", {
    name: "sales",
    path: cifra.files.write("feb.csv", "day,amount\n03/02/2025,4.000\n"),
  });
  const march = workbookOf({
    March: sheetOf([
      ["Amount", "Day"],
      [0.125, "2025-03-01"],
    ]),
  });
  const source = await cifra.call("append_source", { name: "sales", path: cifra.files.write("march.xlsx", march) });
  expect([source.id, source.citation]).toEqual([id, "feb.csv + march.xlsx"]);
  expect(await cifra.call("run_sql", { sql: "FROM sales" })).toMatchObject({
    rows: [
      ["2025-02-03", "4000.000"],
      ["2025-03-01", "0.125"],
    ],
    warnings: [],
  });
  expect(JSON.stringify(await cifra.call("search_data", { query: "takings" }))).toContain("sum(amount)");
});

it("stops changed columns and overlapping periods with a comparison, and changes nothing", async () => {
  const cifra = await testOwner();
  await cifra.addFile("sales.csv", january);
  const attempts: [verb: "append" | "replace", content: string, code: string, says: RegExp][] = [
    ["append", "day;total\n03/02/2025;1\n", "columns-changed", /missing: amount; new: total/],
    ["replace", "day;total\n03/02/2025;1\n", "columns-changed", /missing: amount; new: total/],
    ["replace", "day;amount\n03/02/2025;high\n", "columns-changed", /amount was BIGINT, and is now VARCHAR/],
    [
      "append",
      "day;amount\n08/01/2025;1\n03/02/2025;1\n",
      "periods-overlap",
      /sales.csv: 2025-01-05 to 2025-01-09; next.csv: 2025-01-08 to 2025-02-03/,
    ],
    ["append", january, "periods-overlap", /same rows as sales.csv/],
  ];
  for (const [verb, content, code, says] of attempts) {
    const attempt = cifra.call(`${verb}_source`, { name: "sales", path: cifra.files.write("next.csv", content) });
    await expect(attempt).rejects.toMatchObject({ code, message: expect.stringMatching(says) });
  }
  expect(await cifra.rows("SELECT sum(amount) FROM sales")).toEqual([[3000]]);
  await cifra.call("append_source", { name: "sales", path: path.join(cifra.files.folder, "next.csv"), force: true });
  await cifra.call("refresh_source", { name: "sales" });
  expect(await cifra.rows("SELECT sum(amount) FROM sales")).toEqual([[6000]]);
});

it("reads a folder or a pattern of like files as one table, and follows it", async () => {
  const cifra = await testOwner();
  const folder = path.join(cifra.files.folder, "Monthly [all]");
  mkdirSync(folder);
  const write = (name: string, content: string | Uint8Array) => cifra.files.write(`Monthly [all]/${name}`, content);
  write("m2.csv", "Title\nk,n\nx,1\ny,2\nTotal,3\n");
  write("m10.csv.gz", gzipSync("n;K\n2,5;z\n"));
  write("README.txt", "About these files");
  write("~$m2.xlsx", "lock");
  const source = await cifra.call("add_source", { path: folder });
  expect(source.report).toContainEqual(expect.objectContaining({ code: "other-files", examples: ["README.txt"] }));
  expect(await cifra.rows("FROM monthly_all")).toEqual([
    ["x", "1.0", "m2.csv"],
    ["y", "2.0", "m2.csv"],
    ["z", "2.5", "m10.csv.gz"],
  ]);
  await cifra.call("add_source", { path: path.join(folder, "*.csv"), name: "plain" });
  write("m3.csv", "k,n\nw,10\n");
  expect(await cifra.rows("SELECT sum(n) FROM plain")).toEqual([[13]]);
  write("m3 (1).csv", "k,n\nw,10\n");
  await expect(cifra.rows("FROM plain")).rejects.toThrow(/same rows.*cifra source refresh plain --force/s);
});

it("reads a URL, checks it for changes, and says when it had to use its copy", async () => {
  const cifra = await testOwner();
  let content = "n\n1\n";
  const server = createServer((request, response) => {
    if (request.url?.startsWith("/My%20Data.csv")) response.end(content);
    else if (request.url === "/sign-in") response.end("<!DOCTYPE html><html>");
    else response.writeHead(404).end();
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const add = (address: string) => cifra.call("add_source", { path: `http://${address}` });
  expect(await add(`${host}/My%20Data.csv?key=secret`)).toMatchObject({
    name: "my_data",
    citation: `${host}/My%20Data.csv`,
  });
  await expect(add(`${host}/gone.csv`)).rejects.toThrow(/404/);
  await expect(add(`${host}/sign-in`)).rejects.toThrow(/web page/);
  await expect(add(`me:pw@${host}/a.csv`)).rejects.toThrow(/password/);
  content = "n\n1\n20\n";
  cifra.clock.now = new Date("2025-03-15T13:00:00");
  expect(await cifra.rows("SELECT sum(n) FROM my_data")).toEqual([[21]]);
  server.close().closeAllConnections();
  cifra.clock.now = new Date("2025-03-15T14:00:00");
  expect(await cifra.call("run_sql", { sql: "SELECT sum(n) FROM my_data" })).toMatchObject({
    rows: [[21]],
    warnings: [{ code: "unchecked-copy" }],
  });
});

it("imports nothing again after a restart, and notices changed and vanished files by itself", async () => {
  const cifra = await testOwner();
  const { version } = await cifra.addFile("n.csv", "n\n1\n");
  const listed = async () => (await cifra.call("list_sources", {})).sources[0];
  await cifra.restart();
  await cifra.rows("FROM n");
  expect((await listed())?.version).toBe(version);
  const file = cifra.files.write("n.csv", "n\n1\n20\n");
  await cifra.services.sources.watcher.look();
  await cifra.services.sources.watcher.look();
  expect((await listed())?.tables[0]?.row_count).toBe(2);
  rmSync(file);
  await cifra.services.sources.watcher.look();
  expect((await listed())?.problem).toMatch(/no file at/);
});

it("leaves nothing behind when an import is cancelled", async () => {
  const cifra = await testOwner();
  const stopper = new AbortController();
  const file = cifra.files.write("big.csv", `k,n\n${"abc,1\n".repeat(500_000)}`);
  const progress = () => void setTimeout(() => stopper.abort(), 20);
  await expect(cifra.call("add_source", { path: file }, { signal: stopper.signal, progress })).rejects.toMatchObject({
    name: "AbortError",
  });
  expect([(await cifra.call("list_sources", {})).sources, readdirSync(path.join(cifra.home.folder, "cache"))]).toEqual([
    [],
    [],
  ]);
});
