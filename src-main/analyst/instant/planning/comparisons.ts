import { addGrains, startOf } from "../../../shared/calendar.ts";
import type { Grain, Period } from "../../../shared/plan.ts";
import { businessFigures, type Formula } from "../reading/business-figures.ts";
import { clausesOf } from "../reading/clauses.ts";
import { refOf } from "../reading/columns.ts";
import { means } from "../vocabulary/meanings.ts";
import { outputName } from "../wording/names.ts";
import { identityOf } from "./dimensions.ts";
import { type RowTest, tableNamed } from "./filters.ts";
import { definitionOf, formulaOf, isRevenue, measuresOf, type Outputs } from "./formulas.ts";
import { isEntity } from "./outline.ts";
import { ensure, hasFlag, type Planning, reaches } from "./planning.ts";
import type { Subjects } from "./subjects.ts";
import { coverageOf, datesOf, timeGroupings, type Timeline } from "./time.ts";

/** Sets a figure against a budget, if the question does. With no figure named, it is the actual revenue. */
export function againstBudget(planning: Planning, about: Subjects) {
  const { schema, clauses, today } = planning;
  const budgets = businessFigures(schema, "budget").map(({ formula }) => definitionOf(formula));
  const budget = about.figures.find((figure) => budgets.includes(definitionOf(figure)));
  const isCompared = hasFlag(planning, "compare") || clausesOf(clauses, "overBudget").length > 0;
  if (!budget || (about.figures.length === 1 && !isCompared)) return undefined;
  if (about.figures.length === 1 && clausesOf(clauses, "period").length > 1) return undefined;
  if (about.figures.length === 1)
    about.figures.unshift(formulaOf(planning, { name: planning.actual }, () => tableNamed(planning, "")));
  const [actual, other] = about.figures.filter((figure) => figure !== budget);
  if (!actual || other || (!isCompared && measuresOf(actual).some(({ aggregate = "sum" }) => aggregate !== "sum")))
    return undefined;
  about.figures = [actual, budget];

  // Totals over different spans of time say nothing, so with no period given, the budget's own is used.
  const table = tableNamed(planning, measuresOf(budget)[0]?.table ?? "");
  const [date] = measuresOf(actual).some((measure) => measure.table !== table.sqlName) ? datesOf(planning, table) : [];
  const covered = date && coverageOf(date);
  const isOverTime = about.groups.some(({ term }) => term.kind === "time");
  const period: Period | undefined =
    covered && !isOverTime && covered.first <= today && today <= covered.last
      ? { unit: "year", offset: 0, toDate: true, fiscal: true }
      : covered && { start: covered.first, end: addGrains(startOf(covered.last, "month"), "month", 1) };
  return {
    period,
    /** Adds the variance, and its year to date where there are months to run over. Gives the variance's name. */
    derive(outputs: Outputs, nameOf: (figure: Formula) => string, grain: Grain | undefined): string {
      const [of, to] = [nameOf(actual), nameOf(budget)];
      const variance = outputs.derive("variance", { kind: "difference", of, to });
      outputs.derive("variancePercent", { kind: "percent_difference", of, to });
      if (hasFlag(planning, "share")) outputs.derive("attained", { kind: "percent", of, to });
      if (grain && grain !== "year")
        for (const name of [of, to, variance]) outputs.derive("ytd", { kind: "year_to_date", of: name }, name);
      return variance;
    },
  };
}

