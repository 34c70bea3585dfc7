import type { Condition, Filter, Measure, Plan } from "../../../src-main/shared/plan.ts";
import type { Row, World } from "./random-plans.ts";

type Cell = Row[string];
/** One row from each table of a join, where it has one. */
type Joined = Record<string, Row | undefined>;

/** What a plan means, with no SQL: join everything, see which groups each counted row turns up in, and count it once there. */
export function evaluate(plan: Plan, world: World): Cell[][] {
  const groups = new Map<string, { keys: Cell[][]; rows: Set<Row>[] }>();
  const groupOf = (keys: Cell[][]) => {
    const group = groups.get(JSON.stringify(keys)) ?? { keys, rows: plan.measures.map(() => new Set<Row>()) };
    groups.set(JSON.stringify(keys), group);
    return group;
  };
  if (plan.groupings.length === 0) groupOf([]);
  for (const [index, measure] of plan.measures.entries()) {
    const fact = measure.table ?? plan.table;
    const filters = [...plan.filters, ...(measure.filters ?? [])];
    for (const row of world.rows[fact] ?? []) {
      if (measure.metric && !(Number(row.amount) > 0)) continue;
      const all = joinAll(world, fact, row);
      for (const joined of all.filter((each) => filters.every((filter) => passes(filter, each, all, world, fact)))) {
        const keys = plan.groupings.map(({ table, column, grain, identity }) => {
          const value = joined[table]?.[column] ?? null;
          return [
            grain && value ? `${String(value).slice(0, 7)}-01` : value,
            identity ? (joined[table]?.id ?? null) : null,
          ];
        });
        groupOf(keys).rows[index]?.add(row);
      }
    }
  }
  const totals = [...groups.values()].map(({ keys, rows }) => ({
    keys,
    values: plan.measures.map((measure, index) => aggregate(measure, [...(rows[index] ?? [])])),
  }));
  const first = ({ values }: (typeof totals)[number]) => values[0] ?? null;
  const placeAmong = (all: typeof totals, own: number | null) =>
    1 + all.filter((other) => first(other) !== null && (own === null || Number(first(other)) > own)).length;
  const time = plan.groupings.findIndex(({ grain }) => grain);
  const kept = totals.filter((total) =>
    (plan.thresholds ?? []).every(({ value }) => first(total) !== null && Number(first(total)) >= Number(value)),
  );
  return kept
    .filter((total) => placeAmong(kept, first(total)) <= (plan.ranking?.limit ?? Infinity))
    .map((total) => {
      const own = first(total);
      const monthOf = ({ keys }: typeof total) =>
        keys[time]?.[0]
          ? Number(String(keys[time][0]).slice(0, 4)) * 12 + Number(String(keys[time][0]).slice(5, 7))
          : Infinity;
      const series = totals.filter(
        ({ keys }) => JSON.stringify(keys.toSpliced(time, 1)) === JSON.stringify(total.keys.toSpliced(time, 1)),
      );
      const figures = (plan.derived ?? []).map(({ kind }) => {
        if (kind === "rank") return placeAmong(totals, own);
        if (kind === "running_total") return sum(series.filter((other) => monthOf(other) <= monthOf(total)).map(first));
        const base =
          kind === "share"
            ? sum(totals.map(first))
            : (series.filter((other) => other !== total && monthOf(other) === monthOf(total) - 1).map(first)[0] ??
              null);
        if (own === null || base === null) return null;
        return kind === "change" ? own - base : base === 0 ? null : (100 * own) / base;
      });
      return [...total.keys.map(([shown]) => shown ?? null), ...total.values, ...figures];
    });
}

/** The outer join of every table, around one row. */
function joinAll(world: World, table: string, row: Row | undefined, cameFrom?: string): Joined[] {
  let joined: Joined[] = [{ [table]: row }];
  for (const { from, to } of world.schema.relationships) {
    const [near, far] = from.table === table ? [from, to] : [to, from];
    if (near.table !== table || far.table === cameFrom) continue;
    const key = row?.[near.column] ?? null;
    const matches = (world.rows[far.table] ?? []).filter((other) => key !== null && other[far.column] === key);
    const beyond = (matches.length > 0 ? matches : [undefined]).flatMap((other) =>
      joinAll(world, far.table, other, table),
    );
    joined = joined.flatMap((left) => beyond.map((right) => ({ ...left, ...right })));
  }
  return joined;
}

function passes(filter: Filter, joined: Joined, all: Joined[], world: World, fact: string): boolean {
  if ("any" in filter) return filter.any.some((condition) => passes(condition, joined, all, world, fact));
  if ("related" in filter) {
    return (
      filter.exists ===
      all.some((each) => each[filter.related] && (filter.where ?? []).every((condition) => holds(condition, each)))
    );
  }
  // A test of related rows needs one to be there, while a missing row on the "one" side is a row of blanks.
  return manySides(world, fact, filter.table)?.every((table) => joined[table]) === true && holds(filter, joined);
}

/** The tables on the way from one to another that are entered from their "one" side. */
function manySides(world: World, table: string, goal: string, cameFrom?: string): string[] | undefined {
  if (table === goal) return [];
  for (const { from, to } of world.schema.relationships) {
    const next = from.table === table ? to.table : to.table === table ? from.table : cameFrom;
    const rest = next && next !== cameFrom ? manySides(world, next, goal, table) : undefined;
    if (rest) return next === from.table ? [next, ...rest] : rest;
  }
  return undefined;
}

function holds(condition: Condition, joined: Joined): boolean {
  const value = joined[condition.table]?.[condition.column] ?? null;
  if ("missing" in condition) return (value === null) === condition.missing;
  if ("period" in condition) {
    const { start = "", end = "9" } = "unit" in condition.period ? {} : condition.period;
    return value !== null && value >= start && value < end;
  }
  const values = condition.values as (string | number)[];
  if (condition.comparison === "<>") return value === null || !values.includes(value);
  if (value === null) return false;
  if (condition.comparison === "contains") return values.some((part) => String(value).includes(String(part)));
  return values.some((other) =>
    condition.comparison === "=" ? value === other : condition.comparison === "<" ? value < other : value >= other,
  );
}

function sum(values: (number | null)[]): number | null {
  return values.reduce((total, value) => (value === null ? total : (total ?? 0) + value), null);
}

function aggregate({ aggregate: kind = "sum" }: Measure, rows: Row[]): number | null {
  const amounts = rows.map(({ amount }) => amount).filter((amount) => typeof amount === "number");
  if (kind === "count") return rows.length;
  if (kind === "count_distinct") return new Set(amounts).size;
  if (amounts.length === 0) return null;
  if (kind === "min" || kind === "max") return Math[kind](...amounts);
  return Number(sum(amounts)) / (kind === "avg" ? amounts.length : 1);
}
