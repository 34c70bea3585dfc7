// A group-by on a real server, through MCP on stdio, against the bare driver in this process.
import mysql from "mysql2/promise";
import pg from "pg";
import { password } from "../servers/support/server-process.ts";
import { startMariadb } from "../servers/support/start-mariadb.ts";
import { startPostgresql } from "../servers/support/start-postgresql.ts";
import { installedCifra, tool } from "../support/installed.ts";
import { interleaved, timed } from "./measure.ts";

const login = { host: "127.0.0.1", user: "reader", password, database: "shop" };
const sizes = { small: 5000, large: 300_000 };
const kinds = [
  {
    title: "PostgreSQL",
    start: startPostgresql,
    numbers: (count: number) => `generate_series(1, ${count}) AS seq`,
    day: "DATE '2023-01-01' + seq % 700",
    analyse: "ANALYZE",
    connect: async (port: number) => {
      const client = new pg.Client({ ...login, port });
      await client.connect();
      return { query: (sql: string) => client.query(sql), end: () => client.end() };
    },
  },
  {
    title: "MariaDB",
    start: startMariadb,
    numbers: (count: number) => `seq_1_to_${count}`,
    day: "DATE '2023-01-01' + INTERVAL seq % 700 DAY",
    analyse: "ANALYZE TABLE",
    connect: async (port: number) => {
      const client = await mysql.createConnection({ ...login, port });
      return { query: (sql: string) => client.query(sql), end: () => client.end() };
    },
  },
];

const queries: [name: string, rounds: number, sql: (round: number) => string][] = [
  ["group-by, 5,000 rows", 100, () => "SELECT region, sum(amount), count(*) FROM small GROUP BY region"],
  [
    "group-by by day with a new filter each time, 5,000 rows",
    100,
    (round) =>
      `SELECT day, sum(amount), avg(amount) FROM small WHERE id > ${round} AND id < ${round + 60} GROUP BY day ORDER BY 2 DESC, 1`,
  ],
  ["group-by, 300,000 rows", 20, () => "SELECT region, sum(amount), count(*) FROM large GROUP BY region"],
  ["all 300,000 rows into a dataframe (no target)", 3, () => "SELECT * FROM large"],
];

for (const { title, start, numbers, day, analyse, connect } of kinds) {
  const server = await start();
  const cifra = installedCifra({ CIFRA_PASSWORD_SHOP: password });
  try {
    for (const [name, count] of Object.entries(sizes)) {
      await server.admin(`CREATE TABLE ${name} AS SELECT seq AS id, concat('region ', seq % 12) AS region, ${day} AS day,
        CAST(seq % 9973 / 7.0 AS DECIMAL(12, 2)) AS amount FROM ${numbers(count)}; ${analyse} ${name}`);
    }
    await cifra.run("add", server.url.replace(`:${password}`, ""));
    const [client, driver] = await Promise.all([cifra.connect(), connect(server.port)]);
    await tool(client, "search_data", { query: "region" });
    const run = async (sql: string) => {
      if (!(await tool(client, "run_sql", { sql }))?.row_count) throw new Error(`No rows came of ${sql}`);
    };
    for (const [name, rounds, sql] of queries) {
      const [ours = 0, bare = 0] = await interleaved(rounds, [
        (round) => timed(() => run(sql(round))),
        (round) => timed(() => driver.query(sql(round))),
      ]);
      const allowed = 1.25 * bare + 3;
      const verdict = name.includes("no target")
        ? ""
        : ` (target ${allowed.toFixed(2)}: ${ours <= allowed ? "met" : "MISSED"})`;
      console.log(`${title}, ${name}: ${ours.toFixed(2)} ms against ${bare.toFixed(2)}${verdict}`);
    }
    await driver.end();
  } finally {
    await cifra.close();
    await server.stop();
  }
}
