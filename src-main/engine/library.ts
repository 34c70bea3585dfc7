import type * as DuckDb from "@duckdb/node-api";
import { createRequire } from "node:module";

let library: typeof DuckDb | undefined;

/** DuckDB's binding, loaded on first use so that the owner starts without it. */
export function duckdb(): typeof DuckDb {
  if (!library) {
    // Left alone, DuckDB's allocator keeps what a large query freed for as long as the owner is idle.
    process.env.DUCKDB_JE_MALLOC_CONF ??= "dirty_decay_ms:1000,muzzy_decay_ms:0";
    library = createRequire(import.meta.url)("@duckdb/node-api") as typeof DuckDb;
    library.DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;
  }
  return library;
}
