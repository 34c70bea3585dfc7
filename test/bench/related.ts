// 50 related questions, beside two other MCP servers: `npm run bench -- related <folder> [rows] [seed]`.
// First: npm install --prefix <folder> @bytebase/dbhub@2.1.0 @seed-ship/duckdb-mcp-native@1.6.2
import type { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import * as fc from "fast-check";
import assert from "node:assert";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { scratchFolder } from "../support/folders.ts";
import { installedCifra, mcpClient } from "../support/installed.ts";
import { relatedQuestions, writeSales } from "../support/related-questions.ts";
import { median, reportRatio, timed } from "./measure.ts";

const [peers, rows = "10000000", seed = "1"] = process.argv.slice(2);
assert(peers, "Name the folder in which the other servers are installed.");
const files = scratchFolder();
const parquet = path.join(files.folder, "sales.parquet");
await writeSales(parquet, Number(rows));
const drawn = await fc.sample(fc.noBias(relatedQuestions()), { seed: Number(seed), numRuns: 50 });
const questions = drawn.map((sql, index) => (index % 8 === 7 ? (drawn[index - 5] ?? sql) : sql));
console.log(`Exact repeats: ${questions.length - new Set(questions).size} of ${questions.length}`);

async function call(client: Client, name: string, sql: string): Promise<void> {
  const { isError, content } = await client.callTool({ name, arguments: { sql } }, { timeout: 600_000 });
  assert(!isError && !/success\\": ?false/.test(JSON.stringify(content)), JSON.stringify(content));
}

async function timeRun(label: string, client: Client, toolName: string, texts = questions): Promise<number> {
  const times = [];
  for (const sql of texts) times.push(await timed(() => call(client, toolName, sql)));
  const total = times.reduce((sum, each) => sum + each);
  const figures = [total, median(times), Math.max(...times)].map(Math.round);
  console.log(`${label}: ${figures[0]} ms for ${texts.length}; median ${figures[1]}, slowest ${figures[2]}`);
  await client.close();
  return total;
}

async function timeCifra(label: string, env: Record<string, string>): Promise<number> {
  const cifra = installedCifra(env);
  await cifra.run("add", parquet);
  // The catalog profiles a new source in the background.
  await sleep(3000);
  return timeRun(label, await cifra.connect(), "run_sql").finally(cifra.close);
}

const peer = async (script: string, ...args: string[]) => {
  const client = mcpClient("2025");
  const command = { command: process.execPath, args: [path.resolve(peers, "node_modules", script), ...args] };
  await client.connect(new StdioClientTransport({ ...command, cwd: files.folder, stderr: "ignore" }));
  return client;
};

const cached = await timeCifra("Cifra", {});
await timeCifra("Cifra without reuse", { CIFRA_REUSE: "0" });
const native = await peer("@seed-ship/duckdb-mcp-native/dist/server/mcp-server.js");
await call(native, "query_duckdb", `CREATE TABLE sales AS FROM '${parquet}'`);
const best = await timeRun("duckdb-mcp-native", native, "query_duckdb");
reportRatio("50 related questions", [cached, best], 0.5);

// DBHub has no DuckDB. On SQLite it gets the same rows, and three of the questions that need no other dialect.
const sqlite = new DatabaseSync(path.join(files.folder, "sales.db"));
sqlite.exec("CREATE TABLE sales (day, region, category, channel, quantity, amount); BEGIN");
const insert = sqlite.prepare("INSERT INTO sales VALUES (?, ?, ?, ?, ?, ?)");
const reader = await (await openDuckDb(":memory:", {})).connect();
const stream = await reader.stream(
  `SELECT day::TEXT, region, category, channel, quantity, amount::DOUBLE FROM '${parquet}'`,
);
for await (const chunk of stream) for (const row of chunk.getRows()) insert.run(...(row as string[]));
sqlite.exec("COMMIT");
sqlite.close();
const dbhub = await peer(
  "@bytebase/dbhub/dist/index.js",
  "--transport",
  "stdio",
  "--dsn",
  `sqlite://${files.folder}/sales.db`,
);
await timeRun("DBHub on SQLite", dbhub, "execute_sql", questions.filter((sql) => !/year|date/i.test(sql)).slice(0, 3));
files.remove();
