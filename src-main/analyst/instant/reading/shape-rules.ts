import type { Comparison, Grain } from "../../../shared/plan.ts";
import { means } from "../vocabulary/meanings.ts";
import type { ClauseOf, Direction, Quantity } from "./clauses.ts";
import { clauseToken, has, isDated, isFigure, isThing, type Match, only, type Rule, rule } from "./rules.ts";
import type { Term } from "./terms.ts";
import type { Token } from "./tokens.ts";

const isBudget = (term: Term) =>
  term.kind === "figure" ? term.concept === "budget" : term.kind === "column" && means(term.column, "budget");

function rank(whole: Token, word: Token | undefined, by?: Quantity): Token | undefined {
  const style = (["common", "top", "most", "sup"] as const).find((tag) => has(word, tag));
  return style && clauseToken(whole, { kind: "rank", style, direction: word?.tags[style] as Direction, by });
}

function limit(number: Token | undefined): Token | undefined {
  const count = Number(number?.tags.number);
  const isCount = Number.isInteger(count) && count > 0 && count <= 10_000 && !has(number, "money", "percentage");
  return number && isCount ? clauseToken(number, { kind: "limit", count }) : undefined;
}

/** Whatever words lead to it, this name is what the question asks for. */
const asHead = (token: Token | undefined) => token && { ...token, tags: { name: "", head: "" } };

function sorted({ whole, sort, key }: Match): Token | undefined {
  const by =
    key?.quantity ?? (key?.name ? { name: key.name } : has(key, "count") ? { aggregate: "count" as const } : undefined);
  return (
    by && clauseToken(whole, { kind: "sort", direction: (sort?.tags.sort || undefined) as Direction | undefined, by })
  );
}

function grouped({ whole, how, name, distinct }: Match): Token | undefined {
  const word = (["each", "per", "by"] as const).find((tag) => has(how, tag));
  return name?.name && word && clauseToken(whole, { kind: "group", name: name.name, how: distinct ? "each" : word });
}

