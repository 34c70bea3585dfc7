import type { SchemaTable } from "../../../catalog/schema.ts";
import type { Formula } from "../reading/business-figures.ts";
import { type ClauseOf, clausesOf, type Quantity } from "../reading/clauses.ts";
import { isAmount } from "../reading/columns.ts";
import { isFigure } from "../reading/rules.ts";
import type { Term } from "../reading/terms.ts";
import { means } from "../vocabulary/meanings.ts";
import { isNaming } from "./dimensions.ts";
import { salesTable } from "./filters.ts";
import { countOf, definitionOf, formulaOf, isRevenue, measuresOf, unitsOf } from "./formulas.ts";
import { isEntity, isSame, isTotal, type Named, type Outline, tablesOf } from "./outline.ts";
import { ensure, finest, hasFlag, type Planning, reaches } from "./planning.ts";

/** What a question that adds things up is about. */
export interface Subjects {
  figures: Formula[];
  /** What each row of the result is: `subjects` are ranked or tested, within each of the `groups`. */
  subjects: Named[];
  groups: Outline["groups"];
  /** What the rows are ranked or sorted by, if it is a figure. */
  key?: Formula;
  thresholds: { test: ClauseOf<"compare">; formula: Formula }[];
  /** The result is how many subjects pass the thresholds. */
  isTally: boolean;
}

const isRowOf = ({ term }: Named, table: SchemaTable | undefined) =>
  term.table === table &&
  (term.kind === "table" || (term.kind === "column" && term.column.unique && !isAmount(term.column)));

/** Whether a comparison is about each subject's total or count, rather than about single rows. */
function testsTotal(
  planning: Planning,
  { quantity: { aggregate, name } }: ClauseOf<"compare">,
  things: Named[],
): boolean {
  const term = name && planning.choose(name);
  if (!term) return true;
  if (aggregate && !(aggregate === "count" && isFigure(term))) return true;
  const isMoney =
    term.kind !== "column" ||
    (!!name && isRevenue(name)) ||
    means(term.column, "profit", "cost", "expense", "units", "revenue") ||
    name?.isImplied;
  return isTotal(term) && !!isMoney && things.length > 0 && !things.some((thing) => isRowOf(thing, term.table));
}

/** Whether the question adds rows up, rather than reading them one by one. */
export function isAggregated(planning: Planning, outline: Outline): boolean {
  const { shown, groups, order, owners, contexts } = outline;
  const { clauses } = planning;
  const things = [...shown.filter(({ term }) => !isFigure(term)), ...owners, ...contexts];
  if (outline.measures.length > 0 || order?.by?.aggregate || order?.style === "common") return true;
  if (
    hasFlag(planning, "share", "trend", "running", "avg", "sum") ||
    clausesOf(clauses, "grow", "overBudget").length > 0
  )
    return true;
  if (clausesOf(clauses, "compare").some((test) => testsTotal(planning, test, things))) return true;
  const key = order?.by?.name && planning.choose(order.by.name);
  if (order?.style && (!key || key.kind === "table" || isEntity(key))) return true;
  const totals = [...shown.map(({ term }) => term), ...(key ? [key] : [])].filter(isTotal);
  if (totals.some((term) => term.kind === "metric" || (term.kind === "figure" && !term.field))) return true;
  if (totals.length === 0) {
    const isSold =
      clausesOf(clauses, "sell").length > 0 &&
      (hasFlag(planning, "howMuch") || shown.length === 0 || groups.length > 0);
    const isCounted =
      shown.length === 1 &&
      shown.every(({ term }) => isEntity(term)) &&
      (groups.some(({ how, term }) => how !== "each" || term.kind === "time") || hasFlag(planning, "compare"));
    const isSplit =
      groups.some(({ how }) => how !== "each") &&
      shown.every(({ term }) => isFigure(term)) &&
      !groups.some((group) => shown.every(({ term }) => isRowOf(group, term.table)));
    return isSold || isCounted || isSplit || (shown.length === 0 && hasFlag(planning, "howMuch"));
  }
  const isOwnRow = (term: Term) =>
    [...shown, ...groups, ...(order || things.length > owners.length + contexts.length ? owners : [])].some((named) =>
      isRowOf(named, term.table),
    );
  if (totals.every(isOwnRow)) return false;
  const isListed =
    owners.some((owner) => totals.every(({ table }) => isRowOf(owner, table))) &&
    groups.length === 0 &&
    !hasFlag(planning, "howMuch");
  return !(
    isListed &&
    (hasFlag(planning, "list", "distinct") ||
      totals.every(
        (term) =>
          term.kind === "column" && !means(term.column, "revenue", "amount", "total", "units", "cost", "profit"),
      ))
  );
}

