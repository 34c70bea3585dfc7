import type { SchemaTable } from "../../../catalog/schema.ts";
import { type ClauseOf, clausesOf, type Direction, type Mention, type Quantity } from "../reading/clauses.ts";
import { addsUp, isAmount } from "../reading/columns.ts";
import { isFigure, only } from "../reading/rules.ts";
import type { Term } from "../reading/terms.ts";
import { means, meaningsOfName } from "../vocabulary/meanings.ts";
import { isRevenue } from "./formulas.ts";
import { atMostOne, ensure, hasFlag, type Planning, reaches } from "./planning.ts";

export interface Named {
  term: Term;
  name: Mention;
}

export interface Order {
  direction?: Direction;
  by?: Quantity;
  /** A sort has none. */
  style?: ClauseOf<"rank">["style"];
  limit?: number;
}

/** The part that each name plays in a question. */
export interface Outline {
  /** What is asked for by name alone, in the order of asking: things, their columns, and bare figures. */
  shown: Named[];
  groups: (Named & { how: ClauseOf<"group">["how"] })[];
  measures: Quantity[];
  /** What the rest belongs to, or is related to. */
  owners: Named[];
  contexts: Named[];
  order?: Order;
}

const thingConcepts = [
  "customer",
  "product",
  "order",
  "invoice",
  "transaction",
  "seller",
  "store",
  "supplier",
  "employee",
  "user",
] as const;

/** A table, or a column of a wide sheet that stands for one, as "Customer" and "Order No" do. */
export function isEntity(term: Term): boolean {
  if (term.kind !== "column") return term.kind === "table";
  const subject = meaningsOfName(term.column).filter((meaning) => !["name", "id", "number", "code"].includes(meaning));
  return subject.length === 1 && means(term.column, ...thingConcepts) && !isAmount(term.column);
}

/** A figure that needs no word to say how it is aggregated. */
export const isTotal = (term: Term) =>
  term.kind === "figure" || term.kind === "metric" || (term.kind === "column" && addsUp(term.column));

export const tablesOf = (named: Named[]): SchemaTable[] => [...new Set(named.flatMap(({ term }) => term.table ?? []))];

export function isSame(a: Term, b: Term): boolean {
  if (a.kind === "column" && b.kind === "column") return a.column === b.column;
  if (a.kind === "time" && b.kind === "time") return a.grain === b.grain && a.part === b.part;
  return a === b || (a.kind === "table" && b.kind === "table" && a.table === b.table);
}

export function outlineOf(planning: Planning): Outline {
  const { clauses } = planning;
  const measures = clausesOf(clauses, "measure").map(({ quantity }) => quantity);
  const outline: Outline = { shown: [], groups: [], measures, owners: [], contexts: [] };
  const bind = (name: Mention): Named => ({ name, term: planning.choose(name) });
  // "Sales" are a sum of money before they are a table.
  const asMoney = (name: Mention) =>
    ((isRevenue(name) ||
      (name.terms.some(isTotal) && means({ name: name.text }, "budget", "expense", "cost", "profit", "stock"))) &&
      only(name, isFigure)) ||
    name;

  for (const { name, role } of clausesOf(clauses, "field")) {
    const asTable =
      role === "head" && !hasFlag(planning, "list")
        ? undefined
        : only(name, ({ kind, cost }) => kind === "table" && cost < 1);
    const isBareShare =
      measures.length === 0 &&
      outline.shown.every(({ term }) => !isFigure(term)) &&
      isRevenue(name) &&
      role !== "head" &&
      hasFlag(planning, "share", "trend");
    const named = bind((!isBareShare && asTable) || asMoney(name));
    if (role === "head" || (isTotal(named.term) && (isRevenue(name) || named.term.kind !== "column")))
      outline.shown.push(named);
    else {
      ensure(isEntity(named.term), "unplaced", [name]);
      outline[role === "owner" ? "owners" : "contexts"].push(named);
    }
  }
  for (const { name, how } of clausesOf(clauses, "group")) {
    const group = { ...bind(how === "each" ? name : asMoney(name)), how };
    if (!outline.groups.some(({ term }) => isSame(term, group.term))) outline.groups.push(group);
  }
  outline.shown = outline.shown.filter(
    ({ term }, index) =>
      ![...outline.groups, ...outline.shown.slice(0, index)].some((other) => isSame(other.term, term)),
  );
  const measured = measures.flatMap(({ name }) => (name ? [bind(name)] : []));
  for (const { term, name } of [...outline.shown, ...outline.groups]) {
    // A bare "name" or "id" is that of something which the question mentions, if it matches only part of a header.
    const isMentioned = [...outline.shown, ...outline.groups, ...outline.owners, ...outline.contexts, ...measured].some(
      (other) => other.term !== term && other.term.table === term.table,
    );
    ensure(
      term.cost < 2 ||
        term.kind !== "column" ||
        !means({ name: name.text }, "name", "id", "code", "type", "description") ||
        isMentioned ||
        planning.schema.tables.length === 1,
      "unplaced",
      [name],
    );
  }
  outline.order = orderOf(planning, outline);
  // "Customers by revenue" asks for their revenue.
  const totals = outline.groups.filter(
    ({ term, how }) =>
      how !== "each" &&
      (term.kind === "column"
        ? isTotal(term) && measures.length === 0 && !outline.shown.some((named) => isFigure(named.term))
        : isTotal(term)),
  );
  outline.groups = outline.groups.filter((group) => !totals.includes(group));
  outline.shown.push(...totals);
  return outline;
}

