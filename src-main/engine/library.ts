import type * as DuckDb from "@duckdb/node-api";
import { createRequire } from "node:module";

let library: typeof DuckDb | undefined;

/** DuckDB's binding, loaded on first use so that the owner starts without it. */
export function duckdb(): typeof DuckDb {
  if (!library) {
    library = createRequire(import.meta.url)("@duckdb/node-api") as typeof DuckDb;
    library.DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;
  }
  return library;
}
