import type { SchemaTable } from "../../../catalog/schema.ts";
import { resolvePeriod } from "../../../shared/calendar.ts";
import { columnIn } from "../../../query/plan/context.ts";
import { joinPath } from "../../../query/plan/join-path.ts";
import {
  Comparison,
  conditionsIn,
  type Filter,
  type Grouping,
  type Plan,
  type Threshold,
} from "../../../shared/plan.ts";
import { slug } from "../../../shared/words.ts";
import { type Formula, holdsSales } from "../reading/business-figures.ts";
import { clausesOf, type Time } from "../reading/clauses.ts";
import { isIdentifier, refOf } from "../reading/columns.ts";
import type { Term } from "../reading/terms.ts";
import { means } from "../vocabulary/meanings.ts";
import { outputName } from "../wording/names.ts";
import { againstBudget, averagedPer, shareOfPart } from "./comparisons.ts";
import { comparedPeriods, lengthOf } from "./compared-periods.ts";
import { groupingsOf, sharedAmong } from "./dimensions.ts";
import { conditionsOf, filtersOf, salesTable, tableNamed, testsIn } from "./filters.ts";
import { definitionOf, measuresOf, Outputs } from "./formulas.ts";
import { type Named, type Outline, tablesOf } from "./outline.ts";
import { atMostOne, ensure, hasFlag, hasUnused, type Planning, reaches } from "./planning.ts";
import { type Subjects, subjectsOf } from "./subjects.ts";
import { calendarOf } from "./time.ts";

const defaultTopCount = 10;

