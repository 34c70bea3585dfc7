// YAML tools against their bare SQL, and what fifty tools cost at start-up, over MCP on stdio.
import { DuckDBInstance } from "@duckdb/node-api";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installedCifra, tool } from "../support/installed.ts";
import { interleaved, reportLimit, reportRatio, timed } from "./measure.ts";

const filters = `filters: [{column: city, param: city, description: The city's name, label: "in {value}"}, {column: year, param: year, type: int_range, description: The year}]`;
const where = (city: string) => `WHERE lower(city) = '${city}' AND year BETWEEN 2015 AND 2022`;

const engines: Record<string, [keys: string, sql: (table: string, filter: string) => string]> = {
  aggregate: ["column: amount", (table, filter) => `SELECT sum(amount) FROM ${table} ${filter}`],
  row_list: [
    "sort: {column: amount, order: desc}, columns: [{column: city}, {column: year}, {column: amount}]",
    (table, filter) => `SELECT city, year, amount FROM ${table} ${filter} ORDER BY amount DESC LIMIT 20`,
  ],
  top_row: [
    "column: amount, show: [{column: product}]",
    (table, filter) => `SELECT amount, product FROM ${table} ${filter} ORDER BY amount DESC LIMIT 1`,
  ],
  unique_values: ["column: product", (table, filter) => `SELECT DISTINCT product FROM ${table} ${filter} ORDER BY 1`],
};

function writeTool(folder: string, name: string, engine: string, csv: string, description = "A tool") {
  mkdirSync(folder, { recursive: true });
  const text = `engine: ${engine}\ndataset: {source: {csv: "${csv}"}}\ntool: {name: ${name}, description: "${description}", ${engines[engine]?.[0]}, ${filters}}`;
  writeFileSync(path.join(folder, `${name}.yaml`), text);
}

const [cifra, plain, loaded] = [installedCifra(), installedCifra(), installedCifra()];
try {
  const connection = await (await DuckDBInstance.create()).connect();
  const csvOf = (size: string) => path.join(cifra.files.folder, `${size}.csv`);
  const folder = path.join(cifra.files.folder, "bench");
  for (const [size, rows] of Object.entries({ small: 20_000, large: 1_000_000 })) {
    await connection.run(`COPY (SELECT 'City ' || hash(i) % 40 AS city, 2010 + hash(i, 1) % 15 AS year, 'Product ' || hash(i, 2) % 30 AS product,
      hash(i, 3) % 100000 / 100 AS amount FROM range(${rows}) AS t(i)) TO '${csvOf(size)}'`);
    await cifra.run("add", csvOf(size));
    for (const engine of Object.keys(engines)) writeTool(folder, `${size}_${engine}`, engine, csvOf(size));
  }
  await cifra.run("plugin", "add", folder);
  const client = await cifra.connect();
  const callMs = (name: string, input: object) =>
    timed(async () => {
      const result = await tool(client, name, input);
      if (result.error || result.force) throw new Error(JSON.stringify(result));
    });
  for (const [engine, [, sql]] of Object.entries(engines)) {
    const yaml = (size: string) => (round: number) =>
      callMs(`bench_${size}_${engine}`, { city: `CITY ${round % 40}`, year_from: 2015, year_to: 2022 });
    const bare = (round: number) => callMs("run_sql", { sql: sql("small", where(`city ${round % 40}`)) });
    reportRatio(`${engine} on 20,000 rows`, await interleaved(150, [yaml("small"), bare]), 2.5);
    reportLimit(`${engine} on 1M rows`, (await interleaved(60, [yaml("large")]))[0] ?? 0, 20, "ms");
  }

  const description =
    "Sums, lists or ranks the sales of the cities in the data, for the years that are asked for. ".repeat(4);
  for (let plugin = 0; plugin < 5; plugin++) {
    const own = path.join(loaded.files.folder, `plugin_${plugin}`);
    for (let index = 0; index < 10; index++) writeTool(own, `tool_${index}`, "aggregate", csvOf("small"), description);
    await loaded.run("plugin", "add", own);
  }
  const lister = await loaded.connect();
  const { tools } = await lister.listTools();
  reportLimit(`tools/list with ${tools.length} tools`, JSON.stringify(tools).length / 1000, 60, "KB");
  await lister.close();
  const startMs = (installed: typeof cifra) => async () => {
    await installed.run("stop");
    const startedAt = performance.now();
    const started = await installed.connect();
    await started.listTools();
    const elapsed = performance.now() - startedAt;
    await started.close();
    return elapsed;
  };
  reportRatio(
    "Cold start to tools/list, with 50 plugin tools",
    await interleaved(11, [startMs(loaded), startMs(plain)]),
    1.1,
  );
} finally {
  await Promise.all([cifra, plain, loaded].map((installed) => installed.close()));
}
