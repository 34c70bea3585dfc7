import { columnIn, tableIn } from "../../../query/plan/context.ts";
import { type Schema, type SchemaTable, toOnePath } from "../../../catalog/schema.ts";
import { joinPath } from "../../../query/plan/join-path.ts";
import { type Clause, clausesOf, Doubt, type Flag, type Mention } from "../reading/clauses.ts";
import type { Scene } from "../reading/grammar.ts";
import type { Term } from "../reading/terms.ts";

/** One attempt at a plan, under one choice of meaning for each name. */
export interface Planning extends Scene {
  clauses: Clause[];
  /** The meaning that this attempt gives a mention. Other attempts try the others. */
  choose: (mention: Mention) => Term;
  /** The question's revenue, for "best" and "sold", which name no figure. */
  revenue: Mention;
  /** What a budget is set against, where the question does not say. */
  actual: Mention;
}

export function hasFlag({ clauses }: Planning, ...flags: Flag[]): boolean {
  return clausesOf(clauses, "flag").some(({ flag }) => flags.includes(flag));
}

/** Gives up on this attempt unless the condition holds. */
export function ensure(condition: unknown, ...doubt: Partial<ConstructorParameters<typeof Doubt>>): asserts condition {
  if (!condition) throw new Doubt(doubt[0] ?? "unsure", doubt[1], doubt[2]);
}

/** The one item, or nothing if there is none. With more, the attempt is given up. */
export function atMostOne<T>(items: T[]): T | undefined {
  ensure(items.length <= 1);
  return items[0];
}

/** Whether each row of one table has one row of another, or is that table. */
export function reaches({ schema }: Scene, from: SchemaTable, to: SchemaTable): boolean {
  return toOnePath(schema.relationships, from.sqlName, to.sqlName) !== undefined;
}

/** Whether two tables are related directly or through a table of pairs, rather than by sharing something else. */
export function isRelated({ schema }: Scene, from: SchemaTable, to: SchemaTable): boolean {
  const path = joinPath(schema.relationships, from.sqlName, to.sqlName);
  const isFork = (index: number) => !path?.[index]?.toMany && path?.[index + 1]?.toMany;
  return !!path && !path.some((step, index) => isFork(index) && step.cardinality !== "one-to-one");
}

/** Whether some rows of a table have no row in one that points at it, as a product that never sold has none. */
export function hasUnused(schema: Schema, table: string): boolean {
  const { rowCount } = tableIn(schema, table);
  return schema.relationships.some(({ from, to }) => to.table === table && columnIn(schema, from).distinct < rowCount);
}

/** The table that has one row of each of the others. */
export function finest(scene: Scene, tables: SchemaTable[]): SchemaTable | undefined {
  return tables.find((table) => tables.every((other) => reaches(scene, table, other)));
}
