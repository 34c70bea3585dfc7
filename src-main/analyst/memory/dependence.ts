import type { Plan } from "../../shared/plan.ts";
import type { VerifiedQuery } from "../../shared/verified-query.ts";
import { fold, wordsOf } from "../../shared/words.ts";

const relativeTime =
  /\b(today|yesterday|tomorrow|now|ago|last|past|previous|prior|this|current(ly)?|next|recent(ly)?|latest|so far|to date|[ymq]td|overdue|hoy|ayer|manana|ahora|hace|pasad[oa]s?|ultim[oa]s?|anterior(es)?|est[ea]|actual(mente)?|proxim[oa]s?|reciente\w*|hoje|ontem|amanha|agora|atras|passad[oa]s?|[nd]est[ea]|atual(mente)?|recente\w*)\b/;
const pointsBack =
  /^(and|now|only|also|what about|how about|same|y|ahora|solo|e|agora|so|apenas)\b|\b(it|its|they|them|their|those|these|that one|same|instead|above|ell[oa]s|es[oa]s?|mism[oa]s?|el[ea]s|del[ea]s?|ess[ea]s?|isso|mesm[oa]s?)\b/;
const minStandaloneWords = 3;

/** What, other than the question's own words, a query may have depended on. A plan's relative periods move with the day. */
export function dependenceOf(
  question: string,
  { sql, plan }: { sql: string; plan?: Plan },
  followsOtherTurns: boolean,
): VerifiedQuery["exampleOnly"] {
  const asked = fold(question);
  const fixed = plan ? JSON.stringify(plan) : sql;
  const years = fixed.match(/(?<![\d.])(19|20)\d\d(?![\d.])/g)?.map(Number) ?? [];
  // The year after the one asked for may close a range.
  const isAsked = (year: number) => asked.includes(String(year)) || asked.includes(String(year - 1));
  const movesWithTheDay = plan && fixed.includes('"offset":');
  if ((relativeTime.test(asked) && !movesWithTheDay) || !years.every(isAsked)) return "depends-on-date";
  if (!followsOtherTurns) return undefined;

  const words = wordsOf(question);
  const filters =
    /\b(?:where|having|qualify|limit)\b.*/is.exec(sql)?.[0].replace(/\b(group|order) by [\d, ]+/gi, "") ?? "";
  const literals = [...filters.matchAll(/'((?:[^']|'')*)'|\b\d+\b/g)]
    .map(([whole, text]) => text ?? whole)
    .filter((text) => !/^\d{4}-\d\d/.test(text));
  const carriesAFilter = literals.some((text) => !wordsOf(text).every((word) => words.includes(word)));
  return words.length < minStandaloneWords || pointsBack.test(asked) || carriesAFilter
    ? "depends-on-thread"
    : undefined;
}
