import { grainLengths } from "../../shared/calendar.ts";
import { kindOf } from "../../shared/column-kind.ts";
import type { Derived, Plan } from "../../shared/plan.ts";
import type { Key, Select } from "./aggregate.ts";
import { columnIn, type Context, factOf, invalidPlan, isAdditive } from "./context.ts";
import { groupedSql } from "./dates.ts";
import { locate } from "./join-path.ts";

/** The rows of the subquery `source`, which has the columns `names`, with figures computed from them. */
export function withDerived(
  context: Context,
  plan: Plan,
  keys: Key[],
  { source, names }: { source: string; names: string[] },
  layer: Derived[],
): Select {
  const { dialect } = context;
  const looksBack = layer.some(({ kind }) => kind === "change" || kind === "growth");
  const own = (name: string) => (looksBack ? `${source}.${name}` : name);
  const clauses = [`FROM ${source}`];
  const earlierRows = new Map<boolean, string>();
  const over = (partition: string[], rest = "") =>
    `OVER (${[partition.length > 0 && `PARTITION BY ${partition.join(", ")}`, rest].filter(Boolean).join(" ")})`;
  const divide = (top: string, bottom: string) => `${dialect.toDouble(top)} / nullif(${bottom}, 0)`;

  const sqlOf = (derived: Derived): string => {
    const input = (name: string | undefined) => {
      if (name !== undefined && names.includes(dialect.name(name))) return own(dialect.name(name));
      throw invalidPlan(`"${derived.name}" needs an earlier output to compute from, and "${name ?? "to"}" is none.`);
    };
    // A sum over no rows is NULL, but in a comparison it is nothing: a budget with no sales is missed in full.
    const amount = (name: string | undefined) =>
      addsUp(context, plan, name) ? `coalesce(${input(name)}, 0)` : input(name);
    const value = input(derived.of);
    const within = keysNamed(keys, derived.within).map(own);
    switch (derived.kind) {
      case "difference":
        return `${amount(derived.of)} - ${amount(derived.to)}`;
      case "percent_difference":
        return `100 * ${divide(`${amount(derived.of)} - ${input(derived.to)}`, `abs(${input(derived.to)})`)}`;
      case "ratio":
        return divide(amount(derived.of), input(derived.to));
      case "percent":
        return `100 * ${divide(amount(derived.of), input(derived.to))}`;
      case "rank":
        return `rank() ${over(within, `ORDER BY ${dialect.sortKey(value, "desc")}`)}`;
      case "share":
        requireTotal(context, plan, derived, keys);
        return `100 * ${divide(value, `sum(${value}) ${over(within)}`)}`;
      case "running_total":
      case "year_to_date": {
        const time = timeKey(context, keys, derived);
        requireTotal(context, plan, derived, [time]);
        const partition = keys.filter((key) => key !== time).map(({ name }) => own(name));
        if (derived.kind === "year_to_date" && !time.grouping.part) {
          const year = { grain: "year", fiscal: time.grouping.fiscal } as const;
          const column = { ...columnIn(context.schema, time.grouping), type: "DATE", values: [] };
          partition.push(time.grouping.grain ? groupedSql(context, own(time.name), column, year) : own(time.name));
        }
        return `sum(${value}) ${over(partition, `ORDER BY ${dialect.sortKey(own(time.name), "asc")}`)}`;
      }
      case "change":
      case "growth": {
        const yearOnYear = derived.yearOnYear ?? false;
        const earlier = earlierRows.get(yearOnYear) ?? context.freshName("earlier");
        if (!earlierRows.has(yearOnYear)) {
          // Joined by date rather than taken from the row above, which may be several periods back.
          const time = timeKey(context, keys, derived);
          const matches = keys.map(({ name }) =>
            name === time.name
              ? `${earlier}.${name} = ${periodBefore(context, time, own(name), yearOnYear)}`
              : dialect.same(`${earlier}.${name}`, own(name)),
          );
          clauses.push(`LEFT JOIN ${source} AS ${earlier} ON ${matches.join(" AND ")}`);
          earlierRows.set(yearOnYear, earlier);
        }
        const before = `${earlier}.${dialect.name(derived.of)}`;
        const change = `${value} - ${before}`;
        return derived.kind === "change" ? change : `100 * ${divide(change, `abs(${before})`)}`;
      }
    }
  };
  const computed = layer.map((derived) => ({ name: dialect.name(derived.name), sql: sqlOf(derived) }));
  return { outputs: [...names.map((name) => ({ name, sql: own(name) })), ...computed], clauses };
}

/** The named groupings' keys, identities included. */
export function keysNamed(keys: Key[], names: string[] = []): string[] {
  return names.flatMap((wanted) => {
    const found = keys.filter(({ grouping }) => grouping.name === wanted).map(({ name }) => name);
    if (found.length === 0) throw invalidPlan(`"${wanted}" is not one of the plan's groupings.`);
    return found;
  });
}

function addsUp(context: Context, plan: Plan, name: string | undefined): boolean {
  const measure = plan.measures.find((candidate) => candidate.name === name);
  if (measure) return isAdditive(measure, context.schema);
  const derived = plan.derived?.find((candidate) => candidate.name === name);
  if (!derived) return plan.measures.length === 0;
  const earlier = { ...plan, derived: plan.derived?.slice(0, plan.derived.indexOf(derived)) };
  return derived.kind === "difference" && addsUp(context, earlier, derived.of) && addsUp(context, earlier, derived.to);
}

function requireTotal(context: Context, plan: Plan, { name, of }: Derived, across: Key[]): void {
  const own = plan.measures.filter((measure) => measure.name === of);
  const overlaps = (own.length > 0 ? own : plan.measures).some((measure) =>
    across.some(({ grouping }) =>
      locate(context.relationships, factOf(plan, measure, context.schema), grouping).path.some(({ toMany }) => toMany),
    ),
  );
  if (overlaps || !addsUp(context, plan, of)) {
    throw invalidPlan(`"${name}" cannot be computed, because the groups' "${of}" do not add up to a total.`);
  }
}

function timeKey({ schema }: Context, keys: Key[], { name }: Derived): Key {
  const dated = keys.filter(({ grouping }) => grouping.grain ?? grouping.part);
  const counted = keys.filter(
    ({ grouping }) => !grouping.identity && kindOf(columnIn(schema, grouping).type) === "integer",
  );
  const [time, other] = dated.length > 0 ? dated : counted;
  if (time && !other) return time;
  throw invalidPlan(`"${name}" needs exactly one grouping in time: a date with a grain, or a column of years.`);
}

function periodBefore({ dialect }: Context, { grouping }: Key, sql: string, yearOnYear: boolean): string {
  if (!grouping.grain || grouping.part) return `${sql} - 1`;
  if (yearOnYear && grouping.grain === "week") return dialect.addToDate(sql, -364, "day");
  const { count, unit } = grainLengths[yearOnYear ? "year" : grouping.grain];
  return dialect.addToDate(sql, -count, unit);
}
