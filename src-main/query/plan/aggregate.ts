import { isNumeric } from "../../shared/column-kind.ts";
import type { Grouping, Measure, Plan } from "../../shared/plan.ts";
import { columnIn, type Context, factOf, invalidPlan, metricOf } from "./context.ts";
import { groupedSql } from "./dates.ts";
import { locate, requirePath } from "./join-path.ts";
import { filterNeed, type Need, rowSource } from "./row-source.ts";

/** One SELECT, whose list is still open. `name` is quoted. */
export interface Select {
  outputs: { name: string; sql: string }[];
  clauses: string[];
}

/** A grouping or its identity, under its quoted name. */
export interface Key {
  name: string;
  grouping: Grouping;
}

export function selectSql({ outputs, clauses }: Select): string {
  const list = outputs.map(({ name, sql }) => (sql === name ? sql : `${sql} AS ${name}`));
  return [`SELECT ${list.join(", ")}`, ...clauses].join("\n");
}

/**
 * The keys and measures, with one row for each group. Measures over different rows are each aggregated alone, and only
 * then brought together, so that neither multiplies the other and a group that only one of them has is kept.
 */
export function aggregate(context: Context, plan: Plan, keys: Key[], define: (name: string, select: Select) => string) {
  const { schema, dialect } = context;
  const parts = [
    ...Map.groupBy(plan.measures, (measure) =>
      JSON.stringify([factOf(plan, measure, schema), measure.filters ?? [], metricOf(schema, measure)?.filter]),
    ).values(),
  ];
  if (parts.length <= 1) return aggregatePart(context, plan, keys, plan.measures);

  const names = parts.map((measures) => define("part", aggregatePart(context, plan, keys, measures)));
  const keyOutputs = keys.map(({ name }) => ({ name, sql: name }));
  const stacked = parts.map((own, index) => {
    const measures = plan.measures.map((measure) => {
      const name = dialect.name(measure.name);
      const owner = parts.findIndex((part) => part.includes(measure));
      // PostgreSQL would take two bare NULLs in a row for text.
      const blank = index === 0 && owner > 1 ? `(SELECT ${name} FROM ${names[owner]} WHERE 1 = 0)` : "NULL";
      return { name, sql: own.includes(measure) ? name : blank };
    });
    return `${selectSql({ outputs: [...keyOutputs, ...measures], clauses: [] })} FROM ${names[index]}`;
  });
  const merged = plan.measures.map((measure) => {
    const name = dialect.name(measure.name);
    return { name, sql: measure.aggregate?.startsWith("count") ? `coalesce(max(${name}), 0)` : `max(${name})` };
  });
  const from = `FROM (\n  ${stacked.join("\n  UNION ALL\n  ")}\n) AS ${context.freshName("parts")}`;
  return { outputs: [...keyOutputs, ...merged], clauses: [from, ...groupBy(keyOutputs)] };
}

function aggregatePart(context: Context, plan: Plan, keys: Key[], measures: Measure[]): Select {
  const { schema, dialect } = context;
  const [first] = measures;
  const fact = first ? factOf(plan, first, schema) : plan.table;
  const metricFilter = first && metricOf(schema, first)?.filter;
  const filters = [...plan.filters, ...(first?.filters ?? [])];
  const tests = filters.map((filter) => filterNeed(context, fact, filter));
  const keyNeeds = keys.map(({ grouping }): Need => {
    const at = locate(context.relationships, fact, grouping);
    return { path: at.path, sql: (field) => groupedSql(context, field(at), columnIn(schema, at), grouping) };
  });
  const operands = measures.map((measure) => operandsOf(context, fact, measure));
  const wanted = [...keyNeeds, ...operands.flat()];
  const isJoined = [...wanted, ...tests].some(({ path }) => path.length > 0);
  // In ORDER BY, a bare column would be mistaken for another output of the same name.
  const isShadowed = keys.some(({ name, grouping }) =>
    [...keys.map((key) => key.name), ...measures.map((measure) => dialect.name(measure.name))].some(
      (other) => other !== name && other.toLowerCase() === dialect.name(grouping.column).toLowerCase(),
    ),
  );
  let { clauses, values } = rowSource(context, fact, wanted, tests, isJoined || isShadowed);

  // A metric names its table's columns bare, so it is computed where no other table's are in sight.
  if (measures.some(({ metric }) => metric) && (isJoined || metricFilter)) {
    const alias = context.aliasOf(fact);
    const names = values.map(() => context.freshName("plan_value"));
    const list = [`${alias}.*`, ...values.map((sql, index) => `${sql} AS ${names[index]}`)];
    clauses = [`FROM (\n  SELECT ${list.join(", ")}\n  ${clauses.join("\n  ")}\n) AS ${alias}`];
    if (metricFilter) clauses.push(`WHERE ${metricFilter}`);
    values = names;
  }
  const keyOutputs = keys.map(({ name }, index) => ({ name, sql: values[index] ?? "" }));
  const measured = measures.map((measure, index) => ({
    name: dialect.name(measure.name),
    sql: measureSql(context, measure, (operands[index] ?? []).map((need) => values[wanted.indexOf(need)]).join(" * ")),
  }));
  const isGrouped = measures.length > 0 || plan.distinct;
  return { outputs: [...keyOutputs, ...measured], clauses: [...clauses, ...(isGrouped ? groupBy(keyOutputs) : [])] };
}

function groupBy(keys: Select["outputs"]): string[] {
  return keys.length > 0 ? [`GROUP BY ${[...new Set(keys.map(({ sql }) => sql))].join(", ")}`] : [];
}

function operandsOf(context: Context, fact: string, measure: Measure): Need[] {
  const { name, aggregate: kind, column, columnTable = fact, times } = measure;
  if (measure.metric !== undefined) return [];
  if (!kind) throw invalidPlan(`The measure "${name}" needs an aggregate or a metric.`);
  if (column === undefined) {
    if (kind === "count") return [];
    throw invalidPlan(`The measure "${name}" needs a column to take the ${kind} of.`);
  }
  const ignoresRepeats = ["min", "max", "count_distinct"].includes(kind);
  if (columnTable !== fact && !ignoresRepeats) {
    throw invalidPlan(`"${name}" would count rows of ${columnTable} more than once. Make that the measure's table.`);
  }
  return [{ table: columnTable, column }, ...(times ? [times] : [])].map((ref) => {
    const path = requirePath(context.relationships, fact, ref.table);
    const found = columnIn(context.schema, ref);
    if (path.some(({ toMany }) => toMany)) throw invalidPlan(`A row of ${fact} has many values of "${ref.column}".`);
    if (!isNumeric(found.type) && (times || !(ignoresRepeats || kind === "count"))) {
      throw invalidPlan(`"${ref.column}" holds ${found.type}, not numbers, so "${name}" cannot be computed.`);
    }
    return { path, sql: (field) => groupedSql(context, field(ref), found, measure) };
  });
}

function measureSql({ schema, dialect }: Context, measure: Measure, operand: string): string {
  const metric = metricOf(schema, measure);
  if (metric) return metric.expression;
  if (measure.aggregate === "avg") return dialect.average(operand);
  if (measure.aggregate === "median") return dialect.median(operand);
  return measure.aggregate === "count_distinct"
    ? `count(DISTINCT ${operand})`
    : `${measure.aggregate}(${operand || "*"})`;
}
