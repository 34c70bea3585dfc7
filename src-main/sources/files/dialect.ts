import Papa from "papaparse";
import { Problem } from "../../shared/problem.ts";
import { isNumber } from "../values/number-forms.ts";
import { fieldMark } from "./cell-writer.ts";

export interface Dialect {
  delimiter: string;
  quoteChar: string;
  escapeChar: string;
  /** Opens with Excel's `sep=;` line. */
  hasHint: boolean;
}

const none = "\uFFFF";
// In order of preference: a file that splits evenly on both tabs and commas has commas in its text.
const delimiters = ["\t", ";", "|", ",", "; ", ", "];
const quotings = [
  { quoteChar: '"', escapeChar: '"' },
  { quoteChar: '"', escapeChar: "\\" },
  { quoteChar: none, escapeChar: none },
];
const sampleRows = 300;

export function parseRows(text: string, { delimiter, quoteChar, escapeChar }: Omit<Dialect, "hasHint">) {
  return Papa.parse<string[]>(text, { delimiter, quoteChar, escapeChar, newline: "\n", preview: sampleRows });
}

/** The separator and quoting under which the most lines have the same number of fields. */
export function dialectOf(text: string, chosen: string | undefined): Dialect {
  const head = text.slice(0, 1 << 17);
  if (head.split("\0").length * 10 > head.length + 10)
    throw new Problem(
      "unreadable-source",
      "It is not text. If it is UTF-16 with no byte-order mark, give the encoding: --encoding utf-16le.",
    );
  const hint = /^"?sep=(.)"?\n/i.exec(head)?.[1];
  const given = chosen?.replace(/^(\\t|tab)$/, "\t") ?? hint;
  const candidates = (given ? [given] : delimiters.filter((delimiter) => head.includes(delimiter))).flatMap(
    (delimiter) =>
      // Quotes are ordinary characters only where no field needs them, which is not so between commas.
      quotings.slice(0, /^[\t|]$/.test(delimiter) ? 3 : 2).map((quoting) => ({ delimiter, ...quoting })),
  );
  const lines = head
    .split("\n", sampleRows)
    .map((line) => line.trim())
    .filter(Boolean);
  const isOneColumnOfNumbers =
    !lines[0]?.includes(",") && lines.slice(1).filter((line) => isNumber(line)).length >= 0.8 * (lines.length - 1);
  let best = { delimiter: given ?? fieldMark, quoteChar: '"', escapeChar: '"' };
  let bestScore = given ? -Infinity : isOneColumnOfNumbers ? Infinity : 0;
  for (const candidate of candidates) {
    const score = scoreOf(head, candidate);
    if (score > bestScore) [best, bestScore] = [candidate, score];
  }
  return { ...best, hasHint: hint !== undefined };
}

function scoreOf(head: string, dialect: Omit<Dialect, "hasHint">): number {
  const { data, errors } = parseRows(head, dialect);
  const rows = data.filter((row) => row.join("").trim() !== "");
  const split = rows.filter(({ length }) => length > 1);
  // A list of names in which a few have commas is one column.
  if (split.length * 2 <= rows.length && rows[0]?.length === 1 && (split.length < 2 || hasLoneRowsAmong(rows)))
    return 0;
  const even = Math.max(0, ...[...Map.groupBy(split, ({ length }) => length).values()].map(({ length }) => length));
  const faults = errors.filter(({ code }) => code === "InvalidQuotes").length;
  const strayQuotes = split.filter((row) => row.some((cell) => /^ ?"/.test(cell))).length;
  return (even + split.length) / (2 * rows.length + faults + strayQuotes);
}

/** Titles and notes come before and after a table's rows, not one by one among them. */
function hasLoneRowsAmong(rows: string[][]): boolean {
  const first = rows.findIndex(({ length }) => length > 1);
  const last = rows.findLastIndex(({ length }) => length > 1);
  return rows.slice(first, last).some(({ length }) => length === 1);
}
