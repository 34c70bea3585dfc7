import type { ColumnProfile, Join, MatchingValue, Relationship } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";

export interface SchemaColumn extends Column, ColumnProfile {
  synonyms?: string[];
  /** Set for a derived column, which is not stored: SQL over its table's own columns. */
  expression?: string;
}

/** A figure that the glossary defines, such as "revenue". */
export interface Metric {
  name: string;
  synonyms: string[];
  /** The `sqlName` of the table that it is computed over. */
  table: string;
  /** An aggregate over that table's own columns, such as `sum(quantity * price)`. */
  expression: string;
  /** A condition on that table's own columns, which its rows must meet. */
  filter?: string;
  unit?: string;
  description?: string;
}

export interface SchemaTable {
  name: string;
  /** What to write after FROM. Plans and relationships refer to the table by this. */
  sqlName: string;
  rowCount: number;
  description?: string;
  synonyms?: string[];
  /** Set for a table on a database server, where its SQL must run. */
  server?: { source: string; dialect: string };
  columns: SchemaColumn[];
}

/** The tables that bear on a question, with what is known of their values and joins. */
export interface Schema {
  tables: SchemaTable[];
  relationships: Relationship[];
  /** The joins that a plan cannot follow, but SQL can. */
  otherJoins?: Join[];
  /** The stored values that the question names, or nearly. */
  matchingValues?: MatchingValue[];
  metrics?: Metric[];
  /** From 1 to 12. */
  fiscalYearStartMonth?: number;
  houseRules?: string[];
}

export function withProfiles(columns: Column[], profiles: ColumnProfile[]): SchemaColumn[] {
  return profiles.map((profile, index) => ({ type: "", ...columns[index], ...profile }));
}

/** The join as one that a plan can follow: on one column, and to one row. */
export function asRelationship({ from, to, cardinality }: Join): Relationship | undefined {
  if (from.columns.length > 1 || (cardinality !== "many-to-one" && cardinality !== "one-to-one")) return undefined;
  const end = ({ table, columns: [column = ""] }: Join["from"]) => ({ table, column });
  return { from: end(from), to: end(to), cardinality };
}

/** The joins from one table to another along which no row multiplies: nothing, unless there is exactly one way. */
export function toOnePath(relationships: Relationship[], from: string, to: string): Relationship[] | undefined {
  let paths: Relationship[][] = [[]];
  const endOf = (path: Relationship[]) => path.at(-1)?.to.table ?? from;
  const reached = new Set([from]);
  while (paths.length > 0) {
    const arrived = paths.filter((path) => endOf(path) === to);
    if (arrived.length > 0) return arrived.length === 1 ? arrived[0] : undefined;
    paths = paths.flatMap((path) =>
      relationships
        .filter((step) => step.from.table === endOf(path) && !reached.has(step.to.table))
        .map((step) => [...path, step]),
    );
    for (const path of paths) reached.add(endOf(path));
  }
  return undefined;
}
