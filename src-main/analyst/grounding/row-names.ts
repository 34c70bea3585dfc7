import { isNumeric, isTemporal } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { languages } from "../../shared/messages.ts";
import { fold, isLabelName, wordsOf } from "../../shared/words.ts";
import type { Witness } from "./evidence.ts";

/** A stretch of a sentence that picks out rows of a result: a customer, a month, a year. */
export interface RowName {
  start: number;
  end: number;
  /** Names of one facet are alternatives; those of different facets narrow each other. */
  facet: string;
  rows: number[];
}

interface Label {
  facet: string;
  words: string;
  /** For a short form that may be an ordinary word too. */
  needsCapital?: boolean;
}

const monthNames = Array.from({ length: 12 }, (_, month) =>
  languages.map((language) =>
    fold(new Date(Date.UTC(2000, month)).toLocaleString(language, { month: "long", timeZone: "UTC" })),
  ),
);

/** Where the sentence names rows of this result, in order. */
export function rowNamesIn(sentence: string, witness: Witness): RowName[] {
  const tokens = [...sentence.matchAll(/[\p{L}\p{M}\p{N}]+(?:[.,]\d+)*/gu)];
  const folded = tokens.map(([token]) => wordsOf(token).join(" "));
  const labelled = witness.rows.flatMap((_, row) => labelsOf(witness, row).map((label) => ({ ...label, row })));
  const byWords = Map.groupBy(labelled, ({ words }) => words);
  const longest = Math.max(0, ...labelled.map(({ words }) => words.split(" ").length));
  const names: RowName[] = [];
  for (const [first, { 0: token, index: start }] of tokens.entries()) {
    if (start < (names.at(-1)?.end ?? 0)) continue;
    for (const last of tokens.slice(first, first + longest).toReversed()) {
      const labels = byWords
        .get(folded.slice(first, tokens.indexOf(last) + 1).join(" "))
        ?.filter(({ needsCapital }) => !needsCapital || /^\p{Lu}/u.test(token));
      if (!labels?.[0]) continue;
      const end = last.index + last[0].length;
      names.push({ start, end, facet: labels[0].facet, rows: labels.map(({ row }) => row) });
      break;
    }
  }
  return names;
}

function labelsOf({ columns, rows }: Witness, row: number): Label[] {
  // A date after the first amount, such as that of the last order, describes its row and does not name it.
  const firstAmount = columns.findIndex(({ name, type }) => isNumeric(type) && !isPeriodName(name));
  return columns.flatMap(({ name, type }, index): Label[] => {
    const value = rows[row]?.[index] ?? null;
    const text = plainText(value);
    if (isTemporal(type) || /^\d{4}(-\d\d(-\d\d)?)?$/.test(text) || (isNumeric(type) && isPeriodName(name))) {
      return index < firstAmount ? periodLabels(text, name) : [];
    }
    if (typeof value !== "string" || !/\p{L}{2}/u.test(value)) return [];
    const words = wordsOf(value);
    const [first = ""] = words;
    const short = words.length > 1 && first.length > 3 ? [{ facet: name, words: first, needsCapital: true }] : [];
    return [{ facet: name, words: words.join(" ") }, ...short];
  });
}

function isPeriodName(name: string): boolean {
  return isLabelName(name) || isMonthName(name);
}

function isMonthName(name: string): boolean {
  return /^(month|mes)( |$)/.test(wordsOf(name).join(" "));
}

function periodLabels(text: string, name: string): Label[] {
  const [, year, month = isMonthName(name) ? text : ""] = /^(\d{4})(?:-(\d\d)|$)/.exec(text) ?? [];
  // A year or a quarter is stored as its first day, which does not make it January's.
  const isCoarse = wordsOf(name).some((word) => /^(year|quarter|week|ano|trimestre|semana)$/.test(word));
  const months = isCoarse && !isMonthName(name) && !/month|mes/.test(fold(name)) ? [] : monthNames[Number(month) - 1];
  return [
    ...(year ? [{ facet: `${name} year`, words: year }] : []),
    ...(months ?? []).flatMap((words) => [
      { facet: `${name} month`, words, needsCapital: words === "may" },
      { facet: `${name} month`, words: words.slice(0, 3), needsCapital: true },
    ]),
  ];
}
