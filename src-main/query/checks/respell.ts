import { quoteText } from "../../engine/quote.ts";
import { type Edit, placeOf, spanOf, textAt, tokenSpan } from "../sql/edits.ts";
import type { Inspection } from "./inspection.ts";
import type { TextFilter } from "./text-filters.ts";

/** Makes the filter use the stored spellings of its value. */
export async function respell(
  { comparison, literal }: TextFilter,
  spellings: string[],
  inspection: Inspection,
): Promise<Edit[]> {
  const place = placeOf(literal);
  const text = spellings.map(quoteText).join(", ");
  if (!place) return [];
  if (spellings.length === 1 || comparison.class !== "COMPARISON") return [{ ...place, text }];
  const operator = (await inspection.tokens()).findLast(({ start }) => start < place.start);
  if (!operator || comparison.right !== literal || !/^[=!<>]+$/.test(operator.word)) return [];
  const keyword = comparison.type === "COMPARE_EQUAL" ? "IN" : "NOT IN";
  return [{ start: operator.start, end: place.end, text: ` ${keyword} (${text})` }];
}

/** Makes a LIKE ignore capitals and accents. */
export async function loosenPattern({ operand, literal }: TextFilter, inspection: Inspection): Promise<Edit[]> {
  const tokens = await inspection.tokens();
  const [subject, pattern] = [spanOf(operand, tokens), placeOf(literal)];
  const operator = subject && tokens.find(({ start, word }) => start >= subject.end && /^(i?like|!?~~)/i.test(word));
  if (!operator || !pattern || !/like/i.test(operator.word)) return [];
  const stripped = [subject, pattern].map((span) => ({
    ...span,
    text: `strip_accents(${textAt(inspection.sql, span)})`,
  }));
  return [...stripped, { ...tokenSpan(operator), text: "ILIKE" }];
}