function orderOf(planning: Planning, outline: Outline): Order | undefined {
  const { clauses } = planning;
  const limit = atMostOne([...new Set(clausesOf(clauses, "limit").map(({ count }) => count))]);
  const sorts = clausesOf(clauses, "sort");
  const allRanks = clausesOf(clauses, "rank");
  const ranks = allRanks.filter(({ style }) => allRanks.length === 1 || style !== "all");
  const hasSubject = outline.shown.some(({ term }) => !isTotal(term));
  const isPlainExtreme = ({ style, by, followsName }: ClauseOf<"rank">) =>
    style === "sup" &&
    by?.name &&
    !by.aggregate &&
    limit === undefined &&
    (!followsName ||
      (!hasSubject &&
        outline.measures.length > 0 &&
        outline.owners.length === 0 &&
        outline.measures.every(({ aggregate }) => aggregate !== "count"))) &&
    !outline.groups.some(({ how }) => how === "every") &&
    !(by.name.isImplied && (outline.owners.length > 0 || hasSubject));
  if (ranks.length > 0 && ranks.every(isPlainExtreme)) {
    ensure(!hasSubject || ranks.length > 1 || clausesOf(clauses, "field").length === 0, "unsure");
    outline.measures.push(
      ...ranks
        .splice(0)
        .map(({ direction, by }): Quantity => ({ ...by, aggregate: direction === "desc" ? "max" : "min" })),
    );
  }
  const rank = atMostOne(ranks);
  if (!rank && sorts.length === 0) {
    ensure(limit === undefined);
    return undefined;
  }
  const keys = [rank?.by, ...sorts.map(({ by }) => by)].filter((by) => by !== undefined);
  const [by] = keys;
  for (const other of keys) {
    const isSameKey =
      other.aggregate === by?.aggregate &&
      (other.name && by?.name
        ? isSame(planning.choose(other.name), planning.choose(by.name))
        : other.name === by?.name);
    ensure(isSameKey);
  }
  const directions = [
    rank?.style === "all" && sorts.length > 0 ? undefined : rank?.direction,
    ...sorts.map(({ direction }) => direction),
  ];
  const direction = atMostOne([...new Set(directions.filter((each) => each !== undefined))]);
  ensure(limit === undefined || direction);
  return { direction, limit, style: rank?.style, by: by ?? keyAmongGroups(planning, outline, !rank) };
}

/** In "top 5 customers by revenue", what follows "by" is what they are ranked by rather than a grouping. */
function keyAmongGroups(planning: Planning, outline: Outline, isSort: boolean): Quantity | undefined {
  const subjects = outline.shown.filter(({ term }) => !isFigure(term));
  const key = outline.groups.find(({ term, how }) => {
    if (how !== "by" && how !== "per") return false;
    if (isFigure(term) || (isSort && outline.measures.length === 0 && subjects.length === outline.shown.length))
      return true;
    if (subjects.length === 0 || outline.measures.length > 0 || !isEntity(term)) return false;
    if (term.kind === "column") return means(term.column, "order", "invoice", "transaction");
    return (
      term.kind === "table" &&
      tablesOf(subjects).every((table) => reaches(planning, term.table, table)) &&
      !means(term.table, "store", "customer", "product")
    );
  });
  outline.groups = outline.groups.filter((group) => group !== key);
  return key && { name: key.name };
}
