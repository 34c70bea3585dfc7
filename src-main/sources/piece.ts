import type { Connection } from "../engine/duckdb.ts";
import type { ReportEntry } from "../shared/import-report.ts";
import type { ReadSettings } from "../shared/read-settings.ts";
import { type ColumnReading, isSameKind, type Reading } from "../shared/readings.ts";
import type { Source, SourceTable } from "../shared/source.ts";
import type { ImportJob } from "./reader.ts";

/** A table as one file holds it: found and named, but not yet typed or joined with those of other files. */
export interface Piece extends Pick<SourceTable, "name" | "primary_key" | "foreign_keys" | "layout"> {
  /** What to write after FROM, with any WHERE. */
  from: string;
  columns: PieceColumn[];
  file?: string;
  delimiter?: string;
}

export interface PieceColumn {
  name: string;
  sql: string;
  /** Set when the file gives the type. Any other column is text that has yet to be examined. */
  isTyped?: boolean;
  /** A database's text: only dates as SQL writes them are converted. */
  isDeclaredText?: boolean;
  unit?: string;
  description?: string;
}

/** What every step of one import shares. */
export interface Import {
  connection: Connection;
  job: ImportJob;
  sourceName: string;
  settings: ReadSettings;
  /** The source as it was last read. */
  previous?: Source;
  readings: ColumnReading[];
  report(entry: ReportEntry): void;
  /** A name for a temporary table, type or file that nothing else has. */
  scratchName: () => string;
}

/** What the user has said of this column, between a reading and its opposite. */
export function chosenReading({ settings }: Import, table: string, column: string, kind: Reading): Reading | undefined {
  const chosen = settings.tables?.[table]?.readings ?? [];
  return chosen.find((choice) => choice.column === column && isSameKind(choice.reading, kind))?.reading;
}

export function preferredReading({ settings }: Import, kind: Reading): Reading | undefined {
  return settings.prefer?.find((reading) => isSameKind(reading, kind));
}
