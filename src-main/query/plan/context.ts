import type { Metric, Schema, SchemaColumn, SchemaTable } from "../../catalog/schema.ts";
import type { Calendar } from "../../shared/calendar.ts";
import type { ColumnRef, Relationship } from "../../shared/catalog.ts";
import type { Measure, Plan } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import { fold, freeName } from "../../shared/words.ts";
import { type Dialect, dialectOf } from "../dialect.ts";

/** What every step of compiling one plan needs. */
export interface Context {
  schema: Schema;
  dialect: Dialect;
  calendar: Calendar;
  /** The schema's joins, without those that the plan's `via` rules out. */
  relationships: Relationship[];
  /** A quoted name for a subquery or a helper column, which hides no table and no output. */
  freshName: (wanted: string) => string;
  aliasOf: (table: string) => string;
}

export function contextFor(plan: Plan, schema: Schema, today: string): Context {
  const root = tableIn(schema, plan.table);
  const dialect = dialectOf(root);
  const outputs = [...plan.groupings, ...plan.measures, ...(plan.derived ?? [])];
  const taken = new Set([...schema.tables, ...outputs].map(({ name }) => name.toLowerCase()));
  const freshName = (wanted: string) => {
    const name = freeName(wanted, (candidate) => taken.has(candidate.toLowerCase()));
    taken.add(name.toLowerCase());
    return dialect.name(name);
  };
  const aliases = new Map<string, string>();
  const aliasOf = (sqlName: string) => {
    const table = tableIn(schema, sqlName);
    if (table.server?.source !== root.server?.source) {
      throw invalidPlan(`${sqlName} and ${plan.table} are in different databases. Query each, then join the results.`);
    }
    const isShared = schema.tables.some((other) => other !== table && fold(other.name) === fold(table.name));
    const alias = aliases.get(sqlName) ?? (isShared ? freshName(table.name) : dialect.name(table.name));
    aliases.set(sqlName, alias);
    return alias;
  };
  const chosen = schema.relationships.filter(({ from }) => plan.via?.some((key) => isSameColumn(key, from)));
  const relationships = schema.relationships.filter(
    (join) => chosen.includes(join) || !chosen.some(({ to }) => to.table === join.to.table),
  );
  const calendar = { today, fiscalYearStartMonth: schema.fiscalYearStartMonth };
  return { schema, dialect, calendar, relationships, freshName, aliasOf };
}

export function invalidPlan(message: string): Problem {
  return new Problem("invalid-plan", message);
}

export function isSameColumn(a: ColumnRef, b: ColumnRef): boolean {
  return a.table === b.table && a.column === b.column;
}

export function tableIn({ tables }: Schema, sqlName: string): SchemaTable {
  const table = tables.find((candidate) => candidate.sqlName === sqlName);
  if (table) return table;
  throw invalidPlan(`There is no table ${sqlName}. The tables are ${tables.map((each) => each.sqlName).join(", ")}.`);
}

export function columnIn(schema: Schema, { table, column }: ColumnRef): SchemaColumn {
  const found = tableIn(schema, table).columns.find(({ name }) => name === column);
  if (found) return found;
  throw invalidPlan(`There is no column "${column}" in ${table}.`);
}

export function metricOf({ metrics }: Schema, { metric }: Measure): Metric | undefined {
  if (metric === undefined) return undefined;
  const found = metrics?.find(({ name }) => fold(name) === fold(metric));
  if (found) return found;
  throw invalidPlan(`The glossary has no metric "${metric}".`);
}

/** The table whose rows a measure aggregates. */
export function factOf(plan: Plan, measure: Measure, schema: Schema): string {
  return metricOf(schema, measure)?.table ?? measure.table ?? plan.table;
}

/** Whether the groups' figures add up to the whole, as sums and counts do and averages do not. */
export function isAdditive(measure: Measure, schema: Schema): boolean {
  const metric = metricOf(schema, measure);
  if (!metric) return measure.aggregate === "sum" || measure.aggregate === "count";
  let outline = metric.expression.replace(/'[^']*'|"[^"]*"/g, "x").toLowerCase();
  if (/\bdistinct\b/.test(outline)) return false;
  for (let before = ""; before !== outline;) [before, outline] = [outline, outline.replace(/\([^()]*\)/g, "#")];
  return /^\s*-?\s*(sum|count)\s*#(\s*[-+]\s*(sum|count)\s*#)*\s*$/.test(outline);
}