export function subjectsOf(planning: Planning, outline: Outline): Subjects {
  const { clauses } = planning;
  const { order, owners, contexts } = outline;
  const isValue = ({ term }: Named) =>
    isTotal(term) ||
    (isFigure(term) &&
      outline.measures.length === 0 &&
      !order?.by &&
      order?.style !== "common" &&
      clausesOf(clauses, "compare").every(({ quantity }) => !quantity.aggregate));
  let subjects = outline.shown.filter((named) => !isValue(named));
  let groups = outline.groups;
  let quantities: Quantity[] = [...outline.shown.filter(isValue).map(({ name }) => ({ name })), ...outline.measures];
  const isSold = clausesOf(clauses, "sell").length > 0;
  const rows = () => countedTable(planning, [...subjects, ...groups, ...owners, ...contexts]);

  const counted =
    quantities.length === 1 && quantities[0]?.aggregate?.startsWith("count") ? quantities[0].name : undefined;
  const countedThing =
    counted && subjects.length === 0 && groups.length === 0
      ? [{ name: counted, term: planning.choose(counted) }].filter(({ term }) => !isFigure(term))
      : [];
  const things = [
    ...subjects,
    ...countedThing,
    ...(subjects.length + groups.length > 0 ? [] : [...owners, ...contexts]),
  ];
  const tests = clausesOf(clauses, "compare").filter((test) => testsTotal(planning, test, things));
  const isTally = tests.length > 0 && countedThing.length > 0;
  if (isTally) [subjects, quantities] = [countedThing, []];
  const isPicking = tests.length > 0 || (!!order?.style && order.style !== "all") || order?.limit !== undefined;
  if (isPicking && subjects.length === 0) {
    const isOfOwner = groups.length === 0;
    // "The average age of customers with over 5 orders" is one figure over several of them.
    ensure(!isOfOwner || outline.measures.length === 0 || (!order?.by && tests.length === 0));
    [subjects, groups] = isOfOwner ? [[...owners, ...contexts].slice(0, 1), []] : [groups, []];
    ensure(subjects.length > 0);
  }

  ensure(
    order?.style !== "common" ||
      subjects.length === 1 ||
      subjects.every(
        ({ term }) => term.kind === "table" || (term.kind === "column" && isNaming(term.table, term.column)),
      ),
  );
  ensure(order?.style !== "common" || owners.length + contexts.length <= 1);
  // "Revenue of customers who bought a desk" is either all that they bought, or their desks.
  ensure(
    !isSold ||
      !owners.some(({ name }) => means({ name: name.text }, "customer")) ||
      clausesOf(clauses, "value").length === 0 ||
      quantities.length === 0,
  );
  // The share of the top ten is one figure, and not ten.
  ensure(!hasFlag(planning, "share") || !order?.style || !!order.by || outline.groups.length > 0);
  const formula = (quantity: Quantity) => {
    const isUnits =
      !quantity.name &&
      isSold &&
      clausesOf(clauses, "value").length > 0 &&
      !clausesOf(clauses, "measure").every(({ quantity: each }) => each.name);
    return isUnits ? unitsOf(planning) : formulaOf(planning, quantity, rows);
  };
  const thresholds = tests.map((test) => ({ test, formula: formula(test.quantity) }));
  const keyTerm = order?.by?.name && planning.choose(order.by.name);
  const sortsByLabel =
    !order?.style &&
    keyTerm &&
    !order.by?.aggregate &&
    [...subjects, ...groups].some(({ term }) => isSame(term, keyTerm));
  const figures = quantities.map(formula);
  let key = order?.style === "common" && !order.by ? formula({ aggregate: "count" }) : undefined;
  if (order?.by && !sortsByLabel) {
    const own =
      keyTerm && !order.by.aggregate
        ? quantities.findIndex(({ name }) => name && isSame(planning.choose(name), keyTerm))
        : -1;
    const firstCount = !order.by.name ? quantities.findIndex(({ aggregate }) => aggregate?.startsWith("count")) : -1;
    key = figures[Math.max(own, firstCount)] ?? formula(order.by);
  }
  if (figures.length === 0 && !key && thresholds.length === 0) {
    const [thing, ...others] = subjects;
    const isMover =
      clausesOf(clauses, "grow").length > 0 &&
      !!thing &&
      !means({ name: thing.name.text }, "order", "invoice", "transaction");
    // "Customer growth" is about their number, which no date of sale gives.
    ensure(!isMover || order?.style || clausesOf(clauses, "grow").some(({ way }) => way));
    const isCount =
      thing &&
      !isMover &&
      !order?.style &&
      !isSold &&
      (thing.term.kind === "table" || (thing.term.kind === "column" && isEntity(thing.term))) &&
      others.length === 0;
    const isEvent =
      isCount &&
      (groups.length > 0 ||
        !hasFlag(planning, "share", "compare") ||
        clausesOf(clauses, "value", "compare", "period").length > 0);
    if (isEvent && (thing.term.kind === "table" || thing.term.kind === "column"))
      [figures[0], subjects] = [countOf(planning, thing.term), []];
    else {
      ensure(
        isSold ||
          order?.style === "top" ||
          order?.style === "all" ||
          (order?.style === "sup" && subjects.every(({ term }) => isEntity(term) || term.kind === "time")) ||
          clausesOf(clauses, "grow").length > 0 ||
          hasFlag(planning, "howMuch"),
      );
      figures.push(formula({ name: planning.revenue }));
    }
  }
  if (order && !sortsByLabel)
    key ??= (order.style || subjects.length + groups.length > 0 ? figures[0] : undefined) ?? thresholds[0]?.formula;
  const all = [...figures, ...(key ? [key] : []), ...thresholds.map((threshold) => threshold.formula)];
  const unique = [...new Map(all.map((each) => [definitionOf(each), each])).values()];
  const facts = unique.flatMap(measuresOf).map(({ table }) => table);
  return { figures: unique, subjects: withOwner(subjects, owners, facts, isPicking), groups, key, thresholds, isTally };
}

