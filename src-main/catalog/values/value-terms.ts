import { quoteName } from "../../engine/quote.ts";
import { maxValueLength } from "../profile-table.ts";

/** A way to find a stored value: by all of its words, or by one. */
export interface ValueTerm {
  term: string;
  value: string;
  isWhole: boolean;
}

const examplesPerWord = 4;
// Spaces and punctuation, as ranges: Unicode's classes take DuckDB longer to compile than a small table takes to index.
const separators = "[\\x00-/:-@\\[-`{-\u00A9\u00AB-\u00B9\u00BB-\u00BF\u2000-\u206F\u3000-\u3003]+";
const separatorPattern = new RegExp(separators);

/** The words of a text without case, accents or punctuation. `termsSql` folds stored values in the same way. */
export function valueWords(text: string): string[] {
  const bare = text.toWellFormed().normalize("NFD").replace(/\p{M}/gu, "").normalize("NFC");
  // DuckDB has no rule for the Greek final sigma.
  return bare.toLowerCase().replaceAll("ς", "σ").split(separatorPattern).filter(Boolean);
}

/** Rows of `term, place, value, whole`, where `place` is an index into `columns`. `holding` keeps values with such a word. */
export function termsSql(relation: string, columns: string[], holding?: string[]): string {
  const cells = columns.map((name) => `${quoteName(name)}::VARCHAR`);
  const [place, cell] =
    cells.length > 1 ? [`unnest(range(${cells.length}))`, `unnest([${cells.join(", ")}])`] : ["0", cells.join()];
  const folded = "replace(lower(strip_accents(value)), 'ς', 'σ')";
  // The words hold no ASCII punctuation, so they are safe in a pattern.
  const wanted = holding ? `AND regexp_matches(${folded}, '${holding.join("|")}')` : "";
  return `
    WITH cells AS (SELECT ${place} AS place, ${cell} AS value FROM ${relation}),
    different AS (SELECT DISTINCT place, value FROM cells WHERE length(value) <= ${maxValueLength} ${wanted}),
    keyed AS MATERIALIZED (
      SELECT trim(regexp_replace(${folded}, '${separators}', ' ', 'g')) AS term, place, value FROM different
    ),
    words AS (SELECT unnest(string_split(term, ' ')) AS term, place, value FROM keyed WHERE contains(term, ' '))
    SELECT term, place, value, 1 AS whole FROM keyed WHERE term <> ''
    UNION ALL
    SELECT term, place, unnest(min(value, ${examplesPerWord})), 0 FROM words
    WHERE length(term) >= 3 AND NOT regexp_matches(term, '[0-9]') GROUP BY term, place`;
}
