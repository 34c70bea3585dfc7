import { isoDay } from "../../shared/calendar.ts";
import { either, keyed, map, optional, type Parser, phrase, sequence } from "./parser.ts";
import { english } from "./vocabulary.ts";

/** From `start` up to, but not including, `end`. */
export interface Period {
  start: string;
  end: string;
}

const monthsIn = { month: 1, quarter: 3, year: 12 };

export function periodParser(today: string): Parser<Period> {
  const year: Parser<number> = ({ words }, at) =>
    /^(19|20)\d\d$/.test(words[at]?.text ?? "") ? [[Number(words[at]?.text), at + 1]] : [];
  const nth = (entries: string[]) => either(...entries.map((entry, index) => map(phrase(entry), () => index)));
  const ofYear = map(sequence(optional(phrase(english.of)), year), ([, value]) => value);
  const { month, quarter, year: yearWord } = english.grains;
  const relative = sequence(
    keyed({ current: english.thisPeriod, previous: english.lastPeriod }),
    keyed({ month, quarter, year: yearWord }),
  );
  return either(
    map(year, (value) => months(value, 0, 12)),
    map(sequence(nth(english.quarters), ofYear), ([index, value]) => months(value, index * 3, 3)),
    map(sequence(year, nth(english.quarters)), ([value, index]) => months(value, index * 3, 3)),
    map(sequence(nth(english.months), ofYear), ([index, value]) => months(value, index, 1)),
    map(relative, ([which, unit]) => {
      const length = monthsIn[unit];
      const current = Math.floor((Number(today.slice(5, 7)) - 1) / length);
      return months(Number(today.slice(0, 4)), (which === "previous" ? current - 1 : current) * length, length);
    }),
  );
}

function months(year: number, skipped: number, count: number): Period {
  return { start: isoDay(year, skipped + 1, 1), end: isoDay(year, skipped + count + 1, 1) };
}
