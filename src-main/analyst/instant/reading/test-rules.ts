import { isNumeric, kindOf } from "../../../shared/column-kind.ts";
import type { Comparison, Literal, TextMatch } from "../../../shared/plan.ts";
import { means } from "../vocabulary/meanings.ts";
import type { Clause, Mention, Quantity, Test } from "./clauses.ts";
import { addsUp, keyOf } from "./columns.ts";
import { clauseToken, has, isFigure, isThing, type Match, only, type Rule, rule } from "./rules.ts";
import type { Term } from "./terms.ts";
import type { Token } from "./tokens.ts";
import type { Span } from "./words.ts";

const opposites: Record<string, Comparison> = { ">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "<>", "<>": "=" };
const isTextColumn = (term: Term) => term.kind === "column" && kindOf(term.column.type) === "text";
// An id is compared only when it is named in full: "customers over 30" is not about their ids.
const holdsNumbers = (term: Term) =>
  isFigure(term) || (term.kind === "column" && isNumeric(term.column.type) && term.cost < 1);
const numberOf = (token: Token | undefined): Literal => ({ number: token?.tags.number ?? "" });
const valueTest = (token: Token | undefined) => (token?.clause?.kind === "value" ? token.clause : undefined);

/** Values in the one column that both could be from. */
export function mergedValues(
  { start, end, text }: Span & { text: string },
  first: Mention | undefined,
  second: Mention | undefined,
): Mention | undefined {
  const terms = (first?.terms ?? []).flatMap((a) =>
    (second?.terms ?? []).flatMap((b) =>
      a.kind === "value" && b.kind === "value" && a.column === b.column
        ? [{ ...a, values: [...a.values, ...b.values] }]
        : [],
    ),
  );
  return terms.length > 0 ? { start, end, text, terms } : undefined;
}

/** A value beside the name of its column, which it then stands in for, or of its table, which stays. */
function qualified({ whole, name, test, not, cmp }: Match, isNameFirst: boolean): Token[] | undefined {
  const value = valueTest(test);
  if (!name?.name || name.name.isImplied || !test || !value || (cmp && !["=", "<>"].includes(cmp.tags.cmp ?? "")))
    return undefined;
  const named = name.name.terms;
  const isNegated = !!not !== (cmp?.tags.cmp === "<>") || value.isNegated;
  const inColumn = value.name.terms.filter((term) =>
    named.some((other) => other.kind === "column" && term.kind === "value" && other.column === term.column),
  );
  const inTable = value.name.terms.filter((term) =>
    named.some((other) => other.kind === "table" && other.table === term.table),
  );
  if (
    inColumn.length > 0 &&
    !(inTable.length > 0 && named.some(({ kind, cost }) => kind === "table" && cost === 0) && name.name.isPlural)
  ) {
    return [clauseToken(whole, { ...value, isNegated, name: { ...value.name, terms: inColumn } })];
  }
  if (inTable.length === 0 || inTable.length === value.name.terms.length || not || cmp) return undefined;
  const narrowed = clauseToken(test, { ...value, name: { ...value.name, terms: inTable } });
  return isNameFirst ? [name, narrowed] : [narrowed, name];
}

/** Rules that turn stored values and quoted text into tests. */
export const valueRules: Rule[] = [
  rule("name link|is* not? match quoted", ({ whole, name, not, match, quoted }) => {
    const column = only(name?.name, isTextColumn);
    const comparison = match?.tags.match as TextMatch;
    return (
      column &&
      !not &&
      clauseToken(whole, {
        kind: "compare",
        quantity: { name: column },
        comparison,
        values: [quoted?.tags.quoted ?? ""],
      })
    );
  }),
  rule("value", ({ value, before, after }) => {
    const isGrouped =
      has(value, "name") && !has(before, "is", "in", "from", "not", "vs", "or") && !has(after, "name", "vs");
    // "By store" asks for a column of stores, even if a channel is called "Store".
    const isKind =
      has(before, "by", "per", "each") &&
      !!value &&
      means({ name: value.text }, "store", "customer", "product", "seller", "supplier");
    return value?.value && !isGrouped && !isKind && clauseToken(value, { kind: "value", name: value.value });
  }),
  rule(
    "name is|of|in|cmp* not? is|in* test",
    (match) =>
      !(has(match.before, "by", "per", "each") && (match.is ?? match.not)) &&
      !has(match.before, "each") &&
      qualified({ ...match, cmp: has(match.is, "cmp") && !has(match.is, "in") ? match.is : undefined }, true),
  ),
  rule("test is? name", (match) => !has(match.after, "cmp", "is") && qualified(match, false)),
  rule(
    "first=test comma? joiner=or|and|vs|comma|has|to in|of|from* second=test",
    ({ whole, first, joiner, second }) => {
      const [a, b] = [valueTest(first), valueTest(second)];
      const name = mergedValues(whole, a?.name, b?.name);
      if (!a || !name || b?.isNegated) return undefined;
      const word = has(joiner, "vs", "has", "to") ? "vs" : has(joiner, "and") ? "and" : a.joiner;
      return !has(joiner, "to") && clauseToken(whole, { ...a, name, joiner: word });
    },
  ),
  rule("not is|in|of|from|has|link|by|to* test", ({ whole, test }) => {
    const value = valueTest(test);
    return value && !value.isNegated && clauseToken(whole, { ...value, isNegated: true });
  }),
  rule("not name test", ({ name, test }) => {
    const value = valueTest(test);
    const isOwnRows = name?.name?.terms.some(
      (term) => term.kind !== "time" && value?.name.terms.some(({ table }) => table === term.table),
    );
    return test && value && isOwnRows && [clauseToken(test, { ...value, isNegated: true }), name];
  }),
  // A column with too many values to list may still hold what was quoted.
  rule("name is* quoted", ({ whole, name, quoted }) => {
    const column = only(name?.name, (term) => isTextColumn(term) && term.kind === "column" && !term.column.values);
    return (
      column &&
      clauseToken(whole, {
        kind: "compare",
        quantity: { name: column },
        comparison: "=",
        values: [quoted?.tags.quoted ?? ""],
      })
    );
  }),
  rule(
    "name is* not? missing",
    ({ whole, name, not }) => name?.name && clauseToken(whole, { kind: "missing", name: name.name, isMissing: !not }),
  ),
  rule(
    "missing name",
    ({ whole, name }) => name?.name && clauseToken(whole, { kind: "missing", name: name.name, isMissing: true }),
  ),
];

export const numberRules: Rule[] = [
  // In "creció más de 2023 a 2024", "más de" is "most from" rather than "more than".
  rule("grow cmp first=year to second=year", ({ grow, cmp, first, to, second }) => {
    const most = cmp &&
      /^(m.s|mais|menos) de$/i.test(cmp.text) && { ...cmp, tags: { most: cmp.tags.cmp === ">" ? "desc" : "asc" } };
    return most && [grow, most, first, to, second];
  }),
  rule("number scale", ({ whole, number, scale }) => {
    const scaled = Number(`${number?.tags.number}e${scale?.tags.scale}`);
    return Number.isSafeInteger(scaled) && { ...whole, tags: { number: String(scaled) } };
  }),
  rule(
    "cmp scale",
    ({ cmp, scale }) => scale && [cmp, { ...scale, tags: { number: String(10 ** Number(scale.tags.scale)) } }],
  ),
  rule("currency number", ({ number }) => number && { ...number, tags: { number: number.tags.number, money: "" } }),
  rule("number of? currency", ({ number }) => number && { ...number, tags: { number: number.tags.number, money: "" } }),
  rule("number percent", ({ whole, number }) => ({ ...whole, tags: { number: number?.tags.number, percentage: "" } })),
  rule(
    "number name? orBeyond",
    ({ number, name, orBeyond }) => orBeyond && [{ ...orBeyond, tags: { cmp: orBeyond.tags.orBeyond } }, number, name],
  ),
  rule(
    "not is? cmp",
    ({ whole, cmp }) => !has(cmp, "in") && { ...whole, tags: { cmp: opposites[cmp?.tags.cmp ?? ""] } },
  ),
];

function quantityOf(token: Token | undefined): Quantity | undefined {
  const name = only(token?.name, holdsNumbers);
  return token?.quantity ?? (name && { name });
}

function compared(match: Match, quantity: Quantity | undefined, values = [numberOf(match.number)]): Token | undefined {
  // A column of fractions and a column of percentages cannot be told apart unless its unit says so.
  const isPercentage = (term: Term) =>
    term.kind === "column"
      ? /%/.test(term.column.name + term.column.unit)
      : term.kind === "figure" && term.concept === "margin";
  if (!quantity || (has(match.number, "percentage") && !quantity.name?.terms.every(isPercentage))) return undefined;
  const comparison = match.upTo ? ">=" : ((match.cmp?.tags.cmp ?? "=") as Comparison);
  return clauseToken(match.whole, {
    kind: "compare",
    quantity,
    comparison,
    values,
    upTo: match.upTo && numberOf(match.upTo),
  });
}

/** Rules that turn numbers into tests. `revenue` is what "orders over 500" compares. */
export function comparisonRules(revenue: (at: Token) => Mention | undefined): Rule[] {
  const asTest = (token: Token | undefined): Test[] => {
    const clause: Clause | undefined = token?.time ? { kind: "period", ...token.time } : token?.clause;
    if (clause?.kind === "any") return clause.tests;
    return clause && ["value", "compare", "missing", "period"].includes(clause.kind) ? [clause as Test] : [];
  };
  const ofThings = (match: Match) => {
    const things = only(match.name?.name, isThing);
    const aggregate = match.distinct ? "count_distinct" : "count";
    const quantity = quantityOf(has(match.name, "amount") || only(match.name?.name, isFigure) ? match.name : undefined);
    const isCounted =
      things &&
      !has(match.number, "money") &&
      !has(match.in, "in") &&
      !things.terms.every(({ kind }) => kind === "time");
    return compared(
      match,
      isCounted && !(quantity && things.terms.every(({ cost }) => cost >= 1)) ? { aggregate, name: things } : quantity,
    );
  };
  return [
    rule("q=amount|name is|of|link* between number and upTo=number", (match) => compared(match, quantityOf(match.q))),
    rule("q=amount|name is|of|link* cmp number grain?", (match) => {
      if (/^(how many|[cq]u[aá]nt)/i.test(match.q?.text ?? "")) return undefined;
      const isOfAnother =
        has(match.after, "name") &&
        only(match.after?.name, isThing) &&
        !match.q?.name?.isImplied &&
        has(match.is, "link");
      return (
        !isOfAnother &&
        (!match.grain || /^(age|edad|idade|older|younger)/i.test(match.q?.text ?? "")) &&
        compared(match, quantityOf(match.q))
      );
    }),
    rule("cmp q=name of? number", (match) => compared(match, quantityOf(match.q))),
    rule("cmp number distinct? of|in? name=name|amount distinct?", (match) => ofThings({ ...match, in: match.of })),
    rule("between number and upTo=number of|in? name=name|amount", ofThings),
    rule("has number name", ofThings),
    rule("test joiner=or|and is? cmp number", (match) => {
      const first = match.test?.clause;
      const second =
        first?.kind === "compare" && match.number && compared({ ...match, whole: match.number }, first.quantity);
      return second && [match.test, match.joiner, second];
    }),
    rule("q=name is|link* cmp agg|amount", (match) => {
      const [tested, other] = [only(match.q?.name, isFigure), match.agg?.quantity];
      const isAverage = (other?.aggregate ?? match.agg?.tags.agg) === "avg" && !has(match.after, "of", "in", "for");
      const isSame =
        !other ||
        other.name?.terms.some((term) =>
          tested?.terms.some((own) => "column" in own && "column" in term && own.column === term.column),
        );
      return tested && isAverage && isSame && compared(match, { name: tested }, [{ aggregate: "avg" }]);
    }),
    rule("sell in|of? cmp number", (match) => {
      const name = match.sell && revenue(match.sell);
      return name && compared(match, { name });
    }),
    rule("thing=name|amount|groupClause is|of|link|has* cmp number", (match) => {
      const name = match.cmp && revenue(match.cmp);
      const test = name && match.cmp && compared({ ...match, whole: match.cmp }, { name });
      const counted = match.thing?.quantity?.name ?? match.thing?.name;
      const isSale = counted?.terms.some(
        (term) =>
          term.table &&
          name?.terms.some(
            (figure) => figure.table === term.table || /order|pedido|invoice|factura/i.test(counted.text),
          ),
      );
      return test && (isSale || has(match.number, "money")) && [match.thing, test];
    }),
    rule("name is|of* not? number", (match) => {
      const { name, is, not, number, after } = match;
      if (
        has(after, "top", "sup", "most", "common", "extreme") ||
        (has(after, "name") && !has(is, "is")) ||
        has(match.before, "by", "per", "each")
      )
        return undefined;
      const terms = (name?.name?.terms ?? []).flatMap((term): Term[] => {
        if (term.kind === "table")
          return is
            ? []
            : [keyOf(term.table)].flatMap((column) => (column ? [{ ...term, kind: "column", column }] : []));
        return term.kind === "column" && (has(is, "is") || !addsUp(term.column)) ? [term] : [];
      });
      const cmp = not && { ...not, tags: { cmp: "<>" } };
      return name?.name && number && terms.length > 0 && compared({ ...match, cmp }, { name: { ...name.name, terms } });
    }),
    rule("test or|comma number", ({ whole, test, number, after }) => {
      const first = test?.clause;
      const isList =
        first?.kind === "compare" && first.comparison === "=" && !first.quantity.aggregate && !has(after, "name");
      return isList && clauseToken(whole, { ...first, values: [...first.values, numberOf(number)] });
    }),
    rule("first=test|period or in|of|from|is|has|link* second=test|period", ({ whole, first, second }) =>
      clauseToken(whole, { kind: "any", tests: [...asTest(first), ...asTest(second)] }),
    ),
  ];
}
