import { Comparison, type Filter, type Plan, type Threshold } from "../../../shared/plan.ts";
import type { Formula } from "../reading/business-figures.ts";
import { clausesOf } from "../reading/clauses.ts";
import { tableNamed } from "./filters.ts";
import { measuresOf, type Outputs } from "./formulas.ts";
import { type Outline, tablesOf } from "./outline.ts";
import { ensure, hasUnused, type Planning, reaches } from "./planning.ts";
import { growthIn, type Splits } from "./splits.ts";
import type { Subjects } from "./subjects.ts";

const defaultTopCount = 10;

const isNumber = (literal: unknown): literal is { number: string } =>
  typeof literal === "object" && literal !== null && "number" in literal;

export function thresholdsOf(about: Subjects, nameOf: (figure: Formula) => string): Threshold[] {
  return about.thresholds.flatMap(({ test, formula }): Threshold[] => {
    const [value, other] = test.values;
    const comparison = Comparison.safeParse(test.comparison).data;
    ensure(comparison && isNumber(value) && !other);
    const of = nameOf(formula);
    return [
      { of, comparison, value },
      ...(isNumber(test.upTo) ? [{ of, comparison: "<=" as const, value: test.upTo }] : []),
    ];
  });
}

/** "Customers with fewer than 2 orders" include those with none, who are in no row of orders. */
export function keepEmptySubjects(planning: Planning, plan: Plan, about: Subjects, outputs: Outputs): void {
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

export function rankingOf(
  planning: Planning,
  { order }: Outline,
  about: Subjects,
  { outer, inner }: Splits,
  key: string | undefined,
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
  const direction = growthIn(planning)?.way === "down" && order.style ? (asked === "desc" ? "asc" : "desc") : asked;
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
  return { by, direction, ...(isCut && { limit: limit ?? 1, withTies: !limit || "within" in within }), ...within };
}
