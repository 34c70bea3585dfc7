import type { SchemaTable } from "../../../catalog/schema.ts";
import { joinPath } from "../../../query/plan/join-path.ts";
import { isNumeric, kindOf } from "../../../shared/column-kind.ts";
import { type Condition, conditionsIn, type Filter, type Literal } from "../../../shared/plan.ts";
import { type Clause, type ClauseOf, clausesOf, type Test } from "../reading/clauses.ts";
import { type Field, refOf } from "../reading/columns.ts";
import { atMostOne, ensure, isRelated, type Planning, reaches } from "./planning.ts";
import { periodConditions, type Timeline } from "./time.ts";

export type RowTest = Test | ClauseOf<"any">;

export const testsIn = (clauses: Clause[]): RowTest[] =>
  clausesOf(clauses, "value", "compare", "missing", "period", "any");

export function tableNamed({ schema }: Planning, sqlName: string): SchemaTable {
  const table = schema.tables.find((candidate) => candidate.sqlName === sqlName);
  ensure(table);
  return table;
}

/** The table whose rows are sales, which "bought" and "sold" refer to. */
export function salesTable(planning: Planning): SchemaTable {
  const { table } = planning.choose(planning.revenue);
  ensure(table);
  return table;
}

export function conditionsOf(planning: Planning, timeline: Timeline, test: Test): Condition[] {
  if (test.kind === "period") return periodConditions(planning, timeline, test);
  const name = test.kind === "compare" ? test.quantity.name : test.name;
  ensure(name);
  const term = planning.choose(name);
  const field = term.kind === "figure" ? term.field : "column" in term ? term : undefined;
  ensure(field, "unplaced", [name]);
  const ref = refOf(field);
  if (test.kind === "missing") return [{ ...ref, missing: test.isMissing }];
  if (test.kind === "value") {
    ensure(term.kind === "value");
    return [{ ...ref, comparison: test.isNegated ? "<>" : "=", values: [...new Set(term.values)] }];
  }
  const { aggregate } = test.quantity;
  ensure(
    !aggregate || aggregate === "count" || (aggregate === "sum" && field.column.name.toLowerCase().includes("tot")),
  );
  const lower = {
    ...ref,
    comparison: test.comparison,
    values: test.values.map((value) => literalFor(field, test, value)),
  };
  return test.upTo ? [lower, { ...ref, comparison: "<=", values: [literalFor(field, test, test.upTo)] }] : [lower];
}

function literalFor({ column }: Field, { comparison }: ClauseOf<"compare">, value: Literal): Literal {
  if (typeof value !== "object" || isNumeric(column.type)) return value;
  const isStoredText = "number" in value && kindOf(column.type) === "text" && column.values?.includes(value.number);
  ensure(isStoredText && (comparison === "=" || comparison === "<>"));
  return value.number;
}

/**
 * The tests as filters on the timeline's facts. `related` are tables that the question mentions: where no test or
 * grouping already goes through one, the rows must at least have a row in it.
 */
