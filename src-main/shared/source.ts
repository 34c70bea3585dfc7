import type { Column, Warning } from "./cell.ts";
import type { ReportEntry } from "./import-report.ts";
import type { ReadSettings } from "./read-settings.ts";
import type { ColumnReading } from "./readings.ts";

export type Origin = { kind: "sample" } | FileOrigin | ServerOrigin | PluginOrigin;

/** A plugin's dataset. It comes and goes with the plugin. */
export interface PluginOrigin {
  kind: "plugin";
  plugin: string;
  dataset: string;
}

export interface FileOrigin {
  kind: "file";
  /** A file, a folder, a pattern or a URL. */
  path: string;
  /** Later files of the same shape, whose rows follow. */
  appended?: string[];
}

export interface ServerOrigin {
  kind: "server";
  /** The connector's name, which is also that of its SQL: postgresql, mysql or trino. */
  dialect: string;
  /** Never holds a password. */
  url: string;
}

export interface SourceTable {
  name: string;
  row_count: number;
  columns: Column[];
  /** The keys that a database declares. `table` is the bare name of a table in the same source. */
  primary_key?: string[];
  foreign_keys?: { columns: string[]; table: string; references: string[] }[];
  /** Set for a table that stays on a database server: its schema and name there. Its `row_count` is an estimate. */
  remote?: string[];
  /** Where it was found in a sheet or a delimited file. */
  layout?: { sheet?: string; range: string };
}

export interface Source {
  id: string;
  name: string;
  origin: Origin;
  /** How answers cite it, such as the file's name. */
  citation: string;
  tables: SourceTable[];
  /** Changes whenever the data behind the source does. */
  fingerprint: string;
  /** Names this reading of the data: its cache file, and whatever is computed from it. */
  version: string;
  read_at: string;
  settings?: ReadSettings;
  /** What was skipped or converted when its files were read. */
  report?: ReportEntry[];
  readings?: ColumnReading[];
  /** What the user should know of a server's login. */
  login_warnings?: Warning[];
}

/** A table as search results and clarifying questions describe it. */
export interface TableSummary extends SourceTable {
  source: string;
  /** What to write after FROM. */
  sql_name: string;
  /** Set for a table on a database server: the SQL that it speaks. */
  dialect?: string;
}
