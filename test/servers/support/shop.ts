import { DuckDBInstance } from "@duckdb/node-api";
import { selectRows } from "../../../src-main/engine/duckdb.ts";
import { quoteText } from "../../../src-main/engine/quote.ts";
import { sampleReader } from "../../../src-main/sources/sample-shop.ts";
import { testOwner } from "../../support/owner.ts";
import type { TestServer } from "./server-process.ts";

export const shopNow = "2024-03-15T12:00:00";

/** Copies the sample shop to a server, so that the same question can be put to both. */
export async function loadShop(server: TestServer): Promise<void> {
  for await (const { table, columns, rows, keys } of shopTables()) {
    const definitions = columns.map(([name, type]) => `${name} ${type.replace("VARCHAR", "VARCHAR(80)")}`);
    await server.admin(`CREATE TABLE ${table} (${[...definitions, ...keys].join(", ")})`);
    await server.admin(
      `INSERT INTO ${table} VALUES ${rows.map((row) => `(${row.map(quoteText).join(",")})`).join(",")}`,
    );
  }
}

export async function* shopTables() {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  const job = { signal: new AbortController().signal, progress() {}, folder: "" };
  await sampleReader(() => new Date(shopNow)).load(connection, "shop", job);
  const parents = { customers: [], products: [], orders: ["customer"], order_lines: ["order", "product"] };
  for (const [table, references] of Object.entries(parents)) {
    const columns = await selectRows<[string, string]>(connection, `DESCRIBE ${table}`);
    const keys = references.map((name) => `FOREIGN KEY (${name}_id) REFERENCES ${name}s (${name}_id)`);
    const rows = await selectRows<string[]>(connection, `SELECT COLUMNS(*)::VARCHAR FROM ${table}`);
    yield { table, columns, rows, keys: [`PRIMARY KEY (${columns[0]?.[0]})`, ...keys] };
  }
  connection.closeSync();
  instance.closeSync();
}

/** An owner with that server as the source `db`. */
export async function ownerWith(url: string, options: Parameters<typeof testOwner>[0] = {}) {
  const owner = await testOwner({ now: shopNow, ...options });
  const source = await owner.call("add_server", { url, name: "db" });
  const there = (sql: string) => owner.call("run_sql", { sql, source: "db" });
  return Object.assign(owner, { source, there });
}

/** The same shop, in DuckDB. */
export async function localShop() {
  const owner = await testOwner({ now: shopNow });
  await owner.call("add_sample", {});
  return owner;
}
