import type { ColumnProfile, Relationship } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";

export type SchemaColumn = Column & ColumnProfile;

export interface SchemaTable {
  name: string;
  /** What to write after FROM. Plans and relationships refer to the table by this. */
  sqlName: string;
  rowCount: number;
  columns: SchemaColumn[];
}

/** The tables that bear on a question, with what is known of their values and joins. */
export interface Schema {
  tables: SchemaTable[];
  relationships: Relationship[];
}

export function withProfiles(columns: Column[], profiles: ColumnProfile[]): SchemaColumn[] {
  return profiles.map((profile, index) => ({ type: "", ...columns[index], ...profile }));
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
