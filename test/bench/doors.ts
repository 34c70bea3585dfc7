// Start-up, queries, cancelling and memory over stdio, each beside the floor. Linux only.
import type { Client } from "@modelcontextprotocol/client";
import assert from "node:assert";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { installedCifra, tool } from "../support/installed.ts";
import { connectFloor } from "./floor.ts";
import { interleaved, reportLimit, reportRatio, residentMib, timed } from "./measure.ts";

const cifra = installedCifra();

async function timeToTools(connect: () => Promise<Client>): Promise<number> {
  let client: Client | undefined;
  const elapsedMs = await timed(async () => (client = await connect()).listTools());
  await client?.close();
  return elapsedMs;
}

const timeCall = (client: Client, name: string, input: Record<string, unknown>) =>
  timed(async () => assert(!(await client.callTool({ name, arguments: input })).isError));

const floorStart = () => timeToTools(async () => (await connectFloor()).client);
const warmStart = () => timeToTools(cifra.connect);
reportRatio(
  "Spawn to tools/list, cold",
  await interleaved(10, [() => cifra.run("stop").then(warmStart), floorStart]),
  1.75,
);
reportRatio("Spawn to tools/list, owner running", await interleaved(15, [warmStart, floorStart]), 0.5);

const [parquet, database] = ["sales.parquet", "floor.duckdb"].map((name) => path.join(cifra.files.folder, name)) as [
  string,
  string,
];
const instance = await openDuckDb(database, {});
const writer = await instance.connect();
await writer.run(`
  CREATE TABLE sales AS SELECT i AS id, 'region ' || hash(i) % 20 AS region, (hash(i, 1) % 100000 / 100)::DECIMAL(18, 2) AS amount FROM range(1000000) t(i);
  COPY sales TO '${parquet}'`);
writer.closeSync();
instance.closeSync();
await cifra.run("add", parquet);
await cifra.run("stop");

const client = await cifra.connect();
const floor = await connectFloor(database);
const both = (sqlFor: (round: number) => string) =>
  [client, floor.client].map((each) => (round: number) => timeCall(each, "run_sql", { sql: sqlFor(round) }));
await interleaved(
  1,
  both(() => "SELECT count(*) FROM sales"),
);
// Long enough for the catalog to profile the new table in the background.
await sleep(8000);
reportRatio("Idle memory, after a query", [residentMib(cifra.runtime().pid), residentMib(floor.pid)], 1.25, "MiB");
reportLimit("tools/list", JSON.stringify(await client.listTools()).length / 1000, 12, "KB");

// Every round's text is new, so that no cache can serve it.
reportRatio(
  "run_sql, SELECT n",
  await interleaved(
    1000,
    both((round) => `SELECT ${round}`),
  ),
  2,
);
reportRatio(
  "run_sql, SELECT 1",
  await interleaved(
    1000,
    both(() => "SELECT 1"),
  ),
  2,
);
reportRatio(
  "run_sql, 1M-row group-by",
  await interleaved(
    200,
    both((round) => `SELECT region, sum(amount) FROM sales WHERE id >= ${round} GROUP BY 1`),
  ),
  1.25,
);

const { thread_uuid } = await tool(client, "create_thread");
let askedSql = "";
const ask = (round: number) =>
  timed(async () => {
    const request = await tool(client, "submit_chat", {
      thread_uuid,
      message: `total amount by region where id is over ${round}`,
    });
    assert.equal(request.answered_by, "instant");
    askedSql = request.cells[0].code;
  });
reportRatio(
  "Instant submit_chat on 1M rows",
  await interleaved(100, [ask, () => timeCall(floor.client, "run_sql", { sql: askedSql })]),
  2.5,
);

function runningThreads(): number {
  const folder = `/proc/${cifra.runtime().pid}/task`;
  return readdirSync(folder).filter((thread) => readFileSync(`${folder}/${thread}/stat`, "utf8").includes(") R "))
    .length;
}

async function cancelToIdle(): Promise<number> {
  const stopper = new AbortController();
  const sql = "SELECT sum(hash(a.id, b.id)) FROM sales a, sales b";
  client.callTool({ name: "run_sql", arguments: { sql } }, { signal: stopper.signal }).catch(() => {});
  await sleep(300);
  assert(runningThreads() > 0);
  return timed(async () => {
    stopper.abort("enough");
    while (runningThreads() > 0) await sleep(1);
  });
}
reportLimit("Cancel to idle CPU", (await interleaved(10, [cancelToIdle]))[0] ?? 0, 100, "ms");

await floor.client.close();
await cifra.close();
