import { type Schema, toOnePath } from "../../../catalog/schema.ts";
import type { Relationship } from "../../../shared/catalog.ts";
import { labelsOf } from "./columns.ts";
import type { Aggregate } from "../../../shared/plan.ts";
import { kindOf } from "../../../shared/column-kind.ts";
import { means } from "../vocabulary/meanings.ts";
import type { Mention, Quantity } from "./clauses.ts";
import { has, isDated, isFigure, isThing, nameToken, only, type Rule, rule } from "./rules.ts";
import type { Term } from "./terms.ts";
import type { Token } from "./tokens.ts";

const isTable = (term: Term) => term.kind === "table";
const isText = (term: Term) => term.kind === "column" && kindOf(term.column.type) === "text";
const isReference = (term: Term, joins: Relationship[]) =>
  term.kind === "column" &&
  joins.some(
    ({ from, cardinality }) =>
      from.table === term.table.sqlName && from.column === term.column.name && cardinality !== "one-to-one",
  );
const otherTableCost = 2.5;

/** Rules that join names: "customer name", "name of the city". */
export const nameRules: Rule[] = [
  rule("first=name of? second=name", ({ whole, first, of, second }) => {
    const [owner, owned] = [first?.name, second?.name];
    // "Customers of the country" is not the customers' country, as "customer's country" is.
    if (!owner || !owned || owner.isImplied || (of ? of.text !== "s" : owned.start > owner.end + 1)) return undefined;
    const tables = owner.terms.filter(isTable).map(({ table }) => table);
    const terms = owned.terms.filter((term) => term.kind === "column" && tables.includes(term.table));
    const isValueNext =
      has(first, "value") || has(second, "value", "count", "agg", "link", "sort", "share", "sell", "rank");
    const isSales = owner.terms.some(isFigure) && owner.isPlural;
    return (
      terms.length > 0 &&
      !isValueNext &&
      !isSales &&
      nameToken(whole, { ...whole, terms: terms.map((term) => ({ ...term, cost: 0 })), isPlural: owned.isPlural })
    );
  }),
  rule("name label", ({ whole, name }) => labelled(whole, name)),
  rule("label of each? name", ({ whole, name, before }) => !has(before, "and", "comma") && labelled(whole, name)),
];

function labelled(whole: Token, name: Token | undefined): Token | undefined {
  const column = only(name?.name, (term) => isText(term) && term.cost < 1);
  return column && !name?.name?.terms.some(isTable) ? nameToken(whole, { ...column, ...whole }) : undefined;
}

/** In "the name and age of each singer", the columns before "of" are first looked for in the table after it. */
export function preferOwners(tokens: Token[], { relationships }: Schema): Token[] {
  const result = [...tokens];
  for (const [index, token] of tokens.entries()) {
    const tables =
      token.name?.terms.flatMap((term) => (term.kind === "table" && term.cost < 1 ? term.table : [])) ?? [];
    if (tables.length === 0) continue;
    let at = index - 1;
    while (
      has(result[at], "each", "distinct", "value", "number", "top") ||
      result[at]?.name?.isImplied ||
      (has(result[at], "sup") && result[at + 1]?.name?.isImplied)
    )
      at--;
    if (!has(result[at], "of", "in") || has(result[at - 1], "count")) continue;
    for (at--; has(result[at], "name", "and", "comma", "agg", "distinct"); at--) {
      const owned = result[at];
      if (!owned?.name || owned.name.terms.every((term) => term.kind !== "column")) continue;
      if (has(result[at - 1], "of") && owned.name.terms.some(isTable)) break;
      const own = owned.name.terms.filter(
        (term) =>
          term.kind === "column" &&
          tables.includes(term.table) &&
          !(term.cost >= 2 && isReference(term, relationships)),
      );
      const labels = has(owned, "label")
        ? tables.flatMap((table) => labelsOf(table).map((column): Term => ({ kind: "column", table, column, cost: 0 })))
        : [];
      const isGeneric = /^(names?|ids?|nombres?|nomes?)$/i.test(owned.text);
      const isNear = ({ table }: Term) =>
        !table || tables.some(({ sqlName }) => toOnePath(relationships, sqlName, table.sqlName));
      const isSameThing = (term: Term) =>
        relationships.some(
          ({ from, to, cardinality }) =>
            cardinality === "one-to-one" &&
            to.table === term.table?.sqlName &&
            tables.some(({ sqlName }) => sqlName === from.table),
        );
      const others = owned.name.terms.filter(
        (term) =>
          !own.includes(term) &&
          (isGeneric ? isSameThing(term) : isFigure(term) || term.cost === 0 || (term.cost < 2 && isNear(term))),
      );
      const terms =
        own.length > 0
          ? [...own, ...others.map((term) => ({ ...term, cost: term.cost + otherTableCost }))]
          : labels.length === 1
            ? labels
            : others;
      result[at] =
        terms.length > 0 ? { ...owned, name: { ...owned.name, terms } } : { ...owned, tags: {}, name: undefined };
    }
  }
  return result;
}

