import type { ConnectionOptions } from "node:tls";
import type { Column } from "../../shared/cell.ts";
import type { PlanSql } from "../../shared/plan-sql.ts";
import type { SourceTable } from "../../shared/source.ts";
import type { Address } from "./address.ts";

/** All that is particular to one kind of database server. */
export interface Connector {
  /** Names the connector and its SQL, and is the scheme of saved addresses. */
  dialect: string;
  title: string;
  /** Other schemes that an address may start with. */
  aliases: string[];
  defaultPort: number;
  syntax: Syntax;
  /** Whether it usually compares texts without regard to capitals and accents. */
  ignoresCase?: boolean;
  /** How the plan compiler writes for this server. */
  planSql: PlanSql;
  /** What a model most often gets wrong in this dialect. */
  hints: string;
  /** A text in lower case and without accents, to be searched with LIKE. */
  foldedSql(sql: string): string;
  open(login: Login): Promise<ServerConnection>;
  /** Reads the server's catalog, and none of its data. */
  listTables(ask: Ask, address: Address): Promise<RemoteTable[]>;
  /** For a server whose listing has no sizes. `table` is ready to stand in SQL. */
  estimateRows?(ask: Ask, table: string): Promise<number | undefined>;
  /** What the login may do beyond reading, as phrases that follow "The login". */
  listPrivileges(ask: Ask): Promise<string[]>;
  /** What an error from `open` or `run` means, where the connector can tell. */
  faultOf(error: ServerError): Fault | undefined;
}

export interface Syntax {
  /** The mark around a name. */
  quote: string;
  /** The patterns are sticky. */
  text: RegExp;
  lineComment: RegExp;
  nestsComments: boolean;
  /** Spellings that could hide a statement or a name from the guard. */
  obscure?: RegExp;
  quoteText(text: string): string;
  /** The value of a quoted text. Only for a dialect that quotes texts and names differently from DuckDB. */
  readText?: (written: string) => string;
  /** Whether a function, by its lower-case name, reaches files, administers the server or runs SQL given as text. */
  refusesFunction(name: string): boolean;
  /** The lower-case names of system tables that hold credentials or files' contents, with their schema if it is needed. */
  secretTables: string[];
}

export interface Login extends Address {
  password: string | undefined;
  /** Undefined for a plain connection. */
  tls: ConnectionOptions | undefined;
  connectTimeoutMs: number;
}

export interface ServerConnection {
  readonly isOpen: boolean;
  /** Runs one statement in a new read-only transaction, which the server itself stops at the limit. */
  run(sql: string, limitMs: number, sink: RowSink): Promise<void>;
  /** Stops the running statement on the server. */
  cancel(): Promise<void>;
  close(): void;
}

/** Values travel as text that DuckDB casts exactly, and never as JavaScript numbers. Lists are JSON text. */
export type TextRow = (string | null)[];

export interface RowSink {
  /** With DuckDB's types. A bare `DECIMAL` takes its scale from the values. */
  begin(columns: Column[]): void;
  add(row: TextRow): void;
}

/** Runs one of the connector's own queries, whose result is small. */
export type Ask = <Row = string[]>(sql: string) => Promise<Row[]>;

export interface RemoteTable extends Pick<SourceTable, "name" | "columns" | "primary_key"> {
  schema: string;
  /** Whether the server finds it by its bare name. */
  isInDefaultSchema: boolean;
  /** From the server's statistics, if it has any. */
  estimatedRows: number | undefined;
  foreignKeys: { columns: string[]; schema: string; table: string; references: string[] }[];
}

export type ServerError = Error & { code?: string };

export type Fault =
  | "login-refused"
  | "unknown-database"
  | "no-tls"
  | "connection-lost"
  | "time-limit"
  | "not-allowed"
  | "syntax-error"
  | "unknown-table"
  | "unknown-column"
  | "query-failed";