/** Rules for what shapes a result: sorting, ranking, grouping, and rows that have nothing related. */
export const shapeRules: Rule[] = [
  rule("cmp name", ({ cmp, name }) => {
    const budget = only(name?.name, isBudget);
    return (
      cmp &&
      name &&
      budget && [
        clauseToken(cmp, { kind: "overBudget", comparison: cmp.tags.cmp as Comparison }),
        asHead({ ...name, name: budget }),
      ]
    );
  }),

  rule("first=sort in|by? second=sort", ({ whole, first, second }) => {
    const ways = [first?.tags.sort, second?.tags.sort];
    return { ...whole, tags: { sort: ways.includes("desc") ? "desc" : ways.includes("asc") ? "asc" : "" } };
  }),
  rule("sort by|of|in* their? key=amount|name|count", (match) => {
    const isOrderedGoods = has(match.sort, "sell") && !has(match.by, "by");
    const isObject =
      !match.by && !match.key?.name?.isImplied && !match.sort?.tags.sort && !/by$/i.test(match.sort?.text ?? "");
    const isQuantityOrdered = has(match.sort, "sell") && /quantit|units/i.test(match.before?.text ?? "");
    return !isOrderedGoods && !isObject && !isQuantityOrdered && sorted(match);
  }),
  rule(
    "by their? key=amount|name comma|in? sort",
    (match) => !!(match.key?.quantity ?? only(match.key?.name, isFigure)) && !has(match.sort, "sell") && sorted(match),
  ),

  rule(
    "first=top number? second=sup|most|common|extreme|top",
    ({ first, number, second }) => first?.tags.top === "desc" && [number, second],
  ),
  rule("top|sup|most number", ({ top, number }) => limit(number) && [limit(number), top]),
  rule(
    "ordinal number",
    ({ ordinal, number }) =>
      ordinal?.tags.ordinal === "1" && limit(number) && [limit(number), { ...ordinal, tags: { top: "desc" } }],
  ),
  rule(
    "number ordinal",
    ({ ordinal, number }) =>
      ordinal?.tags.ordinal === "1" && limit(number) && [limit(number), { ...ordinal, tags: { top: "desc" } }],
  ),
  rule(
    "number next=top|sup|most|common|extreme|name|distinct|test",
    ({ number, next }) => limit(number) && [limit(number), next],
  ),
  rule("word=sup|most|top of? amount", ({ whole, word, amount }) => rank(whole, word, amount?.quantity)),
  rule(
    "word=sup|most|top of? count",
    ({ whole, word, count }) => !has(count, "name") && rank(whole, word, { aggregate: "count" }),
  ),
  rule("word=most|sup|top of? distinct? name", ({ whole, word, distinct, name, after }) => {
    const figure = only(name?.name, (term) => isFigure(term) || (isDated(term) && !has(name, "grain")));
    const things = only(name?.name, isThing);
    const isCount =
      has(word, "most") && things && !figure?.terms.some(({ kind, cost }) => kind === "figure" || cost < 2);
    if (isCount) return rank(whole, word, { aggregate: distinct ? "count_distinct" : "count", name: things });
    if (!figure) return word && !distinct && [rank(word, word), asHead(name)];
    const ranked = rank(whole, word, { name: figure });
    return has(after, "name") && figure.isImplied ? [ranked, { ...whole, tags: { subject: "" } }] : ranked;
  }),
  rule("subject name", ({ name }) => name && { ...name, tags: { name: "", subject: "" } }),
  rule("name word=sup", ({ whole, name, word }) => {
    const figure = only(name?.name, isFigure);
    return figure && rank(whole, word, { name: figure });
  }),
  rule("word=common name", ({ word, name }) => word && [rank(word, word), asHead(name)]),
  rule("word=common|top|most|sup", ({ whole, word }) => !has(word, "name") && rank(whole, word)),

  rule("not has|link|is|in|by|of|to|not|sell* name", ({ whole, has: verb, name }) => {
    const things = only(name?.name, ({ kind }) => kind === "table");
    if (things) return clauseToken(whole, { kind: "none", name: things });
    const isSales =
      name?.name?.terms.some((term) => term.kind === "figure" && term.concept === "revenue") ||
      /^(revenue|sales)$/i.test(name?.text ?? "");
    return (isSales || (has(verb, "sell") && !name)) && clauseToken(whole, { kind: "none" });
  }),
  rule("not has|is|link* sell", ({ whole }) => clauseToken(whole, { kind: "none" })),

  rule("every", ({ whole, every }) =>
    clauseToken(whole, {
      kind: "group",
      how: "every",
      name: { ...whole, terms: [{ kind: "time", grain: every?.tags.every as Grain, cost: 0 }] },
    }),
  ),
  rule(
    "between name",
    ({ between, name, after }) =>
      !!between &&
      !!name?.name?.isPlural &&
      !only(name.name, isFigure) &&
      !has(after, "and", "test") && [{ ...between, tags: { each: "" } }, name],
  ),
  rule(
    "rankClause name",
    ({ rankClause, name, before }) =>
      has(name, "grain") && !has(before, "name", "has", "link") && [rankClause, asHead(name)],
  ),
  // "Orders placed by customers in Spain" says whose they are, while "revenue made by product" splits it.
  rule("link by name", ({ link, by, name }) => {
    const isAgent =
      !!name?.name && (name.name.isPlural || name.start > (by?.end ?? 0) + 1) && !only(name.name, isFigure);
    return isAgent && !has(link, "ask", "name") && !has(by, "each") && !by?.text.endsWith("each") && [link, name];
  }),
  rule("how=by|per|each each? distinct? name", grouped),
  rule("time=groupClause|period of|comma|by name", ({ time, name, after }) => {
    const isTime =
      time?.time ?? (time?.clause?.kind === "group" && time.clause.name.terms.some(({ kind }) => kind === "time"));
    const date = only(name?.name, isDated);
    return (
      !!isTime &&
      !!name &&
      !has(name, "grain") &&
      (!after || has(after, "stop", "in")) &&
      date && [time, clauseToken(name, { kind: "date", name: date })]
    );
  }),
  rule("groupClause and=and|comma and? name", ({ groupClause, and, name, after }) => {
    const first = groupClause?.clause as ClauseOf<"group">;
    const isAnother =
      name?.name &&
      only(name.name, isThing) &&
      first.how !== "every" &&
      !has(after, "of") &&
      !(first.how === "each" && has(and, "comma"));
    return (
      name?.name &&
      isAnother &&
      !only(first.name, isFigure) && [groupClause, clauseToken(name, { ...first, name: name.name })]
    );
  }),
];
