// What the checks add to a query's time on 10M rows, against the same path with no checks.
import path from "node:path";
import { capture } from "../../src-main/engine/capture.ts";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { evalOwner } from "./eval-owner.ts";
import { interleaved, reportRatio, timed } from "./measure.ts";

// The baseline always reads the table, so the checked path must too.
process.env.CIFRA_REUSE = "0";

const rows = 10_000_000;
/** A pattern given as the argument picks among the queries, by name. */
const chosen = new RegExp(process.argv[2] ?? "", "i");
const tables = {
  sales: `SELECT i AS sale_id, (hash(i) % 100000)::INT AS customer_id, 'Region ' || chr(65 + (hash(i, 1) % 20)::INT) AS region,
    (hash(i, 2) % 100000 / 100)::DECIMAL(18, 2) AS amount, (hash(i, 3) % 9)::INT AS units,
    TIMESTAMP '2022-01-01' + to_seconds((i * 90000000 // ${rows})) AS sold_at FROM range(${rows}) t(i)`,
  customers:
    "SELECT i::INT AS customer_id, 'Name ' || i AS name, 'Tier ' || i % 4 AS tier, i % 500 AS credit FROM range(99990) t(i)",
};

const cifra = await evalOwner({});
const instance = await openDuckDb(":memory:", {});
const writer = await instance.connect();
for (const [name, sql] of Object.entries(tables)) {
  const file = path.join(cifra.scratch.folder, `${name}.parquet`);
  await writer.run(`COPY (${sql}) TO '${file}'`);
  await cifra.add(file, name);
}
writer.closeSync();
instance.closeSync();
const { runner, files, catalog } = cifra.call.services;
await catalog.learnAll();

// Each round has another filter value, so only facts about the stored data can be reused.
const joined = "FROM sales s JOIN customers c USING (customer_id)";
const queries: Record<string, (round: number) => string> = {
  "Group-by": (n) => `SELECT region, sum(amount) FROM sales WHERE amount > ${n} GROUP BY 1`,
  "Text filter": (n) => `SELECT sum(amount) FROM sales WHERE region IN ('Region B', 'Region C') AND amount > ${n}`,
  "Join that drops rows": (n) => `SELECT tier, sum(amount) ${joined} WHERE amount > ${n} GROUP BY 1`,
  "Join that multiplies": (n) => `SELECT tier, sum(credit) ${joined} WHERE amount > ${n} GROUP BY 1`,
  "Top ten": (n) => `SELECT name ${joined} WHERE amount > ${n} GROUP BY 1 ORDER BY sum(amount) DESC LIMIT 10`,
  "By month": (n) =>
    `SELECT date_trunc('month', sold_at), sum(amount) / sum(units) FROM sales WHERE amount > ${n} GROUP BY 1`,
  "Date range": (n) =>
    `SELECT region, sum(amount) FROM sales WHERE sold_at BETWEEN '2022-02-01' AND '2023-12-${10 + n}' GROUP BY 1`,
  "NOT IN": (n) =>
    `SELECT count(*) FROM customers WHERE customer_id NOT IN (SELECT customer_id FROM sales WHERE amount > ${900 + n})`,
  "Empty result": (n) =>
    `SELECT region, sum(amount) FROM sales WHERE amount > ${900 + n} AND amount * units < 100 AND units > 0 GROUP BY 1`,
  "Repaired value": (n) => `SELECT sum(amount) FROM sales WHERE region = 'region b' AND amount > ${n}`,
};

const { caller } = cifra.call;
for (const [name, sqlFor] of Object.entries(queries)) {
  if (!chosen.test(name)) continue;
  let code = "";
  let findings = "";
  const checked = (round: number) =>
    timed(async () => {
      const result = await runner.run({ sql: sqlFor(round), caller }, cifra.call);
      code = result.code ?? "";
      findings = result.warnings.map((warning) => warning.code).join(", ");
    });
  // Its own text, so that it too has to be parsed.
  const unchecked = () =>
    timed(() =>
      runner.prepared({ sql: `${code} `, caller }, cifra.call, ({ session, statement }) =>
        capture(session, files, { sql: code, tree: statement.tree }),
      ),
    );
  const firstMs = await checked(10);
  const times = await interleaved(7, [checked, unchecked]);
  reportRatio(name, times, 1.5);
  console.log(`    first run ${(firstMs / (times[1] ?? 1)).toFixed(2)}×; found: ${findings || "nothing"}`);
}
await cifra.close();
