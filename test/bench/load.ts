// 32 clients at once, then trivial calls beside a heavy query: `npm run bench -- load [seconds]`. The full run is 600.
import { setTimeout as sleep } from "node:timers/promises";
import { installedCifra, tool } from "../support/installed.ts";
import { reportLimit, residentMib, timed } from "./measure.ts";

const seconds = Number(process.argv[2] ?? 20);
const cifra = installedCifra();
await cifra.run("sample");
const clients = [];
for (let index = 0; index < 32; index++) clients.push(await cifra.connect(index % 2 ? "http" : "stdio"));

const counts = { calls: 0, errors: 0, mixedUp: 0 };
const endsAt = performance.now() + seconds * 1000;
const working = clients.map(async (client, index) => {
  const { thread_uuid } = await tool(client, "create_thread");
  for (let round = 0; performance.now() < endsAt; round++) {
    const mark = `${index}/${round}`;
    const sql = `SELECT '${mark}', count(*) FROM orders`;
    const cell = await tool(client, "run_sql", { sql, ...(round % 50 === 0 && { thread_uuid }) }).catch(() => {});
    counts.calls++;
    if (!cell?.rows) counts.errors++;
    else if (cell.rows[0][0] !== mark) counts.mixedUp++;
    await sleep(20);
  }
});
const memory = [];
for (let tenth = 0; tenth < 10; tenth++) {
  await sleep(seconds * 100);
  memory.push(Math.round(residentMib(cifra.runtime().pid)));
}
await Promise.all(working);
console.log(`${counts.calls} calls in ${seconds} s: ${counts.errors} errors, ${counts.mixedUp} mixed-up results`);
console.log(`The owner's memory at each tenth of the run: ${memory.join(", ")} MiB`);

const [busy, light] = [await cifra.connect(), await cifra.connect()];
const stopper = new AbortController();
const sql = "SELECT sum(hash(a.range, b.range)) FROM range(100000000) a, orders, range(1000) b";
busy.callTool({ name: "run_sql", arguments: { sql } }, { signal: stopper.signal }).catch(() => {});
await sleep(300);
const times = [];
for (let round = 0; round < 500; round++)
  times.push(await timed(() => tool(light, "run_sql", { sql: `SELECT ${round}` })));
stopper.abort("enough");
reportLimit("A trivial call beside a heavy query, p99", times.toSorted((a, b) => a - b)[494] ?? 0, 50, "ms");
await cifra.close();
