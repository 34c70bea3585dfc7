import type { DuckDBConnection, DuckDBInstance, DuckDBValue } from "@duckdb/node-api";
import type { Column, Value } from "../shared/cell.ts";
import { exactValue } from "./exact-values.ts";
import { duckdb } from "./library.ts";
import { typeName } from "./storage-types.ts";

export type Connection = DuckDBConnection;
export type BoundValues = DuckDBValue[] | Record<string, DuckDBValue>;

export async function openDuckDb(file: string, settings: Record<string, string>): Promise<DuckDBInstance> {
  const offline = { autoinstall_known_extensions: "false", autoload_known_extensions: "false" };
  const instance = await duckdb().DuckDBInstance.create(file, {
    ...offline,
    allocator_background_threads: "true",
    ...settings,
  });
  const connection = await instance.connect();
  await connection.run("SET GLOBAL TimeZone = 'UTC'");
  connection.closeSync();
  return instance;
}

/** Interrupts whatever `work` runs on the connection when the signal fires, and throws the signal's reason. */
export async function interruptible<T>(connection: Connection, signal: AbortSignal, work: () => Promise<T>) {
  signal.throwIfAborted();
  let timer: NodeJS.Timeout | undefined;
  // An interrupt that lands between two statements is forgotten, so it is repeated until the work ends.
  const interrupt = () => {
    connection.interrupt();
    timer = setInterval(() => connection.interrupt(), 10);
  };
  signal.addEventListener("abort", interrupt, { once: true });
  try {
    const result = await work();
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", interrupt);
    clearInterval(timer);
  }
}

/** All rows of one of Cifra's own queries, whose result is known to be small. */
export async function selectRows<Row = Value[]>(connection: Connection, sql: string, values?: BoundValues) {
  return (await connection.runAndReadAll(sql, values)).convertRows(exactValue) as Row[];
}

export async function describeColumns(connection: Connection, relation: string): Promise<Column[]> {
  const rows = await selectRows<[string, string]>(connection, `DESCRIBE SELECT * FROM ${relation}`);
  return rows.map(([name, type]) => ({ name, type }));
}

/** The columns that a statement would give, without running it. */
export async function shapeOf(connection: Connection, sql: string): Promise<Column[]> {
  const statement = await connection.prepare(sql);
  try {
    return Array.from({ length: statement.columnCount }, (_, index) => ({
      name: statement.columnName(index),
      type: typeName(statement.columnType(index)),
    }));
  } finally {
    statement.destroySync();
  }
}
