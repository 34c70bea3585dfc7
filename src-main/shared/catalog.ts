import type { Value } from "./cell.ts";
import type { TableSummary } from "./source.ts";

export interface ColumnProfile {
  name: string;
  nulls: number;
  distinct: number;
  /** `distinct` is an estimate. */
  estimated?: boolean;
  /** No value repeats and none is missing. */
  unique: boolean;
  min: Value;
  max: Value;
  /** Every value of a text column that has few enough, most frequent first. */
  values?: string[];
  /** `values` holds only some: those of a sample, or those that a question names. */
  partial?: boolean;
  /** The most frequent values, with their counts among the rows that were read. */
  top?: { value: Value; count: number }[];
  /** Counts in bins of equal width. The ends of a date or time are in seconds since 1970. */
  histogram?: { from: number; to: number; counts: number[] };
  /** How many rows were read, if not all. */
  sampled?: number;
  /** Nothing was read, and the figures are placeholders. */
  unprofiled?: boolean;
}

/** `table` is the name to write in SQL, as in `TableSummary.sql_name`. */
export interface ColumnRef {
  table: string;
  column: string;
}

export type JoinOrigin = "glossary" | "declared" | "inferred";

/** Each row of `from` matches at most one row of `to`. */
export interface Relationship {
  from: ColumnRef;
  to: ColumnRef;
  cardinality?: "many-to-one" | "one-to-one";
}

/** Any join, including those that a plan cannot follow: on several columns, or where rows may multiply. */
export interface Join {
  from: { table: string; columns: string[] };
  to: { table: string; columns: string[] };
  cardinality: "many-to-one" | "one-to-one" | "many-to-many" | "unknown";
  origin: JoinOrigin;
  /** The share of `from`'s filled rows that find a match, where that could be measured. */
  matched?: number;
}

export interface MatchingValue extends ColumnRef {
  value: string;
  /** `exact` ignores case, accents and punctuation; `near` allows a typo or a plural; `part` shares some words. */
  match: "exact" | "near" | "part";
}

/** A glossary's metric or derived column, as SQL over its table. */
export interface Definition {
  name: string;
  table: string;
  expression: string;
  filter?: string;
  unit?: string;
  description?: string;
}

export interface FoundTable extends TableSummary {
  description?: string;
  /** How many columns were left out to keep the reply short. */
  more_columns?: number;
}

export interface SearchResult {
  tables: FoundTable[];
  joins: Relationship[];
  other_joins?: Join[];
  values: MatchingValue[];
  definitions: Definition[];
  fiscal_year_start_month?: number;
  house_rules?: string[];
  /** How many tables the caller can see in all. */
  table_count: number;
  /** How many tables' values are still being indexed, and so may have been missed. */
  indexing?: number;
}