/** A plan that adds rows up: totals, breakdowns, rankings, shares and comparisons. */
export function totalsPlan(planning: Planning, outline: Outline): Plan {
  const { clauses } = planning;
  const about = subjectsOf(planning, outline);
  const budget = againstBudget(planning, about);
  const sold = clausesOf(clauses, "sell").length > 0 ? [salesTable(planning)] : [];
  const related = [...tablesOf([...outline.owners, ...outline.contexts]), ...sold];
  const facts = [...new Set(about.figures.flatMap(measuresOf).map(({ table }) => tableNamed(planning, table)))];
  const [root] = facts;
  ensure(root);
  ensure(facts.length === 1 || budget || !outline.order || facts.every(holdsSales));
  const timeline = { facts, events: related };
  averagedPer(planning, about, timeline);
  const isSummed = (fact: SchemaTable) =>
    about.figures
      .flatMap(measuresOf)
      .some(({ table, aggregate }) => table === fact.sqlName && (aggregate ?? "sum") === "sum");
  const isOnlyCounted = (fact: SchemaTable) =>
    about.figures
      .flatMap(measuresOf)
      .every(({ table, aggregate }) => table !== fact.sqlName || aggregate?.startsWith("count"));
  const reachable = (filter: Filter): Filter => {
    if ("related" in filter) return filter;
    const shared = <T extends Extract<Filter, { column: string }>>(each: T) =>
      sharedAmong(planning, each, facts, (fact) => !isSummed(fact));
    return "any" in filter ? { any: filter.any.map(shared) } : shared(filter);
  };

  const grow = clausesOf(clauses, "grow").length > 0 ? growthIn(planning) : undefined;
  const timeOf = () =>
    [...about.subjects, ...about.groups].map(({ term }) => term).find((term) => term.kind === "time");
  const periods = comparedPeriods(planning, timeline, timeOf()?.grain);
  if (periods) alignTime(planning, about, periods[0]);
  else if (
    !timeOf() &&
    (grow || hasFlag(planning, "trend", "running")) &&
    !about.groups.some(({ term }) => term.kind === "column" && means(term.column, "year", "date"))
  ) {
    const isRunningOnly = !grow && !hasFlag(planning, "trend") && clausesOf(clauses, "period").length > 0;
    const grain = grow?.grain ?? (grow && !hasFlag(planning, "trend") ? "year" : "month");
    const term: Term = { kind: "time", grain, cost: 0 };
    if (!isRunningOnly)
      about.groups.unshift({ term, name: { start: 0, end: 0, text: "", terms: [term] }, how: "every" });
  }
  let tests = testsIn(clauses).filter(
    (test) => !about.thresholds.some((threshold) => threshold.test === test) && !(periods && test.kind === "period"),
  );
  if (budget && !periods && !tests.some(({ kind }) => kind === "period") && budget.period)
    tests.push({ kind: "period", period: budget.period });
  for (const test of clausesOf(tests, "compare")) {
    // "Revenue by region with revenue over 100" could test each row or each region.
    const term = test.quantity.name && planning.choose(test.quantity.name);
    const column = term?.kind === "figure" ? term.field?.column : term?.kind === "column" ? term.column : undefined;
    ensure(
      about.groups.length === 0 ||
        !about.figures
          .flatMap(measuresOf)
          .some((measure) => measure.column === column?.name && measure.aggregate === "sum"),
    );
  }
  const part = hasFlag(planning, "share") && !grow && !periods && !budget ? shareOfPart(about, tests) : undefined;
  tests = tests.filter((test) => test !== part);
  const versus = clausesOf(tests, "value").find(
    ({ joiner, name, isNegated }) =>
      !isNegated &&
      (joiner === "vs" ||
        (!periods &&
          !budget &&
          hasFlag(planning, "compare") &&
          name.terms.some((term) => term.kind === "value" && term.values.length > 1))),
  );
  const sides = versus && planning.choose(versus.name);
  const isDifference = sides?.kind === "value" && sides.values.length === 2 && hasFlag(planning, "difference");
  if (
    versus &&
    sides?.kind === "value" &&
    !isDifference &&
    ![...about.subjects, ...about.groups].some(({ term }) => term.kind === "column" && term.column === sides.column)
  ) {
    about.groups.push({ name: versus.name, term: { ...sides, kind: "column" }, how: "by" });
  }
  ensure(
    !hasFlag(planning, "compare") ||
      periods ||
      versus ||
      budget ||
      about.figures.length > 1 ||
      (about.groups.length + about.subjects.length > 0 &&
        !hasFlag(planning, "difference") &&
        !tests.some(
          ({ kind }) => kind === "period" && clausesOf(clauses, "flag").some(({ flag }) => flag === "versus"),
        )),
  );

  const outputs = new Outputs(planning);
  const place = (named: Named[]) =>
    named
      .flatMap((each) => groupingsOf(planning, timeline, each))
      .map((grouping) => sharedAmong(planning, grouping, facts, isOnlyCounted));
  const [outer, inner] = [place(about.groups), place(about.subjects)];
  const groupings = [
    ...new Map(
      [...outer, ...inner].map((each) => [`${each.table} ${each.column} ${each.grain} ${each.part}`, each]),
    ).values(),
  ];
  // Counting things by what tells them apart gives 1 every time, so something else was meant.
  const countsItself = about.figures
    .flatMap(measuresOf)
    .some(
      ({ table, column, aggregate, grain }) =>
        aggregate?.startsWith("count") &&
        !grain &&
        groupings.some(
          (each) =>
            each.table === table &&
            !each.grain &&
            !each.part &&
            (column ? each.column === column : isRowKey(planning, each)),
        ),
    );
  ensure(!countsItself);
  for (const grouping of groupings) grouping.name = outputs.name(grouping.name);
  const filters = filtersOf(
    planning,
    timeline,
    tests,
    related,
    groupings.map(({ table }) => tableNamed(planning, table)),
  ).map(reachable);
  for (const { table, identity, column } of groupings) {
    // Rows that belong to none of the things asked about are not one more of them.
    const path = joinPath(planning.schema.relationships, root.sqlName, table) ?? [];
    const mayLack = path.some(
      ({ from, toMany }) =>
        toMany ??
        (inner.length > 0 &&
          (outline.order?.style ?? about.thresholds[0]) &&
          columnIn(planning.schema, from).nulls > 0),
    );
    const key = path.at(-1)?.to.column ?? identity ?? column;
    if (mayLack && facts.length === 1 && !conditionsIn(filters).some((each) => each.table === table))
      filters.push({ table, column: key, missing: false });
  }
  ensureOneCurrency(about.figures, facts, groupings, filters);

  const variants =
    periods?.map((time, index) => ({
      suffix: periodSuffix(planning, time, index),
      filters: conditionsOf(planning, timeline, { kind: "period", ...time }).map(reachable),
    })) ??
    (isDifference
      ? sides.values.map((value) => ({
          suffix: slug(value, "value"),
          filters: [reachable({ ...refOf(sides), comparison: "=", values: [value] })],
        }))
      : undefined);
  const names = new Map<string, string>();
  const prefixOf = (name: string) => (about.figures.length > 1 ? name : undefined);
  const time = groupings.find(({ grain, part: datePart }) => grain ?? datePart);
  for (const figure of about.figures) {
    let name: string;
    if (variants) {
      const [of = "", to] = variants.map((variant) => outputs.figure(figure, variant));
      outputs.derive("difference", { kind: "difference", of, to }, prefixOf(of));
      const growth = outputs.derive("growth", { kind: "percent_difference", of, to }, prefixOf(of));
      name = grow ? growth : of;
    } else if (part) {
      const partFilters = filtersOf(planning, timeline, [part], [], []).map(reachable);
      const [of, to] = [
        outputs.figure(figure, { filters: partFilters }),
        outputs.figure(figure, { suffix: outputName("overall", planning.language) }),
      ];
      name = outputs.derive("share", { kind: "percent", of, to }, prefixOf(of));
    } else {
      const of = (name = outputs.figure(figure));
      const yearOnYear = grow?.grain === "year" && time?.grain !== "year" ? { yearOnYear: true } : {};
      if (grow) outputs.derive("change", { kind: "change", of, ...yearOnYear }, prefixOf(of));
      if (grow) name = outputs.derive("growth", { kind: "growth", of, ...yearOnYear }, prefixOf(of));
      const within = time && groupings.length > 1 ? { within: [time.name] } : {};
      if (hasFlag(planning, "share") && !grow && !budget)
        outputs.derive("share", { kind: "share", of, ...within }, prefixOf(of));
      if (hasFlag(planning, "running") && time && !budget)
        outputs.derive("running", { kind: "running_total", of }, prefixOf(of));
    }
    names.set(definitionOf(figure), name);
  }
  const nameOf = (figure: Formula) => names.get(definitionOf(figure)) ?? "";
  ensure(!(budget && variants));
  const variance = budget?.derive(outputs, nameOf, time?.grain);
  if (about.figures.length === 2 && hasFlag(planning, "difference") && !variants && !budget) {
    const [of = "", to] = about.figures.map(nameOf);
    outputs.derive("difference", { kind: "difference", of, to });
  }

  const thresholds = about.thresholds.flatMap(({ test, formula }): Threshold[] => {
    const [value] = test.values;
    const comparison = Comparison.safeParse(test.comparison).data;
    const isNumber = (literal: unknown): literal is { number: string } =>
      typeof literal === "object" && literal !== null && "number" in literal;
    ensure(comparison && isNumber(value) && test.values.length === 1 && !grow && !part);
    const of = nameOf(formula);
    return [
      { of, comparison, value },
      ...(isNumber(test.upTo) ? [{ of, comparison: "<=" as const, value: test.upTo }] : []),
    ];
  });
  const over = atMostOne(clausesOf(clauses, "overBudget"));
  if (over && variance) thresholds.push({ of: variance, comparison: over.comparison, value: 0 });
  const picksMovers = grow?.way && !outline.order && about.subjects.length > 0 && periods;
  if (picksMovers)
    thresholds.push({ of: outputs.derived[0]?.name ?? "", comparison: grow.way === "up" ? ">" : "<", value: 0 });

  const plan: Plan = { table: root.sqlName, measures: outputs.measures, groupings, filters };
  if (thresholds.length > 0) plan.thresholds = groupings.length > 0 ? thresholds : undefined;
  ensure(about.thresholds.length === 0 || groupings.length > 0);
  keepEmptySubjects(planning, plan, about, outputs);
  const ranking = rankingOf(planning, outline, about, {
    outer,
    inner,
    key: about.key && (budget && variance && hasFlag(planning, "compare") ? variance : nameOf(about.key)),
    grow,
  });
  if (outline.order?.style === "all" && ranking?.direction === "desc")
    outputs.derive("rank", { kind: "rank", of: ranking.by, ...(ranking.within && { within: ranking.within }) });
  return {
    ...plan,
    ...(outputs.derived.length > 0 && { derived: outputs.derived }),
    ...(ranking && { ranking }),
    ...(about.isTally && { tally: outputs.name(outputName("count", planning.language)) }),
  };
}

