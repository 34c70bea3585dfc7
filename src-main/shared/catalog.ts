import type { Value } from "./cell.ts";
import type { TableSummary } from "./source.ts";

export interface ColumnProfile {
  name: string;
  nulls: number;
  /** An estimate, unless the column is unique or its values are listed. */
  distinct: number;
  /** No value repeats and none is missing. */
  unique: boolean;
  min: Value;
  max: Value;
  /** Every value of a text column that has few enough, most frequent first. */
  values?: string[];
}

/** `table` is the name to write in SQL, as in `TableSummary.sql_name`. */
export interface ColumnRef {
  table: string;
  column: string;
}

/** Each row of `from` matches at most one row of `to`. */
export interface Relationship {
  from: ColumnRef;
  to: ColumnRef;
}

export interface SearchResult {
  tables: TableSummary[];
  joins: Relationship[];
  values: (ColumnRef & { value: string })[];
  /** How many tables the caller can see in all. */
  table_count: number;
}
