import type { SchemaTable } from "../../../catalog/schema.ts";
import type { Condition, Filter, Grouping, Plan } from "../../../shared/plan.ts";
import { slug } from "../../../shared/words.ts";
import { type Formula, holdsSales } from "../reading/business-figures.ts";
import { clausesOf } from "../reading/clauses.ts";
import { refOf } from "../reading/columns.ts";
import { means } from "../vocabulary/meanings.ts";
import { outputName } from "../wording/names.ts";
import { againstBudget, averagedPer, shareOfPart } from "./comparisons.ts";
import { keepEmptySubjects, rankingOf, thresholdsOf } from "./cuts.ts";
import { sharedAmong } from "./dimensions.ts";
import { addFigures, periodSuffix } from "./figure-columns.ts";
import { conditionsOf, filtersOf, type RowTest, salesTable, tableNamed, testsIn } from "./filters.ts";
import { measuresOf, Outputs } from "./formulas.ts";
import { type Outline, tablesOf } from "./outline.ts";
import { atMostOne, ensure, hasFlag, type Planning } from "./planning.ts";
import { belongingFilters, growthIn, splitByValues, splitInTime, splitsOf } from "./splits.ts";
import { type Subjects, subjectsOf } from "./subjects.ts";

/** A plan that adds rows up: totals, breakdowns, rankings, shares and comparisons. */
export function totalsPlan(planning: Planning, outline: Outline): Plan {
  const { clauses } = planning;
  const { order } = outline;
  const about = subjectsOf(planning, outline);
  const budget = againstBudget(planning, about);
  const facts = [...new Set(about.figures.flatMap(measuresOf).map(({ table }) => tableNamed(planning, table)))];
  const [root] = facts;
  ensure(root && (facts.length === 1 || budget || !order || facts.every(holdsSales)));
  const sold = clausesOf(clauses, "sell").length > 0 ? [salesTable(planning)] : [];
  const timeline = { facts, events: [...tablesOf([...outline.owners, ...outline.contexts]), ...sold] };
  averagedPer(planning, about, timeline);
  const grow = growthIn(planning);
  const periods = splitInTime(planning, about, timeline);

  const tests = rowTests(planning, about).filter(({ kind }) => !periods || kind !== "period");
  const hasPeriod = clausesOf(clauses, "period").length > 0;
  if (budget?.period && !hasPeriod) tests.push({ kind: "period", period: budget.period });
  const part = hasFlag(planning, "share") && !grow && !periods && !budget ? shareOfPart(about, tests) : undefined;
  if (part) tests.splice(tests.indexOf(part), 1);
  const versus = splitByValues(planning, about, tests, !!(periods ?? budget));
  const splits = splitsOf(planning, about, timeline);
  const { groupings } = splits;
  const comparesGroups =
    groupings.length > 0 && !hasFlag(planning, "difference") && !(hasPeriod && hasFlag(planning, "versus"));
  ensure(!hasFlag(planning, "compare") || periods || versus || budget || about.figures.length > 1 || comparesGroups);

  const isSummed = (fact: SchemaTable) =>
    about.figures
      .flatMap(measuresOf)
      .some(({ table, aggregate = "sum" }) => table === fact.sqlName && aggregate === "sum");
  const shared = (condition: Condition) => sharedAmong(planning, condition, facts, (fact) => !isSummed(fact));
  const reachable = (filter: Filter): Filter =>
    "related" in filter ? filter : "any" in filter ? { any: filter.any.map(shared) } : shared(filter);
  const grouped = groupings.map(({ table }) => tableNamed(planning, table));
  const filters = filtersOf(planning, timeline, tests, timeline.events, grouped).map(reachable);
  const isPicking = splits.inner.length > 0 && (!!order?.style || about.thresholds.length > 0);
  if (facts.length === 1) filters.push(...belongingFilters(planning, root, groupings, filters, isPicking));
  ensureOneCurrency(about.figures, facts, groupings, filters);

  const periodSides = periods?.map((time, index) => ({
    suffix: periodSuffix(planning, time, index),
    filters: conditionsOf(planning, timeline, { kind: "period", ...time }).map(shared),
  }));
  const valueSides = versus?.isDifference
    ? versus.term.values.map((value) => ({
        suffix: slug(value, "value"),
        filters: [shared({ ...refOf(versus.term), comparison: "=", values: [value] })],
      }))
    : undefined;
  const sides = periodSides ?? valueSides;
  ensure(!(budget && sides) && !(periodSides && valueSides));
  const outputs = new Outputs(planning);
  for (const grouping of groupings) grouping.name = outputs.name(grouping.name);
  const partFilters = part && filtersOf(planning, timeline, [part], [], []).map(reachable);
  const nameOf = addFigures(planning, outputs, about.figures, {
    groupings,
    sides,
    part: partFilters,
    hasBudget: !!budget,
  });
  const variance = budget?.derive(outputs, nameOf, groupings.find(({ grain }) => grain)?.grain);

  const thresholds = thresholdsOf(about, nameOf);
  ensure(thresholds.length === 0 || (groupings.length > 0 && !grow && !part));
  const over = atMostOne(clausesOf(clauses, "overBudget"));
  if (over && variance && groupings.length > 0)
    thresholds.push({ of: variance, comparison: over.comparison, value: 0 });
  // "Which customers declined" keeps those that did.
  const change =
    periods &&
    !order &&
    splits.inner.length > 0 &&
    outputs.derived.find(({ kind, hidden }) => kind === "difference" && !hidden);
  if (change && grow?.way) thresholds.push({ of: change.name, comparison: grow.way === "up" ? ">" : "<", value: 0 });

  const plan: Plan = { table: root.sqlName, measures: outputs.measures, groupings, filters };
  if (thresholds.length > 0) plan.thresholds = thresholds;
  keepEmptySubjects(planning, plan, about, outputs);
  const key = about.key && (variance && hasFlag(planning, "compare") ? variance : nameOf(about.key));
  const ranking = rankingOf(planning, outline, about, splits, key);
  if (order?.style === "all" && ranking?.direction === "desc")
    outputs.derive("rank", { kind: "rank", of: ranking.by, within: ranking.within });
  return {
    ...plan,
    ...(outputs.derived.length > 0 && { derived: outputs.derived }),
    ...(ranking && { ranking }),
    ...(about.isTally && { tally: outputs.name(outputName("count", planning.language)) }),
  };
}

/** The tests that are about single rows. */
function rowTests(planning: Planning, about: Subjects): RowTest[] {
  const tests = testsIn(planning.clauses).filter(
    (test) => !about.thresholds.some((threshold) => threshold.test === test),
  );
  const summed = about.figures.flatMap(measuresOf).filter(({ aggregate }) => aggregate === "sum");
  for (const { quantity } of about.groups.length > 0 ? clausesOf(tests, "compare") : []) {
    // "Revenue by region with revenue over 100" could test each row or each region.
    const term = quantity.name && planning.choose(quantity.name);
    const tested = term?.kind === "figure" ? term.field?.column : term?.kind === "column" ? term.column : undefined;
    ensure(!summed.some(({ column }) => column === tested?.name));
  }
  return tests;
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