export function filtersOf(
  planning: Planning,
  timeline: Timeline,
  tests: RowTest[],
  related: SchemaTable[],
  grouped: SchemaTable[],
): Filter[] {
  const [root] = timeline.facts;
  ensure(root);
  const none = atMostOne(clausesOf(planning.clauses, "none"));
  const absent = none && (none.name ? planning.choose(none.name).table : salesTable(planning));
  const filters: Filter[] = [];
  const ofAbsent: Condition[] = [];
  for (const test of tests) {
    const followsNone = !!none && planning.clauses.indexOf(test) > planning.clauses.indexOf(none);
    const line = followsNone && absent ? { facts: [absent], events: [] } : timeline;
    if (test.kind === "any") {
      const options = test.tests.map((option) => conditionsOf(planning, line, option));
      ensure(!followsNone && options.every(({ length }) => length === 1));
      filters.push({ any: options.flat() });
      continue;
    }
    for (const condition of conditionsOf(planning, line, test)) {
      const table = tableNamed(planning, condition.table);
      const isOwn = timeline.facts.some((fact) => reaches(planning, fact, table));
      ensure(isOwn || (joinPath(planning.schema.relationships, root.sqlName, table.sqlName)?.length ?? 0) <= 3);
      // A common word that happens to be a value in a distant table was probably not meant as one.
      const isAsStored =
        !("values" in condition) ||
        test.kind !== "value" ||
        test.name.text !== test.name.text.toLowerCase() ||
        condition.values.includes(test.name.text);
      ensure(isOwn || isAsStored || timeline.events.length > 0);
      // Across many rows, "not red" and "red and blue" each have two readings.
      ensure(isOwn || test.kind !== "value" || (!test.isNegated && test.joiner !== "and"));
      if (followsNone && !isOwn) ofAbsent.push(condition);
      else filters.push(condition);
      ensure(!followsNone || !isOwn || !absent || !reaches(planning, absent, table) || test.kind === "value");
    }
  }
  ensureConsistent(filters, tests);

  if (absent) {
    ensure(absent !== root && timeline.facts.length === 1 && isRelated(planning, root, absent));
    ensure(ofAbsent.every(({ table }) => reaches(planning, absent, tableNamed(planning, table))));
    filters.push({ related: absent.sqlName, exists: false, ...(ofAbsent.length > 0 && { where: ofAbsent }) });
  }
  const ends = [
    ...conditionsIn(filters).map(({ table }) => table),
    ...grouped.map(({ sqlName }) => sqlName),
    ...(absent ? [absent.sqlName] : []),
  ];
  const pathTo = (table: string) => joinPath(planning.schema.relationships, root.sqlName, table) ?? [];
  const isPassed = (table: SchemaTable, others: string[]) =>
    others.some((end) => pathTo(end).some(({ to }) => to.table === table.sqlName));
  for (const table of new Set(related)) {
    if (
      timeline.facts.includes(table) ||
      isPassed(table, [...ends, ...related.filter((other) => other !== table).map(({ sqlName }) => sqlName)])
    )
      continue;
    ensure(timeline.facts.length === 1 && isRelated(planning, root, table), "unjoined");
    ensure(!absent && pathTo(table.sqlName).length <= 2);
    // Another way to the tested table would say something else than the way through this one.
    ensure(
      reaches(planning, root, table) ||
        ends.every(
          (end) =>
            end === root.sqlName ||
            isPassed(tableNamed(planning, end), [table.sqlName]) ||
            !reaches(planning, table, tableNamed(planning, end)),
        ),
    );
    const isAlwaysThere = pathTo(table.sqlName).every(
      ({ from, toMany }) =>
        !toMany &&
        tableNamed(planning, from.table).columns.some(({ name, nulls }) => name === from.column && nulls === 0),
    );
    if (!isAlwaysThere) filters.push({ related: table.sqlName, exists: true });
  }
  return filters;
}

/** Two tests that no row can pass were probably meant for different rows, and "and" beside "or" binds either way. */
function ensureConsistent(filters: Filter[], tests: RowTest[]): void {
  const plain = filters.filter((filter) => "column" in filter);
  for (const same of Map.groupBy(plain, ({ table, column }) => `${table} ${column}`).values()) {
    const bound = (sign: string) =>
      same
        .flatMap((each) =>
          "values" in each && each.comparison.startsWith(sign) && each.comparison !== "<>" ? each.values : [],
        )
        .map((value) => Number(typeof value === "object" && "number" in value ? value.number : value));
    const [[lower, otherLower], [upper, otherUpper]] = [bound(">"), bound("<")];
    const isRange =
      lower !== undefined &&
      upper !== undefined &&
      lower <= upper &&
      otherLower === undefined &&
      otherUpper === undefined &&
      same.length === 2;
    ensure(same.length === 1 || isRange || same.every((each) => "values" in each && each.comparison === "<>"));
  }
  const mixed = filters.filter((filter) => "any" in filter && new Set(filter.any.map(({ column }) => column)).size > 1);
  ensure(mixed.length === 0 || tests.length === 1);
  const comparesWithAverage = plain.some(
    (each) => "values" in each && each.values.some((value) => typeof value === "object" && "aggregate" in value),
  );
  ensure(!comparesWithAverage || tests.length === 1);
}
