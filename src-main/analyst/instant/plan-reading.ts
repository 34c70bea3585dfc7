import { type Schema, type SchemaTable, toOnePath } from "../../catalog/schema.ts";
import { isNumeric, isTemporal, kindOf } from "../../shared/column-kind.ts";
import type { Filter as AnyFilter, Plan } from "../../shared/plan.ts";
import { isLabelName, uniqueNames, wordsOf } from "../../shared/words.ts";
import type { Condition, GroupClause, MeasureClause, Reading } from "./grammar.ts";
import type { Field } from "./terms.ts";
import { english } from "./vocabulary.ts";

type Filter = Extract<AnyFilter, { values: unknown }>;

/** The plan that a reading stands for, or nothing where it would take a guess. */
export function planReading(reading: Reading, schema: Schema): Plan | undefined {
  const table = reading.measures[0]?.table ?? (schema.tables.length === 1 ? schema.tables[0] : undefined);
  if (!table || reading.measures.some((measure) => (measure.table ?? table) !== table)) return undefined;
  const groupings = every(reading.groups, (group) => groupingFor(group, table, schema));
  const filters = every(reading.conditions, (condition) => filtersFor(condition, table, schema))?.flat();
  if (!groupings || !filters) return undefined;
  const pinned = filters.filter(({ comparison }) => comparison === "=");
  const matched = filters.filter(({ comparison }) => comparison === "=" || comparison === "<>");
  if (new Set(matched.map((filter) => `${filter.table} ${filter.column}`)).size < matched.length) return undefined;
  if (reading.conditions.filter((condition) => "period" in condition).length > 1) return undefined;

  // Where each group is one row, a bare column is simply read: nothing is added up.
  const keys = [...groupings.filter(({ grain }) => !grain), ...pinned.filter(({ values }) => values.length === 1)];
  const isRowByRow = keys.some(
    (key) =>
      key.table === table.sqlName && isUnique(table, "identity" in key ? (key.identity ?? key.column) : key.column),
  );
  if (isRowByRow && reading.measures.every(({ aggregate }) => !aggregate)) {
    const listed = reading.measures.flatMap(({ column }) =>
      column ? [{ name: column.name, table: table.sqlName, column: column.name }] : [],
    );
    if (reading.ranking && !isNumeric(reading.measures[0]?.column?.type ?? "")) return undefined;
    return finish({ table: table.sqlName, measures: [], groupings: [...groupings, ...listed], filters }, reading);
  }

  const measures = every(reading.measures, (measure) => measureFor(measure, table));
  // "Revenue by region with revenue over 100" could test each row or each region.
  const testsAMeasure =
    groupings.length > 0 && filters.some((filter) => measures?.some(({ column }) => column === filter.column));
  return measures && !testsAMeasure
    ? finish({ table: table.sqlName, measures, groupings, filters }, reading)
    : undefined;
}

function finish(plan: Plan, { ranking }: Reading): Plan {
  const outputs = [...plan.groupings, ...plan.measures];
  const names = uniqueNames(outputs.map(({ name }) => name));
  outputs.forEach((output, index) => (output.name = names[index] ?? output.name));
  const by = names.at(-1) ?? "";
  return ranking
    ? { ...plan, ranking: { by, direction: ranking.direction, limit: ranking.limit ?? 1, withTies: !ranking.limit } }
    : plan;
}

function measureFor({ aggregate, column }: MeasureClause, table: SchemaTable): Plan["measures"][number] | undefined {
  if (!column) return { name: table.name, aggregate: "count" };
  if (aggregate === "count_distinct") return { name: `distinct_${column.name}`, aggregate, column: column.name };
  const isAmount = isNumeric(column.type) && !isLabelName(column.name);
  const isOrdered = isNumeric(column.type) || isTemporal(column.type);
  if (!(aggregate === "min" || aggregate === "max" ? isOrdered : isAmount)) return undefined;
  if (!aggregate && !(hasWord(column.name, english.additive) && !hasWord(column.name, english.nonAdditive)))
    return undefined;
  const name = !aggregate || aggregate === "sum" ? column.name : `${aggregate}_${column.name}`;
  return { name, aggregate: aggregate ?? "sum", column: column.name };
}

function groupingFor(group: GroupClause, subject: SchemaTable, schema: Schema): Plan["groupings"][number] | undefined {
  if ("grain" in group) {
    const date = dateOf(subject, schema);
    return date && isTemporal(date.column.type)
      ? { name: group.grain, table: date.table.sqlName, column: date.column.name, grain: group.grain }
      : undefined;
  }
  const table = group.table.sqlName;
  if ("column" in group) return { name: group.column.name, table, column: group.column.name };
  const { columns } = group.table;
  const key = columns.find(({ unique, name }) => unique && isLabelName(name));
  const labels = columns.filter(({ name, type }) => kindOf(type) === "text" && hasWord(name, english.labels));
  const label = labels.length === 1 ? labels[0] : key;
  if (!label || !(label.unique || key)) return undefined;
  const name = group.table.name.replace(/ies$/, "y").replace(/(?<![su])s$/, "");
  return { name, table, column: label.name, identity: label.unique ? undefined : key?.name };
}

function filtersFor(condition: Condition, subject: SchemaTable, schema: Schema): Filter[] | undefined {
  if (!("period" in condition)) {
    const { table, column, comparison, values } = condition;
    return [{ table: table.sqlName, column: column.name, comparison, values }];
  }
  const date = dateOf(subject, schema);
  if (!date) return undefined;
  const { start, end } = condition.period;
  const field = { table: date.table.sqlName, column: date.column.name };
  if (isTemporal(date.column.type)) {
    return [
      { ...field, comparison: ">=", values: [{ date: start }] },
      { ...field, comparison: "<", values: [{ date: end }] },
    ];
  }
  const isWholeYear = start.endsWith("-01-01") && end.endsWith("-01-01");
  return isWholeYear ? [{ ...field, comparison: "=", values: [{ number: start.slice(0, 4) }] }] : undefined;
}

/** The one date that rows of this table are placed in time by: its own, or else that of the nearest table it joins. */
function dateOf(subject: SchemaTable, { tables, relationships }: Schema): Field | undefined {
  const datesIn = (table: SchemaTable): Field[] => {
    const dates = table.columns.filter(({ type }) => isTemporal(type));
    const years = table.columns.filter(
      ({ name, type }) => kindOf(type) === "integer" && wordsOf(name).join() === "year",
    );
    return (dates.length > 0 ? dates : years).map((column) => ({ table, column }));
  };
  // "Customers in 2024" could mean those who joined then or those who ordered then.
  const hasDatedEvents = tables.some(
    (table) => toOnePath(relationships, table.sqlName, subject.sqlName)?.length && datesIn(table).length > 0,
  );
  if (hasDatedEvents) return undefined;
  const byDistance = Map.groupBy(
    tables.flatMap(datesIn),
    ({ table }) => toOnePath(relationships, subject.sqlName, table.sqlName)?.length ?? Infinity,
  );
  byDistance.delete(Infinity);
  const nearest = byDistance.get(Math.min(...byDistance.keys()));
  return nearest?.length === 1 ? nearest[0] : undefined;
}

function isUnique(table: SchemaTable, columnName: string): boolean {
  return table.columns.some(({ name, unique }) => name === columnName && unique);
}

function hasWord(name: string, list: string): boolean {
  const listed = list.split(" ");
  return wordsOf(name).some((word) => listed.includes(word));
}

function every<A, B>(items: A[], convert: (item: A) => B | undefined): B[] | undefined {
  const converted = items.map(convert);
  return converted.includes(undefined) ? undefined : (converted as B[]);
}
