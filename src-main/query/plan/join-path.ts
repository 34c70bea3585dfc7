import { toOnePath } from "../../catalog/schema.ts";
import type { ColumnRef, Relationship } from "../../shared/catalog.ts";
import type { SharedColumn } from "../../shared/plan.ts";
import { invalidPlan } from "./context.ts";

/** A join as it is walked. Against the direction of its relationship, one row meets many. */
export interface Step extends Relationship {
  toMany?: boolean;
}

const walkable = new WeakMap<Relationship[], Step[]>();

/** The one shortest way between two tables, along joins to one row if there is such a way. */
export function joinPath(relationships: Relationship[], from: string, to: string): Step[] | undefined {
  const steps = walkable.get(relationships) ?? [
    ...relationships,
    ...relationships.map((join) => ({ ...join, from: join.to, to: join.from, toMany: true })),
  ];
  walkable.set(relationships, steps);
  return toOnePath(relationships, from, to) ?? toOnePath(steps, from, to);
}

export function requirePath(relationships: Relationship[], from: string, to: string): Step[] {
  const path = joinPath(relationships, from, to);
  if (path) return path;
  throw invalidPlan(
    `There is no single way to join ${from} to ${to}. If there are several, name the key in "via"; if there is none, name a column of ${from} in "also".`,
  );
}

/** Of a column and its counterparts, the one that is nearest to a table, and the way to it. */
export function locate(
  relationships: Relationship[],
  from: string,
  shared: SharedColumn,
): ColumnRef & { path: Step[] } {
  const distance = ({ table }: ColumnRef) => toOnePath(relationships, from, table)?.length ?? Number.MAX_SAFE_INTEGER;
  const { table, column } = (shared.also ?? []).reduce<ColumnRef>(
    (a, b) => (distance(b) < distance(a) ? b : a),
    shared,
  );
  return { table, column, path: requirePath(relationships, from, table) };
}
