import type { JoinOrigin } from "../../shared/catalog.ts";
import type { VisibleTable } from "../../sources/source-view.ts";

export interface Key {
  table: VisibleTable;
  columns: string[];
}

/** A join that is declared, or that names suggest. It has not been checked on values. */
export interface Candidate {
  from: Key;
  to: Key;
  origin: JoinOrigin;
  /** For an inferred join: the column is named after the very table that it points to. */
  isNamedForTable?: boolean;
}

export function otherEnd({ from, to }: Candidate, table: VisibleTable): VisibleTable {
  return from.table === table ? to.table : from.table;
}