/** In "the city of the customer with most orders", it is customers that are ranked, and not cities. */
function withOwner(subjects: Named[], owners: Named[], facts: string[], isPicking: boolean): Named[] {
  const isNamed = (table: SchemaTable | undefined) =>
    subjects.some(({ term }) => term.kind === "column" && term.table === table && isNaming(term.table, term.column));
  const shown = subjects.filter(({ term }) => term.kind !== "table" || !isNamed(term.table));
  const [owner] = owners.filter(
    (named) => !subjects.includes(named) && !(named.term.kind === "table" && facts.includes(named.term.table.sqlName)),
  );
  if (!owner || !isPicking || (owner.term.kind === "table" && isNamed(owner.term.table))) return shown;
  if (
    owner.term.kind === "column" &&
    means(owner.term.column, "order", "invoice", "transaction") &&
    owner.name.isPlural
  )
    return shown;
  ensure(!owner.name.isPlural);
  return owner.name.isDefinite ? [...shown, owner] : shown;
}

/** What "how many" and "most common" count when no noun follows. */
function countedTable(planning: Planning, named: Named[]): SchemaTable {
  const { tables } = planning.schema;
  const tested = clausesOf(planning.clauses, "value").flatMap(({ name }) => planning.choose(name).table ?? []);
  const mentioned = [...tablesOf(named), ...(tablesOf(named).length === 0 ? tested : [])];
  if (mentioned.length === 0) return tables.length === 1 && tables[0] ? tables[0] : salesTable(planning);
  const table = finest(planning, mentioned);
  ensure(table);
  const [subject] = named;
  if (!subject || !isRowOf(subject, table)) return table;
  const [child, other] = tables.filter(
    (each) =>
      planning.schema.relationships.some(({ from, to }) => from.table === each.sqlName && to.table === table.sqlName) &&
      reaches(planning, each, table),
  );
  ensure(child && !other);
  return child;
}
