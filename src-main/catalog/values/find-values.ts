import type { MatchingValue } from "../../shared/catalog.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { corrections, isFunctionWord, minTypoLength, otherNumbers } from "../search/terms.ts";
import { type ValueTerm, valueWords } from "./value-terms.ts";

export interface ValueHit extends Pick<MatchingValue, "column" | "value" | "match"> {
  table: VisibleTable;
  /** The query's own words that found it. */
  phrase: string;
}

export type FoundTerm = ValueTerm & Pick<ValueHit, "table" | "column">;
type Lookup = (terms: string[], openings?: string[]) => FoundTerm[];

const maxWords = 200;
const maxPhraseWords = 12;
const maxCorrectedWords = 6;
const maxSpellings = 4;
const matchOrder = ["exact", "near", "part"];

/** The runs of the query's words that could be a stored value. */
export function phrasesOf(query: string): string[][] {
  const words = valueWords(query).slice(0, maxWords);
  // "IN" and "US" are codes, where "in" and "us" are grammar.
  const codes = new Set(query.match(/\b[A-Z]{2,}\b/g)?.map((code) => code.toLowerCase()));
  const isTelling = (word: string) => codes.has(word) || !(isFunctionWord(word) || /^\d{1,3}$/.test(word));
  return words
    .flatMap((_, start) =>
      words.slice(start, start + maxPhraseWords).map((__, more) => words.slice(start, start + more + 1)),
    )
    .filter((phrase) => phrase.some(isTelling) || phrase.length === words.length);
}

/** The stored values that the query names, best first. A word that `isName` is not taken for a typo. */
export function findValues(query: string, lookup: Lookup, isName: (word: string) => boolean): ValueHit[] {
  const phrases = phrasesOf(query);
  const texts = phrases.map((words) => words.join(" "));
  const openings = phrases.filter((words) => words.length > 1 && !words.some(isFunctionWord));
  const hit = ({ table, column, value }: FoundTerm, phrase: string, match: ValueHit["match"]): ValueHit => ({
    table,
    column,
    value,
    phrase,
    match,
  });
  const hits = lookup(
    texts,
    openings.map((words) => words.join(" ")),
  ).map((found) => hit(found, found.term, found.isWhole ? "exact" : "part"));

  const known = new Set(hits.flatMap(({ phrase }) => phrase.split(" ")));
  const unknown = [...new Set(texts)].filter((text) => !text.includes(" ") && !known.has(text));
  const doubted = new Set(
    unknown.filter((word) => word.length >= minTypoLength && !isName(word)).slice(0, maxCorrectedWords),
  );
  const spellings = new Map(
    unknown.map((word) => {
      const found = lookup([...otherNumbers(word), ...(doubted.has(word) ? corrections(word) : [])]);
      return [word, [...new Set(found.map(({ term }) => term))].slice(0, maxSpellings)];
    }),
  );
  const respelled = new Map<string, string>();
  for (const words of phrases) {
    for (const [index, word] of words.entries()) {
      for (const other of spellings.get(word) ?? []) respelled.set(words.with(index, other).join(" "), words.join(" "));
    }
  }
  for (const found of lookup([...respelled.keys()]))
    hits.push(hit(found, respelled.get(found.term) ?? "", found.isWhole ? "near" : "part"));
  return bestFirst(hits, new Set(texts));
}

/** "new york" as a whole value hides the values that only share "new" or "york". */
function bestFirst(hits: ValueHit[], asked: Set<string>): ValueHit[] {
  const wholes = [...new Set(hits.filter(({ match }) => match !== "part").map(({ phrase }) => ` ${phrase} `))];
  const wholeIn = new Set(hits.filter(({ match }) => match !== "part").map(placeOf));
  const isHidden = (hit: ValueHit) =>
    hit.match === "part" &&
    (wholeIn.has(placeOf(hit)) ||
      wholes.some((whole) => whole.length > hit.phrase.length + 2 && whole.includes(` ${hit.phrase} `)));
  const sharedLetters = ({ match, phrase, value }: ValueHit) =>
    Math.max(
      phrase.length,
      match === "part"
        ? valueWords(value)
            .filter((word) => asked.has(word))
            .join(" ").length
        : 0,
    );
  return hits
    .filter((hit) => !isHidden(hit))
    .map((hit) => ({ hit, rank: matchOrder.indexOf(hit.match), letters: sharedLetters(hit) }))
    .toSorted((a, b) => a.rank - b.rank || b.letters - a.letters)
    .map(({ hit }) => hit);
}

function placeOf({ table, column, phrase }: ValueHit): string {
  return `${table.sqlName}\0${column}\0${phrase}`;
}
