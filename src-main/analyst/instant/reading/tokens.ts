import type { Schema } from "../../../catalog/schema.ts";
import type { Language } from "../../../shared/language.ts";
import type { DatePart, Grain } from "../../../shared/plan.ts";
import { wordsOf } from "../../../shared/words.ts";
import { keywords } from "../vocabulary/keywords.ts";
import { isPlural } from "../vocabulary/meanings.ts";
import type { Clause, Mention, Quantity, Time } from "./clauses.ts";
import { holdsDates } from "./columns.ts";
import { impliedBy, namedBy, type Term, valuedBy } from "./terms.ts";
import { numberIn, type Span, type Word } from "./words.ts";

/** A stretch of the question, with every part that it could play. Rules combine tokens until only clauses are left. */
export interface Token extends Span {
  text: string;
  /** Each tag with its value, if it has one. */
  tags: Record<string, string | undefined>;
  name?: Mention;
  value?: Mention;
  time?: Time;
  quantity?: Quantity;
  clause?: Clause;
}

const maxPhraseWords = 10;
const isWordy = ({ text }: Word) => /[\p{L}\p{N}]/u.test(text);

/** The longest phrase at each position, whether it is the grammar's or the data's. */
export function tokensOf(message: string, words: Word[], schema: Schema, language: Language): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < words.length;) {
    const opensSentence = at === 0 || /^[.?!]$/.test(words[at - 1]?.text ?? "");
    let end = Math.min(words.length, at + maxPhraseWords) + 1;
    let found: Token[] | undefined;
    while (!found) found = read(message, words.slice(at, --end), schema, language, opensSentence);
    const name = found[0]?.name;
    if (name && /^(the|del|do|da|el|la|o|a)$/.test(words[at - 1]?.text ?? "")) name.isDefinite = true;
    tokens.push(...found);
    at = end;
  }
  return tokens;
}

function read(
  message: string,
  words: Word[],
  schema: Schema,
  language: Language,
  opensSentence: boolean,
): Token[] | undefined {
  const [first, last] = [words[0], words.at(-1)];
  if (!first || !last) return [];
  if (words.length > 1 && words.some(({ isQuoted }) => isQuoted)) return undefined;
  const span = { start: first.start, end: last.end, text: message.slice(first.start, last.end) };
  const keys = first.isQuoted ? [] : (keywords[language].keys.get(words.map(({ text }) => text).join(" ")) ?? []);
  const plain = first.isQuoted ? wordsOf(first.raw) : words.flatMap(({ text }) => text.match(/[\p{L}\p{N}]+/gu) ?? []);
  const isWhole = isWordy(first) && (isWordy(last) || last.text === ")");
  const isNumeral = !first.isQuoted && words.length === 1 && /^-?[\d.,/-]+$/.test(first.text);
  const isCapitalised = !opensSentence && /^\p{Lu}/u.test(first.raw) && first.raw !== "I" && /\p{Ll}/u.test(message);
  const hasComma = words.some(({ text }) => /^[,.?;]$/.test(text));
  let names = isWhole && !isNumeral && !hasComma ? namedBy(plain, schema) : [];
  const mayBeCountry = keys.length === 0 ? names.length === 0 && words.length <= 3 && !isNumeral : isCapitalised;
  let values = isWhole && !isNumeral ? valuedBy(plain, schema, mayBeCountry) : [];
  if (hasComma)
    values = values.filter((term) => term.kind === "value" && term.values.some((value) => /[,.?;]/.test(value)));
  values = values.map((term) => narrowed(term, first.isQuoted ? first.raw : span.text));

  const tags: Token["tags"] = {};
  const isGrammar = words.every(({ text }) => keywords[language].keys.has(text));
  const isSpelledValue =
    isCapitalised && values.some((term) => term.kind === "value" && term.values.includes(span.text));
  const isCalendarWord = keys.some((key) => /^(month|quarter|half):/.test(key));
  // A verb that is also a stored value, such as "done", may be either.
  if (
    keys.length === 1 &&
    keys[0] === "link" &&
    values.some((term) => term.kind === "value" && term.values.includes(span.text)) &&
    !isCapitalised
  )
    return [{ ...span, tags }];
  if (first.isQuoted) tags.quoted = first.raw;
  else if (isSpelledValue && !isCalendarWord && !keys.includes("agg:sum")) names = keys.length > 0 ? [] : names;
  else {
    if (isGrammar || keys.length > 0 || (!isCapitalised && !opensSentence && /^(the|an?)$/.test(first.text)))
      values = [];
    const expansion = keys.find((key) => key.includes(" "));
    // "Who bought" asks for customers only where it opens the question.
    if (expansion && /^@(customer|seller)/.test(expansion) && !opensSentence) return undefined;
    if (expansion && !names.some(({ cost }) => cost === 0)) return expand(expansion, span, schema);
    for (const key of keys) if (!key.includes(" ")) Object.assign(tags, tagOf(key));
    if (words.length === 1) Object.assign(tags, literalTags(first.text, language));
  }
  const isLittleWord = ["skip", "of", "in", "to", "not", "is", "and", "or", "by"].some((tag) => tag in tags);
  if (
    isLittleWord ||
    (opensSentence &&
      ["ask", "list", "count", "rank"].some((tag) => tag in tags) &&
      !("count" in tags && names.length > 0))
  )
    names = [];
  if (keys.length > 0 && !("label" in tags))
    names = names.filter(({ cost, kind }) => cost < 2 || kind === "figure" || "grain" in tags);
  if (names.length > 0 && values.length > 0) {
    const [nameCost, valueCost] = [names, values].map((terms) => Math.min(...terms.map(({ cost }) => cost)));
    if (!first.isQuoted && (nameCost ?? 0) < (valueCost ?? 0)) values = [];
    else if (first.isQuoted || (valueCost ?? 0) < (nameCost ?? 0) - 0.25 || (isSpelledValue && nameCost !== 0))
      names = [];
  }
  if (tags.grain ?? tags.part)
    names = withTime(names, tags.grain as Grain | undefined, tags.part as DatePart | undefined);
  if (words.length > 1 && keys.length + names.length + values.length === 0) return undefined;

  const token: Token = { ...span, tags };
  const plural = isPlural((language === "en" && !plain.includes("of") ? plain.at(-1) : plain[0]) ?? "");
  if (names.length > 0) [tags.name, token.name] = ["", { ...span, terms: names, isPlural: plural }];
  if (values.length > 0) [tags.value, token.value] = ["", { ...span, terms: values }];
  return [token];
}

