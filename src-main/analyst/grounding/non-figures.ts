import { plainText } from "../../shared/format-value.ts";
import type { Evidence } from "./evidence.ts";

const months =
  "jan(uary|eiro)?|feb(ruary|rero)?|fev(ereiro)?|mar(ch|zo|[cç]o)?|apr(il)?|abr(il)?|may(o)?|maio|jun(e|io|ho)?|jul(y|io|ho)?|aug(ust)?|ago(sto)?|sep(t|tember|tiembre)?|set(embro)?|oct(ober|ubre)?|out(ubro)?|nov(ember|iembre|embro)?|dec(ember)?|dic(iembre)?|dez(embro)?|ene(ro)?";
const beforeYear = `in|of|for|from|to|since|until|through|during|between|and|than|vs|versus|over|the|year|early|late|mid|fy|[qht][1-4]|en|de|del|desde|hasta|entre|y|a|al|que|para|em|até|e|ano|año|${months}`;

const periodNames =
  /(?<![\p{L}\p{N}])(?:[QT][1-4]|[HS][12]|(?:1st|2nd|3rd|4th|[1-4]\.?[ºo°]) (?:quarter|half|trimestre|semestre))(?![\p{L}\p{N}])/giu;
const isoDates = /\b(\d{4})-\d\d(?:-(\d\d))?(?:[T ]\d\d:[\d:.]+Z?)?\b/g;
const slashedDates = /\b(\d\d?)\/(\d\d?)\/(\d{4})\b/g;
const dayAndMonth = new RegExp(
  String.raw`(?<![\p{L}\d.,])(?:(?:${months})\.? (\d\d?)(?:st|nd|rd|th)?(?![\d%]|[.,]\d)|(\d\d?)(?:st|nd|rd|th|º)? (?:de |of )?(?:${months}))(?!\p{L})(?:,? (\d{4})\b)?`,
  "giu",
);
const years = new RegExp(
  String.raw`(?<=^\W*|(?<!\p{L})(?:${beforeYear})\.?[ /-]?|\d{4} ?[–-] ?|\()((?:19|20)\d\d)(?![\d%]|[.,]\d| (?:units|orders|customers|dollars))`,
  "giu",
);

/** Blanks out what has digits or number words but states no figure: names from the data, and dates that the queries covered. */
export function maskNonFigures(sentence: string, evidence: Evidence): string {
  const blank = (text: string) => "\uFFFC".repeat(text.length);
  const stored = evidence.witnesses.flatMap(({ rows, columns }) =>
    rows.flatMap((row) => row.filter((_, index) => columns[index]?.origin === "data").map(plainText)),
  );
  const lowered = sentence.toLowerCase();
  const names = [...stored, ...evidence.names]
    .flatMap((name) => [name, name.replaceAll("_", " ")])
    .filter(
      (name) => Number.isNaN(Number(name)) && !/^[\d.,%$€£\s]+$/.test(name) && lowered.includes(name.toLowerCase()),
    )
    .toSorted((a, b) => b.length - a.length);

  const known = [
    ...evidence.names,
    ...evidence.witnesses.flatMap(({ cell, rows }) => [cell.code, JSON.stringify(rows)]),
  ].join(" ");
  const knowsYear = (year: string) =>
    new RegExp(String.raw`(?<![\d.])${year}(?!\d|\.\d)`).test(known) || evidence.isGiven(Number(year));
  // A period that the query ended before the first of a month is spoken of by its last day.
  const knowsDay = (day: string) =>
    known.includes(`-${day.padStart(2, "0")}`) ||
    evidence.isGiven(Number(day)) ||
    (Number(day) >= 28 && /\d{4}-\d\d-01/.test(known));

  const masked = sentence
    .replace(isoDates, (date, year: string, day?: string) =>
      knowsYear(year) && (!day || knowsDay(day)) ? blank(date) : date,
    )
    .replace(slashedDates, (date, first: string, second: string, year: string) =>
      knowsYear(year) && knowsDay(String(Math.max(Number(first), Number(second)))) ? blank(date) : date,
    )
    .replace(years, (year) => (knowsYear(year) ? blank(year) : year))
    .replace(dayAndMonth, (date) => {
      const [day = "", year] = date.match(/\d+/g) ?? [];
      return knowsDay(day) && (!year || knowsYear(year)) ? blank(date) : date;
    });
  return names.reduce(
    (text, name) =>
      text.replace(
        new RegExp(String.raw`(?<![\p{L}\p{N}]|\d[.,])${RegExp.escape(name)}(?![\p{L}\p{N}]|[.,]\d)`, "giu"),
        blank,
      ),
    masked.replace(periodNames, blank),
  );
}
