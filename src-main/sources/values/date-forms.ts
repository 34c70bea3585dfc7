import { languages } from "../../shared/messages.ts";
import { fold } from "../../shared/words.ts";

export type DateOrder = "day-first" | "month-first";

/** The ISO day that a text means under each order. One that names its month means the same under both. */
export interface Day extends Partial<Record<DateOrder, string>> {
  hasShortYear: boolean;
}

const clock = String.raw`(?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?`;
/** The time that ends a date. Its groups are the clock, the "a" or "p" of a 12-hour clock, and the offset. */
export const timePattern = String.raw`(?:T|,? +(?:at |a las |às |- )?)(${clock})(?:[ ${"\u202F"}]?([aApP])\.? ?[mM]\.?)? ?(Z|UTC|GMT|[-+](?:0\d|1[0-4])(?::?[0-5]\d)?)?$`;
export const isoPattern = String.raw`\d{4}-\d\d-\d\d(?:[ T]${clock})?`;

const timeExpression = new RegExp(timePattern);
const fillers = new Set(["de", "del", "of", "st", "nd", "rd", "th", "o", "feira"]);
let names: { months: string[][]; weekdays: string[] } | undefined;

function calendarNames() {
  const inAll = (options: Intl.DateTimeFormatOptions, count: number, dateOf: (index: number) => Date) => {
    const formats = languages.map((language) => new Intl.DateTimeFormat(language, options));
    return Array.from({ length: count }, (_, index) => formats.map((format) => fold(format.format(dateOf(index)))));
  };
  names ??= {
    months: inAll({ month: "long" }, 12, (month) => new Date(2000, month, 15)),
    weekdays: inAll({ weekday: "long" }, 7, (day) => new Date(2000, 0, day + 1)).flat(),
  };
  return names;
}

/** From 1 to 12 for a month's name or abbreviation in English, Spanish or Portuguese; otherwise 0. */
export function monthNumber(text: string): number {
  const word = fold(text).replace(/\.$/, "").replace("setiembre", "septiembre");
  if (word.length < 3) return 0;
  return calendarNames().months.findIndex((spellings) => spellings.some((name) => name.startsWith(word))) + 1;
}

export function isDate(text: string): boolean {
  return parseDay(text.replace(timeExpression, "")) !== undefined;
}

/** Reads a date that has no time. A month with its year, such as "Jan 2025", is that month's first day. */
export function parseDay(text: string): Day | undefined {
  if (text.length > 48 || !/\d\d/.test(text)) return undefined;
  const [, a = "", separator, b = "", c = ""] = /^(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})$/.exec(text) ?? [];
  if (a.length === 4) return dayOf(a, [b, c]);
  // 1.2.10 is a version.
  if (a) return separator === "." && c.length < 4 && text.length < 8 ? undefined : dayOf(c, [b, a], [a, b]);
  const [, month, year = ""] = /^(\d\d)\/((?:19|20)\d\d)$/.exec(text) ?? [];
  return month ? dayOf(year, [month, "1"]) : parseNamedMonth(text);
}

function parseNamedMonth(text: string): Day | undefined {
  const tokens = (fold(text).match(/[a-z]+|\d+|[^-\s,./°]/g) ?? []).filter((token) => !fillers.has(token));
  const words = tokens.filter((token) => !/^\d/.test(token));
  const [first = "", second = "", third] = tokens.filter((token) => /^\d/.test(token));
  const [weekday = ""] = words;
  const hasWeekday = words.length === 2 && calendarNames().weekdays.some((name) => name.startsWith(weekday));
  const month = words.length === 1 || hasWeekday ? String(monthNumber(words.at(-1) ?? "")) : "0";
  if (month === "0" || third) return undefined;
  // "Mar 25" could be a day or a month.
  if (!second) return first.length === 4 ? dayOf(first, [month, "1"]) : undefined;
  return first.length === 4 ? dayOf(first, [month, second]) : dayOf(second, [month, first]);
}

type MonthAndDay = [month: string, day: string];

function dayOf(yearText: string, dayFirst: MonthAndDay, monthFirst = dayFirst): Day | undefined {
  const hasShortYear = yearText.length === 2;
  const year = Number(yearText) + (hasShortYear ? (Number(yearText) < 50 ? 2000 : 1900) : 0);
  const iso = ([month, day]: MonthAndDay) => {
    const date = new Date(Date.UTC(year, Number(month) - 1, Number(day)));
    const isReal = year >= 1000 && date.getUTCMonth() + 1 === Number(month) && date.getUTCDate() === Number(day);
    return isReal ? date.toISOString().slice(0, 10) : undefined;
  };
  const day = { "day-first": iso(dayFirst), "month-first": iso(monthFirst), hasShortYear };
  return (day["day-first"] ?? day["month-first"]) ? day : undefined;
}

export function isYear(text: string): boolean {
  return /^(19|20)\d\d$/.test(text);
}

/** Whether a header names a period: a date, month, quarter or year. */
export function isPeriod(text: string): boolean {
  const [, word = ""] = /^(\p{L}+\.?)(?:[-/ ']+\d\d)?$/u.exec(text) ?? [];
  const numbered = /^(?:(?:FY ?)?(?:19|20)?\d\d[-/ ]?)?(?:[QTHS][1-4]|[1-4][QT])(?:[-/ ]?(?:FY ?)?(?:19|20)?\d\d)?$/i;
  const yearOrMonth = /^FY ?(?:19|20)?\d\d$|^(?:19|20)\d\d(?:[-/M]\d\d)?$/;
  return monthNumber(word) > 0 || numbered.test(text) || yearOrMonth.test(text) || isDate(text);
}
