import type { SchemaTable } from "../../../catalog/schema.ts";
import { columnIn } from "../../../query/plan/context.ts";
import { joinPath } from "../../../query/plan/join-path.ts";
import { conditionsIn, type Filter, type Grouping } from "../../../shared/plan.ts";
import { clausesOf, type Time } from "../reading/clauses.ts";
import { isIdentifier } from "../reading/columns.ts";
import type { Term } from "../reading/terms.ts";
import { means } from "../vocabulary/meanings.ts";
import { comparedPeriods, lengthOf } from "./compared-periods.ts";
import { groupingsOf, sharedAmong } from "./dimensions.ts";
import type { RowTest } from "./filters.ts";
import { measuresOf } from "./formulas.ts";
import type { Named } from "./outline.ts";
import { ensure, hasFlag, type Planning } from "./planning.ts";
import type { Subjects } from "./subjects.ts";
import type { Timeline } from "./time.ts";

/** What the question says of growth, if anything: which way, and on what earlier period. */
export function growthIn({ clauses }: Planning) {
  const all = clausesOf(clauses, "grow");
  return all.length > 0
    ? { way: all.find(({ way }) => way)?.way, grain: all.find(({ grain }) => grain)?.grain }
    : undefined;
}

/** Gives the two periods that are compared. Where there are none, a trend or growth gets the time that it runs over. */
export function splitInTime(planning: Planning, about: Subjects, timeline: Timeline): [Time, Time] | undefined {
  const grow = growthIn(planning);
  const time = [...about.subjects, ...about.groups].map(({ term }) => term).find((term) => term.kind === "time");
  const periods = comparedPeriods(planning, timeline, time?.grain);
  if (periods) {
    alignTime(planning, about, periods[0]);
    return periods;
  }
  const isByDate = about.groups.some(({ term }) => term.kind === "column" && means(term.column, "year", "date"));
  const isTrend = hasFlag(planning, "trend");
  // "Cumulative revenue in 2024" is simply its total.
  const isRunning = hasFlag(planning, "running") && clausesOf(planning.clauses, "period").length === 0;
  if (time || isByDate || !(grow || isTrend || isRunning)) return undefined;
  const term: Term = { kind: "time", grain: grow?.grain ?? (grow && !isTrend ? "year" : "month"), cost: 0 };
  about.groups.unshift({ term, name: { start: 0, end: 0, text: "", terms: [term] }, how: "every" });
  return undefined;
}

/** Two years side by side are matched month to month, by the month's place in its year. */
function alignTime(planning: Planning, about: Subjects, { period }: Time): void {
  const length = lengthOf(planning, period);
  const align = <T extends Named>(named: T): T[] => {
    if (named.term.kind !== "time" || !named.term.grain) return [named];
    const { grain } = named.term;
    if (grain === length?.grain && length.count === 1) return [];
    const part =
      grain === "day" && length?.grain === "week"
        ? "weekday"
        : grain === "month" || grain === "quarter"
          ? (`${grain}_of_year` as const)
          : undefined;
    ensure(
      part &&
        length?.count === 1 &&
        (part === "weekday" || length.grain === "year" || growthIn(planning)?.grain === "year"),
    );
    return [{ ...named, term: { kind: "time", part, cost: 0 } }];
  };
  [about.groups, about.subjects] = [about.groups.flatMap(align), about.subjects.flatMap(align)];
}

/** The values that are set against each other. Each gets a row, unless it is their difference that is asked for. */
export function splitByValues(planning: Planning, about: Subjects, tests: RowTest[], comparesOtherwise: boolean) {
  const isCompared = !comparesOtherwise && hasFlag(planning, "compare");
  const test = clausesOf(tests, "value").find(
    ({ joiner, name, isNegated }) =>
      !isNegated &&
      (joiner === "vs" || (isCompared && name.terms.some((term) => term.kind === "value" && term.values.length > 1))),
  );
  const term = test && planning.choose(test.name);
  if (!test || term?.kind !== "value") return undefined;
  const isDifference = term.values.length === 2 && hasFlag(planning, "difference");
  const isShown = [...about.subjects, ...about.groups].some(
    (named) => named.term.kind === "column" && named.term.column === term.column,
  );
  if (!isDifference && !isShown) about.groups.push({ name: test.name, term: { ...term, kind: "column" }, how: "by" });
  return { term, isDifference };
}

export interface Splits {
  /** The subjects' columns, those of the groups around them, and both without repeats. */
  inner: Grouping[];
  outer: Grouping[];
  groupings: Grouping[];
}

export function splitsOf(planning: Planning, about: Subjects, timeline: Timeline): Splits {
  const measures = about.figures.flatMap(measuresOf);
  const isOnlyCounted = (fact: SchemaTable) =>
    measures.every(({ table, aggregate }) => table !== fact.sqlName || aggregate?.startsWith("count"));
  const place = (named: Named[]) =>
    named
      .flatMap((each) => groupingsOf(planning, timeline, each))
      .map((grouping) => sharedAmong(planning, grouping, timeline.facts, isOnlyCounted));
  const [outer, inner] = [place(about.groups), place(about.subjects)];
  const groupings = [
    ...new Map(
      [...outer, ...inner].map((each) => [`${each.table} ${each.column} ${each.grain} ${each.part}`, each]),
    ).values(),
  ];
  // Counting things by what tells them apart gives 1 every time, so something else was meant.
  for (const { table, column, aggregate } of measures.filter(({ grain }) => !grain)) {
    const own = groupings.filter((each) => each.table === table && !each.grain && !each.part);
    ensure(
      !aggregate?.startsWith("count") ||
        !own.some((each) => (column ? each.column === column : isRowKey(planning, each))),
    );
  }
  return { inner, outer, groupings };
}

function isRowKey({ schema }: Planning, grouping: Grouping): boolean {
  const column = columnIn(schema, grouping);
  return column.unique && (isIdentifier(column) || means(column, "title", "name"));
}

/** Rows that belong to none of the things asked about are not one more of them. */
export function belongingFilters(
  { schema }: Planning,
  root: SchemaTable,
  groupings: Grouping[],
  filters: Filter[],
  isPicking: boolean,
): Filter[] {
  const tested = new Set(conditionsIn(filters).map(({ table }) => table));
  return [...new Set(groupings.map(({ table }) => table))].flatMap((table) => {
    const path = joinPath(schema.relationships, root.sqlName, table) ?? [];
    const mayLack = path.some(({ from, toMany }) => toMany ?? (isPicking && columnIn(schema, from).nulls > 0));
    const key = path.at(-1)?.to;
    return key && mayLack && !tested.has(table) ? [{ ...key, missing: false }] : [];
  });
}