/** "A+" and "A-" have the same words, so stored values with different signs are told apart by what was typed. */
function narrowed(term: Term, typed: string): Term {
  if (term.kind !== "value" || term.values.length === 1) return term;
  const signs = (text: string) => text.replace(/[\p{L}\p{M}\p{N}\s.'_]|-(?!$)/gu, "");
  const values = term.values.filter((value) => signs(value) === signs(typed));
  return values.length > 0 ? { ...term, values } : term;
}

/** A column called "Month" gives way to the month of a real date, which also knows its year and its order. */
function withTime(names: Term[], grain: Grain | undefined, part: DatePart | undefined): Term[] {
  const kept = names.filter(
    (term) => term.kind === "column" && (term.cost < 2 || grain === "year") && !holdsDates(term.column),
  );
  const isYearColumn = grain === "year" && kept.some(({ cost }) => cost < 1);
  return [...kept, { kind: "time", grain, part, cost: isYearColumn ? 0.6 : -0.1 }];
}

function tagOf(key: string): Token["tags"] {
  const [tag = "", value = ""] = key.split(":");
  return { [tag]: value };
}

function expand(key: string, span: Span & { text: string }, schema: Schema): Token[] {
  const tokens = key.split(" ").map((part): Token => {
    if (!part.startsWith("@")) return { ...span, tags: tagOf(part) };
    return { ...span, tags: { name: "" }, name: { ...span, terms: impliedBy(part.slice(1), schema), isImplied: true } };
  });
  return tokens.some(({ name }) => name?.terms.length === 0) ? [{ ...span, tags: {} }] : tokens;
}

function literalTags(text: string, language: Language): Token["tags"] {
  if (/^\d{4}-\d\d/.test(text)) return { date: text };
  const parts = text.split("/").map((part) => part.padStart(2, "0"));
  if (parts.length === 2 && /^\d/.test(text)) return { date: parts.toReversed().join("-") };
  if (parts.length === 3) {
    const [first = "", second = "", year] = parts;
    // English is written with either the day or the month first.
    if (language !== "en" || first > "12" || first === second) return { date: `${year}-${second}-${first}` };
    return second > "12" ? { date: `${year}-${first}-${second}` } : {};
  }
  const day = /^(\d{1,2})(st|nd|rd|th|o)$/.exec(text)?.[1];
  if (day) return { dayOfMonth: day };
  const number = numberIn(text, language === "en" ? "." : ",");
  if (number === undefined) return {};
  return /^(1[5-9]|2[01])\d\d$/.test(text) ? { number, year: number } : { number, digits: text };
}
