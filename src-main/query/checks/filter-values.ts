import { distance } from "fastest-levenshtein";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { fold } from "../../shared/words.ts";
import { nameOf } from "../sql/nodes.ts";
import { labelOf } from "../sql/scope.ts";
import { foundNothing } from "./empty-result.ts";
import type { Check, Finding, Inspection } from "./inspection.ts";
import { finding, phrase } from "./messages.ts";
import { smallTableRows } from "./prober.ts";
import { loosenPattern, respell } from "./respell.ts";
import { type TextFilter, textFiltersOf } from "./text-filters.ts";

const maxFilters = 50;
const maxNamedValues = 8;
const plain = (text: string) => fold(text).trim();
const listOf = (values: string[]) => values.slice(0, maxNamedValues).map(quoteText).join(", ");

/** A filter's value that the data lacks, or also spells another way. A difference of capitals or accents is repaired. */
export const filterValues: Check = async function* (scope, inspection) {
  // To such a caller, even a corrected spelling would show a stored value.
  if (inspection.isSchemaOnly) return;
  const filters = textFiltersOf(scope).slice(0, maxFilters);
  for (const filter of filters) {
    const isProven = filter.isRequired && scope.node === inspection.tree && !foundNothing(scope, inspection.frame);
    const others = filters.filter((other) => other !== filter && other.field === filter.field);
    yield* filter.isPattern
      ? patternFindings(filter, isProven, inspection)
      : valueFindings(filter, others, isProven, inspection);
  }
};

async function* valueFindings(filter: TextFilter, others: TextFilter[], isProven: boolean, inspection: Inspection) {
  const { value, field, expression } = filter;
  const { prober, locale } = inspection;
  const listed = listedValues(filter, inspection);
  const isPresent =
    isProven ||
    listed?.includes(value) ||
    (!listed && (await prober.holds(field.relation.stored, `${expression} = ${quoteText(value)}`)) !== false);
  if (isPresent && !listed && field.relation.stored.rowCount > smallTableRows) return;
  const candidates = listed ?? (await nearestValues(filter, inspection));
  const spellings = candidates.filter((each) => plain(each) === plain(value) && each !== value);
  const missed = spellings.filter((each) => !others.some((other) => other.value === each));
  const names = { value: quoteText(value), column: labelOf(field), values: listOf(missed) };
  if (spellings.length > 0 && missed.length === 0) return;
  if (isPresent) {
    if (missed.length > 0) yield finding("warning", locale, "value-has-variants", names);
    return;
  }
  const edits = missed.length > 0 ? await respell(filter, missed, inspection) : [];
  if (edits.length > 0) {
    yield { ...finding("note", locale, "value-matched", names), edits } satisfies Finding;
    return;
  }
  const near = candidates.filter((each) => isNear(plain(each), plain(value)));
  const hint = await hintFor(filter, near, candidates, inspection);
  const isFault = near.length > 0 || (filter.selects && others.length === 0);
  yield finding(isFault ? "warning" : "note", locale, "value-not-found", { ...names, hint });
}

async function* patternFindings(filter: TextFilter, isProven: boolean, inspection: Inspection) {
  const { comparison, value, field, expression } = filter;
  const { prober, locale } = inspection;
  const { stored } = field.relation;
  const asTyped = `${expression} ${nameOf(comparison).endsWith("*") ? "ILIKE" : "LIKE"} ${quoteText(value)}`;
  const loosely = `strip_accents(${expression}) ILIKE strip_accents(${quoteText(value)})`;
  const isPresent = isProven || (await prober.holds(stored, asTyped)) !== false;
  if (isPresent && stored.rowCount > smallTableRows) return;
  const lookUp = `SELECT DISTINCT ${expression} FROM ${stored.sql} WHERE ${loosely} AND NOT ${asTyped} ORDER BY 1 LIMIT 3`;
  const missed = ((await prober.fact([stored], lookUp)) ?? []).map(([each]) => (each as string).slice(0, 80));
  const names = { value: quoteText(value), column: labelOf(field), values: listOf(missed), hint: "" };
  if (isPresent) {
    if (missed.length > 0) yield finding("note", locale, "value-has-variants", names);
    return;
  }
  const edits = missed.length > 0 ? await loosenPattern(filter, inspection) : [];
  if (edits.length > 0) yield { ...finding("note", locale, "value-matched/pattern", names), edits };
  else yield finding(filter.isRequired ? "warning" : "note", locale, "value-not-found", names);
}

/** Every value of the column, where the catalog has them all. */
function listedValues({ field, expression }: TextFilter, { known }: Inspection): string[] | undefined {
  if (expression !== quoteName(field.name)) return undefined;
  const column = known.profileOf(field);
  return column?.partial ? undefined : column?.values;
}

async function nearestValues({ field, expression, value }: TextFilter, { prober }: Inspection): Promise<string[]> {
  const { stored } = field.relation;
  const rows = await prober.fact(
    [stored],
    `FROM (SELECT DISTINCT ${expression} AS stored FROM ${stored.sql}) WHERE length(stored) <= ${2 * value.length + 60}
     ORDER BY jaro_winkler_similarity(lower(strip_accents(trim(stored))), ${quoteText(plain(value))}) DESC, 1 LIMIT 20`,
  );
  return (rows ?? []).flat() as string[];
}

/** A slip or a short form. Values with other digits, such as another month, are other things. */
function isNear(stored: string, typed: string): boolean {
  if (stored === "" || stored.replace(/\D/g, "") !== typed.replace(/\D/g, "")) return false;
  const [short = "", long = ""] = [stored, typed].toSorted((a, b) => a.length - b.length);
  const isPart = long.startsWith(short) || ` ${long} `.includes(` ${short} `);
  return isPart || distance(short, long) <= Math.floor(long.length / 3);
}

async function hintFor({ field, value }: TextFilter, near: string[], candidates: string[], inspection: Inspection) {
  const { prober, locale } = inspection;
  const { stored, fields = [] } = field.relation;
  const siblings = stored.rowCount > smallTableRows ? [] : fields.filter(({ type }) => type === "VARCHAR");
  for (const sibling of siblings.slice(0, maxFilters)) {
    if (await prober.holds(stored, `${quoteName(sibling.name)} = ${quoteText(value)}`))
      return phrase(locale, "value-not-found/elsewhere", { column: labelOf(sibling) });
  }
  if (near.length > 0) return phrase(locale, "value-not-found/near", { values: listOf(near.slice(0, 3)) });
  const isFew = candidates.length > 0 && candidates.length <= maxNamedValues;
  return isFew ? phrase(locale, "value-not-found/all", { values: listOf(candidates.toSorted()) }) : "";
}
