// Times imports through the real command against bare readers: node test/bench/imports.ts [--csv-mb 1000] [--rows 200000]
import { utils, write } from "@e965/xlsx";
import { readFileSync, rmSync, statSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import readExcelFile from "read-excel-file/node";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { quoteText } from "../../src-main/engine/quote.ts";
import { installedCifra, tool } from "../support/installed.ts";
import { median, reportLimit, reportRatio, timed } from "./measure.ts";

const { values: flags } = parseArgs({
  options: {
    "csv-mb": { type: "string", default: "100" },
    rows: { type: "string", default: "200000" },
    rounds: { type: "string", default: "1" },
    only: { type: "string", default: "plain,european,workbook" },
  },
});
const cifra = installedCifra();
const at = (name: string) => path.join(cifra.files.folder, name);

async function inDuckDb(file: string, sql: string): Promise<void> {
  const instance = await openDuckDb(file, {});
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
}

async function add(file: string): Promise<number> {
  const startedAt = performance.now();
  const { code, stderr } = await cifra.run("add", file, "--name", "timed");
  const elapsedMs = performance.now() - startedAt;
  if (code !== 0) throw new Error(stderr);
  await cifra.run("source", "remove", "timed");
  return elapsedMs;
}

async function inTurns(ours: () => Promise<number>, baseline: () => Promise<number>): Promise<number[]> {
  const pairs: [number, number][] = [];
  for (let round = 0; round < Number(flags.rounds); round++) pairs.push([await ours(), await baseline()]);
  return [median(pairs.map(([first]) => first)), median(pairs.map(([, second]) => second))];
}

async function csv(name: string, day: string, price: string, delimiter: string): Promise<void> {
  const file = at(`${name}.csv`);
  await inDuckDb(
    ":memory:",
    `COPY (SELECT i AS id, strftime(DATE '2020-01-01' + (i % 1500)::INT, '${day}') AS day, 'Customer ' || hash(i) % 5000 AS customer,
       ['north', 'south', 'east'][i % 3 + 1] AS region, hash(i) % 50 AS quantity,
       replace((hash(i + 1) % 100000 / 100)::DECIMAL(10, 2)::VARCHAR, '.', '${price}') AS price, md5(i::VARCHAR) AS reference,
       TIMESTAMP '2020-01-01' + to_seconds(i * 7) AS created FROM range(${Number(flags["csv-mb"]) * 10_000}) AS t(i))
     TO ${quoteText(file)} (DELIMITER '${delimiter}')`,
  );
  const bare = async () => {
    rmSync(at("bare.duckdb"), { force: true });
    return timed(() =>
      inDuckDb(at("bare.duckdb"), `CREATE TABLE t AS FROM read_csv(${quoteText(file)}, sample_size = -1); CHECKPOINT`),
    );
  };
  reportRatio(`${name} CSV of ${Math.round(statSync(file).size / 1e6)} MB`, await inTurns(() => add(file), bare), 1.5);
  const peakKib = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${cifra.runtime().pid}/status`, "utf8"))?.[1];
  reportLimit("The owner's peak memory", Number(peakKib) / 1024, 953, "MiB");
  for (const done of [file, at("bare.duckdb")]) rmSync(done);
}

async function workbook(): Promise<void> {
  const header = ["id", "day", "customer", "region", "quantity", "price", "share", "note", "paid", "total"];
  const rows = Array.from({ length: Number(flags.rows) }, (_, id) => [
    id,
    { t: "n", v: 44_000 + (id % 1500), z: "yyyy-mm-dd" },
    `Customer ${id % 5000}`,
    ["São Paulo", "León", "Leeds"][id % 3],
    id % 50,
    ((id * 7919) % 100_000) / 100,
    { t: "n", v: (id % 100) / 100, z: "0%" },
    `Order ${id}`,
    id % 2 === 0,
    ((id * 31) % 99_991) / 4,
  ]);
  const sheet = utils.aoa_to_sheet([header, ...rows.splice(0)], { dense: true });
  const file = cifra.files.write(
    "book.xlsx",
    write(
      { SheetNames: ["Sales"], Sheets: { Sales: sheet } },
      { type: "buffer", bookSST: true, compression: true },
    ) as Buffer,
  );
  reportRatio(
    `A workbook of ${flags.rows} rows`,
    await inTurns(
      () => add(file),
      () => timed(() => readExcelFile(file)),
    ),
    1.5,
  );

  const client = await cifra.connect();
  let isAdding = true;
  const adding = add(file).finally(() => (isAdding = false));
  const waits: number[] = [];
  // oxlint-disable-next-line no-unmodified-loop-condition -- `adding` ends it.
  while (isAdding) waits.push(await timed(() => tool(client, "list_threads")));
  await adding;
  reportLimit("The owner's longest pause meanwhile", Math.max(...waits), 200, "ms");
}

try {
  await cifra.run("sql", "SELECT 1");
  const wanted = flags.only.split(",");
  if (wanted.includes("plain")) await csv("plain", "%Y-%m-%d", ".", ",");
  if (wanted.includes("european")) await csv("european", "%d/%m/%Y", ",", ";");
  if (wanted.includes("workbook")) await workbook();
} finally {
  await cifra.close();
}
