import { DuckDBInstance } from "@duckdb/node-api";
import path from "node:path";
import { quoteText } from "../../src-main/engine/quote.ts";

/** Writes a query's rows to `<name>.parquet` in the folder, and returns its path. */
export async function writeParquet(folder: string, name: string, sql: string): Promise<string> {
  const file = path.join(folder, `${name}.parquet`);
  const instance = await DuckDBInstance.create(":memory:");
  const connection = await instance.connect();
  await connection.run(`COPY (${sql}) TO ${quoteText(file)}`);
  connection.closeSync();
  instance.closeSync();
  return file;
}