const amountToken = (whole: Token, quantity: Quantity, sup?: string): Token => ({
  ...whole,
  tags: sup ? { amount: "", extreme: sup } : { amount: "" },
  quantity,
});

function aggregated(whole: Token, agg: Token | undefined, mention: Mention | undefined): Token | undefined {
  const aggregate = agg?.tags.agg as Aggregate;
  const isExtreme = aggregate === "min" || aggregate === "max";
  const name = only(mention, (term) => isFigure(term) || (isExtreme && isDated(term)));
  return name && amountToken(whole, { aggregate, name }, agg?.tags.sup);
}

function counted(whole: Token, mention: Mention | undefined, isDistinct: boolean): Token | undefined {
  const name = isDistinct ? mention : (only(mention, isThing) ?? mention);
  return name && amountToken(whole, { aggregate: isDistinct ? "count_distinct" : "count", name });
}

const isMoney = (term: Term) => term.kind === "figure" || (term.kind === "column" && means(term.column, "revenue"));

/** Rules that make quantities: "average price", "number of orders", "precio medio". */
export const amountRules: Rule[] = [
  rule("count agg of name", ({ count, agg, of, name }) => !!only(name?.name, isThing) && [agg, count, of, name]),
  rule("first=count second=count", ({ first, second, after }) => (!has(second, "name") || has(after, "of")) && first),
  rule("count of? distinct? rows", ({ whole }) => amountToken(whole, { aggregate: "count" })),
  rule("count of? before2=distinct? test? name distinct?", ({ whole, count, of, before2, test, name, distinct }) => {
    // "Cantidad de Café" is a quantity and "cantidad de pedidos" a count; "cuántos ingresos" is an amount of money.
    if (has(count, "name") && (!of || !only(name?.name, isThing))) return undefined;
    const isSum = !of && name?.name?.terms.some(isMoney) && /^(ingres|receit|benefic|ganan)/i.test(name.text);
    const amount = counted(whole, isSum ? only(name?.name, isFigure) : name?.name, !!(before2 ?? distinct));
    return amount && [amount, test];
  }),
  rule(
    "name count",
    ({ whole, name, count, after }) =>
      count?.text.toLowerCase() === "count" && !has(after, "of") && counted(whole, name?.name, false),
  ),
  rule("name agg", ({ whole, name, agg, after, afterNext }) => {
    const next = has(after, "of") ? afterNext : after;
    const opensAnother = has(next, "amount") || !!only(next?.name, isFigure);
    if (opensAnother || name?.name?.isImplied) return undefined;
    return aggregated(whole, agg, name?.name);
  }),
  rule("amount and|comma agg", ({ amount, and, agg, after, afterNext }) => {
    const next = has(after, "of") ? afterNext : after;
    const isOpen = !has(next, "amount", "every") && !only(next?.name, isFigure) && !has(after, "and", "comma");
    const second =
      agg &&
      isOpen &&
      !!amount?.quantity?.name &&
      amount.start === amount.quantity.name.start &&
      aggregated(agg, agg, amount.quantity.name);
    return second && [amount, and, second];
  }),
  rule("agg of? every|test? name", ({ whole, agg, every, name }) => {
    const amount =
      aggregated(whole, agg, name?.name) ??
      (agg?.tags.agg === "sum" && name?.name?.isPlural && counted(whole, only(name?.name, isThing), false));
    return amount && [amount, every];
  }),
  rule("agg of? amount", ({ whole, agg, amount }) => {
    const { aggregate, name } = amount?.quantity ?? {};
    // "The average number of seats" is the average of a column of seats.
    if (aggregate === "count" && name?.terms.every(isFigure)) return aggregated(whole, agg, name);
    return agg?.tags.agg === "sum" && amount;
  }),
  ...[1, 2, 3].map(() =>
    rule("agg and=comma|and and? amount", ({ agg, and, amount }) => {
      const first = agg && aggregated(agg, agg, amount?.quantity?.name);
      return first && [first, and, amount];
    }),
  ),
  rule("amount and=and|comma and? name", ({ amount, and, name, before, after }) => {
    const aggregate = amount?.quantity?.aggregate;
    if (
      !name ||
      has(name, "agg") ||
      !aggregate ||
      aggregate.startsWith("count") ||
      has(after, "cmp", "is") ||
      has(before, "has", "link")
    )
      return undefined;
    const next = only(name.name, isFigure);
    return next && [amount, and, amountToken(name, { aggregate, name: next })];
  }),
];