function isRowKey({ schema }: Planning, grouping: Grouping): boolean {
  const column = columnIn(schema, grouping);
  return column.unique && (isIdentifier(column) || means(column, "title"));
}

function growthIn({ clauses }: Planning) {
  const all = clausesOf(clauses, "grow");
  return { way: all.find(({ way }) => way)?.way, grain: all.find(({ grain }) => grain)?.grain };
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
        (part === "weekday" || length.grain === "year" || growthIn(planning).grain === "year"),
    );
    return [{ ...named, term: { kind: "time", part, cost: 0 } }];
  };
  [about.groups, about.subjects] = [about.groups.flatMap(align), about.subjects.flatMap(align)];
}

function periodSuffix(planning: Planning, { period }: Time, index: number): string {
  if ("unit" in period) return outputName(index === 0 ? "later" : "earlier", planning.language);
  const { start = "" } = resolvePeriod(period, calendarOf(planning));
  const grain = lengthOf(planning, period)?.grain;
  return start.slice(0, grain === "year" ? 4 : grain === "day" || grain === "week" ? 10 : 7).replaceAll("-", "_");
}

/** Amounts in several currencies do not add up. */
function ensureOneCurrency(figures: Formula[], facts: SchemaTable[], groupings: Grouping[], filters: Filter[]): void {
  for (const table of facts) {
    const currency = table.columns.find((column) => means(column, "currency") && column.distinct > 1 && column.values);
    const isMoney = figures
      .flatMap(measuresOf)
      .some(
        ({ table: own, aggregate, column = "", times }) =>
          own === table.sqlName &&
          !aggregate?.startsWith("count") &&
          (times ?? means({ name: column }, "revenue", "amount", "total", "price", "cost", "expense", "profit")),
      );
    const isSettled =
      groupings.some(({ column }) => column === currency?.name) ||
      filters.some(
        (filter) =>
          "values" in filter &&
          filter.column === currency?.name &&
          filter.comparison === "=" &&
          filter.values.length === 1,
      );
    ensure(!currency || !isMoney || isSettled, "currencies", [], currency && [currency.name]);
  }
}