/** "Average monthly revenue" and "average orders per customer" divide a total by a count, and have no groups. */
export function averagedPer(planning: Planning, about: Subjects, timeline: Timeline): void {
  const averages = clausesOf(planning.clauses, "measure").filter(({ quantity }) => quantity.aggregate === "avg");
  const [figure] = about.figures;
  if (!figure || (averages.length === 0 && !hasFlag(planning, "avg"))) return;
  const [measure] = measuresOf(figure);
  const name = averages[0]?.quantity.name;
  const isFlow =
    !name ||
    isRevenue(name) ||
    name.terms.every(
      (term) => term.kind === "figure" || (term.kind === "column" && means(term.column, "units", "expense", "profit")),
    );
  const isCounted = measure?.aggregate?.startsWith("count");
  const unit = [...about.groups, ...about.subjects.map((subject) => ({ ...subject, how: "per" }))].find(
    ({ term, how }) =>
      term.kind === "time"
        ? term.grain && how !== "by" && how !== "each"
        : isEntity(term) &&
          how !== "by" &&
          (isCounted ||
            means(
              term.kind === "column" ? term.column : (term.table ?? { name: "" }),
              "customer",
              "order",
              "invoice",
              "user",
            )),
  );
  const isTotal = "kind" in figure ? figure.kind === "difference" : measure?.aggregate !== "avg";
  if (!unit || !isFlow || !measure || about.figures.length > 1 || (!isTotal && "kind" in figure)) {
    ensure(!hasFlag(planning, "avg") || about.figures.length === 1);
    if (!hasFlag(planning, "avg") || !isTotal) return;
    ensure("measure" in figure && measure?.aggregate === "sum");
    about.figures = [
      {
        name: `${outputName("avg", planning.language)}_${outputName(figure.name, planning.language)}`,
        measure: { ...measure, aggregate: "avg" },
      },
    ];
    about.key &&= about.figures[0];
    return;
  }
  const { term } = unit;
  const fact = tableNamed(planning, measure.table);
  const [grouping] = term.kind === "time" ? timeGroupings(planning, timeline, term) : [];
  const key = term.kind === "table" ? identityOf(planning, term.table) : undefined;
  const counted =
    grouping ?? (term.kind === "column" ? refOf(term) : term.table && key && refOf({ table: term.table, column: key }));
  ensure(
    counted &&
      reaches(planning, fact, tableNamed(planning, counted.table)) &&
      !about.key &&
      about.thresholds.length === 0,
  );
  const total: Formula = isTotal
    ? figure
    : {
        name: name?.terms.find((each) => each.kind === "figure")?.concept ?? measure.column ?? "",
        measure: { ...measure, aggregate: "sum" },
      };
  const count: Formula = {
    name: `${outputName("count", planning.language)}_${grouping?.name ?? counted.column}`,
    measure: {
      table: measure.table,
      aggregate: "count_distinct",
      column: counted.column,
      columnTable: counted.table,
      ...(grouping?.grain && { grain: grouping.grain }),
    },
  };
  about.figures = [{ name: "avg", kind: "ratio", of: total, to: count }];
  about.groups = about.groups.filter((group) => group.term !== term);
  about.subjects = about.subjects.filter((subject) => subject.term !== term);
}

/** The test that picks the part, as "Online" does in "what share of sales is Online"; or nothing, for shares of groups. */
export function shareOfPart(about: Subjects, tests: RowTest[]): RowTest | undefined {
  const candidates = tests.filter(({ kind }) => kind !== "period");
  const isSaid = (test: RowTest) => test.kind === "value" && test.lead === "is";
  const isScope = (test: RowTest) => test.kind === "value" && (test.lead === "in" || test.isNegated);
  const isCount = about.figures.flatMap(measuresOf).every(({ aggregate }) => aggregate?.startsWith("count"));
  const isGrouped = about.groups.length + about.subjects.length > 0;
  const parts = candidates.some(isSaid)
    ? candidates.filter(isSaid)
    : candidates.filter((test) => !isScope(test) || (!isGrouped && candidates.length === 1));
  const [part, other] = parts;
  if (!part && isGrouped) return undefined;
  // "The share of Laptop sales by region" is either each region's share of Laptops, or Laptops' share in each region.
  const isOverTime = [...about.groups, ...about.subjects].every(({ term }) => term.kind === "time");
  ensure(part && !other && (isOverTime || isSaid(part) || isCount));
  return part;
}
