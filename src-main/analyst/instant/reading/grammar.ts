import type { Schema } from "../../../catalog/schema.ts";
import type { Grain } from "../../../shared/plan.ts";
import type { Language } from "../../../shared/language.ts";
import { type Clause, Doubt, type Flag, type Mention } from "./clauses.ts";
import { amountRules, nameRules, preferOwners } from "./name-rules.ts";
import { periodRules } from "./period-rules.ts";
import { applyRules, has, type Rule } from "./rules.ts";
import { shapeRules } from "./shape-rules.ts";
import { impliedBy } from "./terms.ts";
import { comparisonRules, numberRules, valueRules } from "./test-rules.ts";
import type { Token } from "./tokens.ts";

export interface Scene {
  schema: Schema;
  today: string;
  language: Language;
}

const flags: Flag[] = [
  "list",
  "howMuch",
  "distinct",
  "share",
  "trend",
  "running",
  "compare",
  "again",
  "likewise",
  "further",
  "allTime",
];
const prepositions = ["of", "in", "from", "to", "by", "per"];
const connectives = [
  ...prepositions,
  "is",
  "has",
  "link",
  "their",
  "ask",
  "and",
  "comma",
  "stop",
  "skip",
  "soFar",
  "rows",
  "currency",
];

/** A question's tokens as clauses. A token that no rule takes, and that is more than a connective, raises a Doubt. */
export function parse(all: Token[], { schema, today }: Scene): Clause[] {
  const unknown = all.filter(({ tags }) => Object.keys(tags).length === 0);
  if (unknown.length > 0) throw new Doubt("unknown", unknown);
  const revenue = (at: Token): Mention | undefined => {
    const terms = impliedBy("revenue", schema);
    return terms.length > 0 ? { start: at.start, end: at.end, text: at.text, terms, isImplied: true } : undefined;
  };
  // Articles go first, except where they are also the "to" of a range or the "one" of "more than one".
  let tokens = all.filter(
    (token, index) =>
      !has(token, "skip") ||
      (has(token, "number") && has(all[index - 1], "cmp") && !has(all[index - 1], "in")) ||
      (has(token, "to") &&
        has(all[index - 1], "year", "month", "date", "quarter") &&
        has(all[index + 1], "year", "month", "date", "digits", "quarter")),
  );
  const stages: Rule[][] = [
    numberRules,
    periodRules({ today, fiscalYearStartMonth: schema.fiscalYearStartMonth }),
    nameRules,
  ];
  tokens = preferOwners(applyRules(tokens, stages.flat()), schema);
  tokens = applyRules(tokens, [...valueRules, ...amountRules, ...comparisonRules(revenue), ...shapeRules]);

  const clauses: Clause[] = [];
  const unplaced: Token[] = [];
  let role: "head" | "owner" | "context" | undefined;
  for (const [index, token] of tokens.entries()) {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    const isListed = has(before, "and", "comma") || (has(after, "and", "comma") && has(tokens[index + 2], "amount"));
    if (has(token, "stop") || (has(token, "ask") && has(before, "and", "comma"))) role = undefined;
    if (token.clause) {
      const { clause } = token;
      const lead = has(before, "in")
        ? "in"
        : has(before, "is", "link", "from") && !has(before, "of")
          ? "is"
          : has(tokens[index - 2], "link")
            ? "is"
            : undefined;
      if (clause.kind === "value") clauses.push({ ...clause, lead });
      else clauses.push(clause.kind === "rank" ? { ...clause, followsName: role !== undefined } : clause);
    } else if (token.time) clauses.push({ kind: "period", ...token.time });
    else if (token.quantity) {
      const direction = token.tags.extreme as "asc" | "desc" | undefined;
      const by = { name: token.quantity.name };
      if (direction && !isListed)
        clauses.push({ kind: "rank", style: "sup", direction, by, followsName: role !== undefined });
      else clauses.push({ kind: "measure", quantity: token.quantity });
      role ??= "head";
    } else if (token.name && !isGrammarHere(token, after)) {
      if (has(before, "name") && !has(token, "head", "subject") && before?.name && !isGrammarHere(before, token))
        unplaced.push(before, token);
      if (has(token, "agg") && has(tokens[index - 2], "amount")) unplaced.push(token);
      role = roleOf(token, tokens.slice(0, index), role);
      clauses.push({ kind: "field", name: token.name, role });
    } else {
      const clause = wordClause(token, revenue);
      // In "phone numbers", "numbers" is no count.
      if (clause?.kind === "measure" && has(before, "name")) unplaced.push(token);
      else if (clause) clauses.push(clause);
      else if (!has(token, ...connectives) && !(has(token, "between") && has(before, "compare", "difference")))
        unplaced.push(token);
      // "Over" and "under" are prepositions only before a time.
      else if (has(token, "cmp") && !has(after, "period")) unplaced.push(token);
      // In "dates, places and names", "places" is no verb.
      else if (
        has(token, "link") &&
        !has(token, "ask") &&
        has(after, "comma", "and", "of") &&
        has(before, "comma", "and", "ask", "list", "name") &&
        !has(after, "from") &&
        !(has(before, "name") && has(after, "and"))
      )
        unplaced.push(token);
      if (has(token, "vs", "difference"))
        clauses.push({ kind: "flag", flag: has(token, "vs") ? "versus" : "difference" });
      if (index === 0 && has(token, "and")) clauses.push({ kind: "flag", flag: "likewise" });
    }
  }
  if (unplaced.length > 0) throw new Doubt("unplaced", unplaced);
  return clauses;
}

