import type { Connection } from "../engine/duckdb.ts";
import type { Column } from "../shared/cell.ts";
import type { Job } from "../shared/events.ts";
import type { ServerOrigin, Source, SourceTable } from "../shared/source.ts";

/** What a reader knows of a table that the cache cannot hold. */
export interface TableDetails extends Pick<SourceTable, "name" | "primary_key" | "foreign_keys" | "layout"> {
  /** In the table's order. */
  columns?: Pick<Column, "unit" | "description">[];
}

export interface ImportJob extends Job {
  /** For staging files. It is deleted when the import ends. */
  folder: string;
}

/** How one origin's data gets into a cache. */
export interface Reader {
  /** The source's name, unless the user gives one. */
  defaultName: string;
  citation: string;
  /** Brings a local copy of remote data up to date, before the fingerprint is taken. */
  fetch?(job: Job, force: boolean): Promise<void>;
  /** Cheap enough to take before every query. It changes whenever the data does. */
  fingerprint(): string;
  /** Creates the source's tables on the importer's connection. A lone table takes the source's name. */
  load(connection: Connection, sourceName: string, job: ImportJob): Promise<TableDetails[] | void>;
  /** After `load`, what the cache cannot tell: a server's cache holds only the shapes of its tables. */
  details?(): Partial<Source>;
}

export interface ServerReaders {
  readerFor(origin: ServerOrigin): Reader;
  /** Drops the password and connections of a removed source, if it was a server. */
  forget(source: Source): Promise<void>;
}
