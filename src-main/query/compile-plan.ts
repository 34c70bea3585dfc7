import type { Schema } from "../catalog/schema.ts";
import { localDay } from "../shared/calendar.ts";
import type { Derived, Plan } from "../shared/plan.ts";
import { aggregate, type Key, type Select, selectSql } from "./plan/aggregate.ts";
import { numberSql } from "./plan/conditions.ts";
import { type Context, contextFor, invalidPlan } from "./plan/context.ts";
import { keysNamed, withDerived } from "./plan/derived.ts";

/**
 * A plan as SQL, in the dialect of its table, that counts no row twice and loses none to a join. Relative periods are
 * resolved against `today`.
 */
export function compilePlan(plan: Plan, schema: Schema, today = localDay(new Date())): string {
  const context = contextFor(plan, schema, today);
  const { dialect } = context;
  const shown = shownNames(plan).map((name) => dialect.name(name));
  const keys = keysOf(context, plan);
  const definitions: string[] = [];
  const define = (wanted: string, select: Select) => {
    const name = context.freshName(wanted);
    definitions.push(`${name} AS (\n  ${indented(selectSql(select))}\n)`);
    return name;
  };
  let select = aggregate(context, plan, keys, define);
  const names = () => select.outputs.map(({ name }) => name);
  const readFrom = (wanted: string): Select => ({
    outputs: names().map((name) => ({ name, sql: name })),
    clauses: [`FROM ${define(wanted, select)}`],
  });
  const sqlOf = (quoted: string) => {
    const output = select.outputs.find(({ name }) => name === quoted);
    if (output) return output.sql;
    throw invalidPlan(`${quoted} is not one of the plan's outputs, which are ${names().join(", ")}.`);
  };

  for (const layer of layersOf(plan.derived ?? [])) {
    select = withDerived(context, plan, keys, { names: names(), source: define("totals", select) }, layer);
  }
  if (plan.thresholds?.length) {
    select = readFrom("totals");
    const tests = plan.thresholds.map(
      ({ of, comparison, value }) => `${sqlOf(dialect.name(of))} ${comparison} ${numberSql(value)}`,
    );
    select.clauses.push(`WHERE ${tests.join(" AND ")}`);
  }

  const { ranking } = plan;
  const order = orderOf(context, plan, keys);
  const sorted = (items: SortItem[]) =>
    items.map(([name, direction]) => dialect.sortKey(sqlOf(name), direction)).join(", ");
  const within = keysNamed(keys, ranking?.within);
  const isWindowed = ranking?.limit !== undefined && (ranking.withTies || within.length > 0);
  if (isWindowed) {
    if (plan.derived?.length && !plan.thresholds?.length) select = readFrom("figures");
    const place = context.freshName("place");
    const partition = within.length > 0 ? `PARTITION BY ${within.map(sqlOf).join(", ")} ` : "";
    const window = ranking.withTies
      ? `rank() OVER (${partition}ORDER BY ${sorted([[dialect.name(ranking.by), ranking.direction]])})`
      : `row_number() OVER (${partition}ORDER BY ${sorted(order)})`;
    select.outputs.push({ name: place, sql: window });
    select = readFrom("ranked");
    select.clauses.push(`WHERE ${place} <= ${ranking.limit}`);
  }
  if (plan.tally !== undefined) {
    if (ranking?.limit !== undefined) throw invalidPlan("A plan cannot both tally its rows and cut them.");
    const source = plan.thresholds?.length ? select : readFrom("totals");
    return withDefinitions(
      definitions,
      selectSql({ ...source, outputs: [{ name: dialect.name(plan.tally), sql: "count(*)" }] }),
    );
  }
  if (order.length > 0) select.clauses.push(`ORDER BY ${sorted(order)}`);
  if (ranking?.limit !== undefined && !isWindowed) select.clauses.push(`LIMIT ${ranking.limit}`);
  const main = selectSql({ outputs: shown.map((name) => ({ name, sql: sqlOf(name) })), clauses: select.clauses });
  return withDefinitions(definitions, main);
}

function withDefinitions(definitions: string[], main: string): string {
  return definitions.length > 0 ? `WITH ${definitions.join(", ")}\n${main}` : main;
}

type SortItem = [quotedName: string, direction: "asc" | "desc"];

function shownNames({ groupings, measures, derived = [] }: Plan): string[] {
  const outputs = [...groupings, ...measures, ...derived];
  const repeated = [...Map.groupBy(outputs, ({ name }) => name.toLowerCase())].find(([, named]) => named.length > 1);
  if (repeated) throw invalidPlan(`Two outputs are named "${repeated[0]}". Give each its own name.`);
  const shown = outputs.filter(({ hidden }) => !hidden).map(({ name }) => name);
  if (shown.length === 0) throw invalidPlan("The plan shows nothing. Give it a measure or a grouping.");
  return shown;
}

function keysOf({ dialect, freshName }: Context, { groupings }: Plan): Key[] {
  return groupings.flatMap((grouping) => {
    const { name, table, identity } = grouping;
    const key = { name: dialect.name(name), grouping };
    if (identity === undefined) return [key];
    return [key, { name: freshName("identity_key"), grouping: { name, table, column: identity, identity } }];
  });
}

/** A figure that is computed from another goes in a later SELECT than it. */
function layersOf(figures: Derived[]): Derived[][] {
  const layers: Derived[][] = [];
  for (const figure of figures) {
    const layer = layers.at(-1);
    if (layer && !layer.some(({ name }) => name === figure.of || name === figure.to)) layer.push(figure);
    else layers.push([figure]);
  }
  return layers;
}

/** A ranking's order; else time order; else the largest first. The keys settle the order of equal rows. */
function orderOf({ dialect }: Context, { ranking, measures, groupings, distinct }: Plan, keys: Key[]): SortItem[] {
  const lead: SortItem[] = keysNamed(keys, ranking?.within).map((name) => [name, "asc"]);
  const largest = measures.find(({ hidden }) => !hidden);
  if (ranking) lead.push([dialect.name(ranking.by), ranking.direction]);
  else if (keys.length === 0 || (measures.length === 0 && !distinct)) return [];
  else if (largest && !groupings.some(({ grain, part }) => grain ?? part))
    lead.push([dialect.name(largest.name), "desc"]);
  // A tie at a plain limit is left in sight, so that the checks can report it.
  if (ranking?.limit !== undefined && !ranking.withTies && !ranking.within) return lead;
  const rest = keys.filter(({ name }) => !lead.some(([leading]) => leading === name));
  return [...lead, ...rest.map(({ name }): SortItem => [name, "asc"])];
}

/** Line breaks inside quoted text and names are the user's, and stay as they are. */
function indented(sql: string): string {
  return sql.replace(/'[^']*'|"[^"]*"|`[^`]*`|\n/g, (part) => (part === "\n" ? "\n  " : part));
}