/** "Customers with fewer than 2 orders" include those with none, who are in no row of orders. */
function keepEmptySubjects(planning: Planning, plan: Plan, about: Subjects, outputs: Outputs): void {
  const passesZero = ({ of, comparison, value }: Threshold) => {
    const bound = Number(typeof value === "number" ? value : value.number);
    const isCount = plan.measures.some(({ name, aggregate }) => name === of && aggregate?.startsWith("count"));
    return (
      isCount &&
      { "<": bound > 0, "<=": bound >= 0, "=": bound === 0, "<>": bound !== 0, ">": false, ">=": false }[comparison]
    );
  };
  const [table, other] = tablesOf([...about.subjects, ...about.groups]);
  if (
    !plan.thresholds?.every(passesZero) ||
    !table ||
    other ||
    table.sqlName === plan.table ||
    plan.groupings.some((each) => each.table !== table.sqlName)
  )
    return;
  const isOwn = (filter: Filter) => "column" in filter && reaches(planning, table, tableNamed(planning, filter.table));
  const moved = plan.filters.filter((filter) => !isOwn(filter));
  if (moved.length > 0) for (const measure of plan.measures) measure.filters = [...(measure.filters ?? []), ...moved];
  plan.filters = plan.filters.filter(isOwn);
  outputs.figure({ name: table.name, measure: { table: table.sqlName, aggregate: "count" } }, {}, true);
}

function rankingOf(
  planning: Planning,
  { order }: Outline,
  about: Subjects,
  { outer, inner, key, grow }: { outer: Grouping[]; inner: Grouping[]; key?: string; grow?: { way?: string } },
): Plan["ranking"] {
  if (!order) return undefined;
  const groupings = [...outer, ...inner];
  ensure(groupings.length > 0);
  const term = order.by?.name && planning.choose(order.by.name);
  const label = groupings.find(({ table, column, grain }) =>
    term?.kind === "time"
      ? grain === term.grain
      : table === term?.table.sqlName && (term.kind !== "column" || column === term.column.name),
  );
  const isAlphabetical =
    !order.style && !order.by && clausesOf(planning.clauses, "sort").some(({ isAlphabetical: says }) => says);
  const by = isAlphabetical ? groupings[0]?.name : (key ?? label?.name);
  ensure(by);
  const isCounted =
    about.key && measuresOf(about.key).every(({ aggregate }) => aggregate !== "sum" && aggregate !== undefined);
  const asked = order.direction ?? (key && !isCounted ? "desc" : "asc");
  const direction = grow?.way === "down" && order.style ? (asked === "desc" ? "asc" : "desc") : asked;
  // The fewest may be none at all, or the fewest among those that have any.
  ensure(
    !order.style ||
      direction === "desc" ||
      !isCounted ||
      !about.key ||
      !inner.some(({ table }) => hasUnused(planning.schema, table)),
  );
  const isCut = order.limit !== undefined || (!!order.style && order.style !== "all");
  // "Monthly sales of the top 5 products" are five over all, and not five in each month.
  ensure(!isCut || inner.length === 0 || !about.groups.some(({ how }) => how === "every"));
  ensure(
    !isCut ||
      inner.length === 0 ||
      about.groups.length === 0 ||
      order.by ||
      planning.clauses.every(
        (clause) =>
          clause.kind !== "field" ||
          !about.figures.length ||
          clause.role !== "head" ||
          about.subjects.some(({ name }) => name.start === clause.name.start),
      ),
  );
  const within = order.style && inner.length > 0 && outer.length > 0 ? { within: outer.map(({ name }) => name) } : {};
  const isSeveral =
    about.subjects.some(({ name }) => name.isPlural) &&
    (order.style === "top" ||
      (!isCounted && !planning.clauses.some((clause) => clause.kind === "field" && clause.role === "owner")));
  const limit = order.limit ?? (isSeveral ? defaultTopCount : undefined);
  return { by, direction, ...(isCut && (limit ? { limit } : { limit: 1, withTies: true })), ...within };
}