/** A verb or an aggregate may also be a header, as "place" and "total" are. */
function isGrammarHere(token: Token, after: Token | undefined): boolean {
  if (
    token.name?.terms.every(({ cost }) => cost > 0) &&
    has(token, "link", "sell", "share", "rank", "compare", "agg", "grow", "trend")
  )
    return true;
  return has(token, "link") && !!after && has(after, "name", "rankClause", "test") && !has(token, "label");
}

function roleOf(token: Token, earlier: Token[], last: "head" | "owner" | "context" | undefined) {
  if (has(token, "head") || last === undefined) return "head";
  if (has(token, "subject")) return "owner";
  const before = earlier.findLast((each) => !has(each, "distinct", "limitClause", "test") || has(each, "of"));
  if (has(before, "their") && has(earlier.at(-2), "of", "in")) return "owner";
  if (has(earlier.at(-2), "their") || has(before, "their", "vs", "share", "howMuch", "grow", "trend")) return "head";
  if (has(before, "and", "comma") && !(has(before, "is") && last !== "head"))
    return last === "context" ? "context" : "head";
  return has(before, "of") ||
    (has(before, "in") && last === "head" && !has(earlier[earlier.indexOf(before ?? token) - 1], "test"))
    ? "owner"
    : "context";
}

function wordClause(token: Token, revenue: (at: Token) => Mention | undefined): Clause | undefined {
  const { tags } = token;
  const flag = flags.find((candidate) => has(token, candidate));
  if (flag) return { kind: "flag", flag };
  if (has(token, "vs", "difference")) return { kind: "flag", flag: "compare" };
  if (tags.agg === "sum" || tags.agg === "avg") return { kind: "flag", flag: tags.agg };
  if (has(token, "count") && !has(token, "name")) return { kind: "measure", quantity: { aggregate: "count" } };
  if (has(token, "grow", "onPrevious"))
    return { kind: "grow", way: tags.grow ?? "", grain: tags.onPrevious as Grain | undefined };
  if (has(token, "rank")) return { kind: "rank", style: "all", direction: "desc" };
  if (has(token, "sell") && revenue(token))
    return { kind: "sell", isPresent: /^(sells?|vende[nm]?|vendemos)$/i.test(token.text) };
  return has(token, "sort")
    ? {
        kind: "sort",
        direction: (tags.sort || undefined) as "asc" | "desc" | undefined,
        isAlphabetical: /al[fp]h?abet|lexico| to [az]$/i.test(token.text),
      }
    : undefined;
}
