import type { Clause, Mention } from "./clauses.ts";
import { holdsDates, holdsYears, isAmount } from "./columns.ts";
import type { Term } from "./terms.ts";
import type { Token } from "./tokens.ts";

/** The tokens that a pattern matched, by label, and their neighbours. */
export type Match = Record<string, Token | undefined> & {
  whole: Token;
  before?: Token;
  after?: Token;
  afterNext?: Token;
};

type Replacement = Token | undefined | false;

export interface Rule {
  steps: { label: string; tags: string[]; repeat: string }[];
  build: (match: Match) => Replacement | Replacement[];
}

const parsedPatterns = new Map<string, Rule["steps"]>();

/**
 * A pattern is a row of tags, as in `agg of? n=name|amount`: "|" gives alternatives, "?" and "*" repeat, and a step is
 * labelled by its first tag unless it says otherwise. `build` returns what replaces the tokens, or nothing to decline.
 */
export function rule(pattern: string, build: Rule["build"]): Rule {
  const steps =
    parsedPatterns.get(pattern) ??
    pattern.split(" ").map((step) => {
      const [, label, list = "", repeat = ""] = /^(?:(\w+)=)?([\w|]+)([?*]?)$/.exec(step) ?? [];
      const tags = list.split("|");
      return { label: label ?? tags[0] ?? "", tags, repeat };
    });
  parsedPatterns.set(pattern, steps);
  return { steps, build };
}

/** Applies each rule in turn, from left to right. A rule tries again only where it left fewer tokens, so this ends. */
export function applyRules(start: Token[], rules: Rule[]): Token[] {
  const tokens = [...start];
  const seen = new Set(tokens.flatMap(({ tags }) => Object.keys(tags)));
  for (const { steps, build } of rules) {
    if (!steps.every(({ tags, repeat }) => repeat || tags.some((tag) => seen.has(tag)))) continue;
    for (let at = 0; at < tokens.length; at++) {
      const match: Record<string, Token | undefined> = {};
      const end = matchFrom(tokens, at, steps, 0, match);
      const [first, last] = [tokens[at], tokens[end - 1]];
      if (end <= at || !first || !last) continue;
      const text = [...new Set(tokens.slice(at, end).map((token) => token.text))].join(" ");
      const whole = { start: first.start, end: last.end, text, tags: {} };
      const built = build({ ...match, whole, before: tokens[at - 1], after: tokens[end], afterNext: tokens[end + 1] });
      if (!built) continue;
      const replacement = [built].flat().filter((token) => !!token);
      for (const tag of replacement.flatMap(({ tags }) => Object.keys(tags))) seen.add(tag);
      tokens.splice(at, end - at, ...replacement);
      at += replacement.length < end - at ? -1 : Math.max(0, replacement.length - 2);
    }
  }
  return tokens;
}

function matchFrom(
  tokens: Token[],
  at: number,
  steps: Rule["steps"],
  index: number,
  match: Record<string, Token | undefined>,
): number {
  const step = steps[index];
  if (!step) return at;
  const token = tokens[at];
  if (token && step.tags.some((tag) => tag in token.tags)) {
    const end = matchFrom(tokens, at + 1, steps, step.repeat === "*" ? index : index + 1, match);
    if (end >= 0) {
      match[step.label] ??= token;
      return end;
    }
  }
  return step.repeat ? matchFrom(tokens, at, steps, index + 1, match) : -1;
}

export const has = (token: Token | undefined, ...tags: string[]) => !!token && tags.some((tag) => tag in token.tags);

export function clauseToken(whole: Token, clause: Clause): Token {
  const isTest = ["value", "compare", "missing", "any"].includes(clause.kind);
  return { ...whole, tags: isTest ? { test: "" } : { [`${clause.kind}Clause`]: "" }, clause };
}

export const nameToken = (whole: Token, name: Mention): Token => ({ ...whole, tags: { name: "" }, name });

/** The mention with only the meanings that pass, if any does. */
export function only(mention: Mention | undefined, passes: (term: Term) => boolean): Mention | undefined {
  const terms = mention?.terms.filter(passes) ?? [];
  if (!mention || terms.length === 0) return undefined;
  // A far-fetched meaning must not stand in for a plain one that does not fit.
  const lowest = (list: Term[]) => Math.min(...list.map(({ cost, kind }) => (kind === "figure" ? 0 : cost)));
  const isRowCount = terms.some(({ kind }) => kind === "table");
  return lowest(terms) - lowest(mention.terms) < 2 || isRowCount ? { ...mention, terms } : undefined;
}

export const isFigure = (term: Term) =>
  term.kind === "figure" || term.kind === "metric" || (term.kind === "column" && isAmount(term.column));

export const isDated = (term: Term) => term.kind === "column" && (holdsDates(term.column) || holdsYears(term.column));

/** Something that can be counted. */
export const isThing = (term: Term) => !isFigure(term) && term.kind !== "value";
