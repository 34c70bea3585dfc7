import type { Schema, SchemaColumn, SchemaTable } from "../../catalog/schema.ts";
import { stem } from "../../shared/words.ts";
import { type Word, wordsIn } from "./parser.ts";

export interface Field {
  table: SchemaTable;
  column: SchemaColumn;
}

export type Term =
  | { kind: "table"; table: SchemaTable }
  | ({ kind: "column" } & Field)
  | ({ kind: "value"; values: string[] } & Field);

export interface Match {
  term: Term;
  start: number;
  end: number;
}

const maxPhraseWords = 8;

/** The spans of the question that name a table, a column or a stored value. A longer span hides those inside it. */
export function matchTerms(words: Word[], { tables }: Schema): Match[] {
  const matches: Match[] = [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= Math.min(words.length, start + maxPhraseWords); end++) {
      const span = words.slice(start, end);
      const keys = new Set([nameKey(span), valueKey(span)]);
      for (const table of tables) {
        for (const key of keys) for (const term of termsOf(table).get(key) ?? []) matches.push({ term, start, end });
      }
    }
  }
  const isInside = (inner: Match, outer: Match) =>
    outer.start <= inner.start && outer.end >= inner.end && outer.end - outer.start > inner.end - inner.start;
  return matches.filter((match) => !matches.some((other) => isInside(match, other)));
}

const nameKey = (words: Word[]) => `name ${words.map(({ text }) => stem(text)).join("")}`;
const valueKey = (words: Word[]) => `value ${words.map(({ text }) => text).join(" ")}`;

const indexes = new WeakMap<SchemaTable, Map<string, Term[]>>();

function termsOf(table: SchemaTable): Map<string, Term[]> {
  const known = indexes.get(table);
  if (known) return known;
  const index = new Map<string, Term[]>();
  const add = (key: string, term: Term) => index.set(key, [...(index.get(key) ?? []), term]);
  const tableWords = wordsIn(table.name);
  add(nameKey(tableWords), { kind: "table", table });
  for (const column of table.columns) {
    const columnWords = wordsIn(column.name);
    add(nameKey(columnWords), { kind: "column", table, column });
    add(nameKey([...tableWords, ...columnWords]), { kind: "column", table, column });
    // Spellings that differ only in case or accents are one value to the person asking.
    for (const [key, values] of Map.groupBy(column.values ?? [], (value) => valueKey(wordsIn(value)))) {
      add(key, { kind: "value", table, column, values });
    }
  }
  indexes.set(table, index);
  return index;
}
