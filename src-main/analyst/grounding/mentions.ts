import type { Language } from "../../shared/language.ts";
import { fold } from "../../shared/words.ts";
import { countsAloneIn, fractions, numerals, ratios, scales, shortScales, uncheckable } from "./number-words.ts";

/** A value that a mention may stand for, and how far rounding may have moved it. */
export interface Quantity {
  value: number;
  tolerance: number;
}

/** A stretch of text that states a number. With no readings, it is a number that nothing can confirm. */
export interface Mention {
  start: number;
  end: number;
  kind: "amount" | "percent" | "ratio";
  /** "1.234" is two readings. */
  readings: Quantity[];
  isNegative?: boolean;
}

interface Token {
  text: string;
  start: number;
  end: number;
}

// A space groups digits only in threes, so that "in 2024 15 orders" is two numbers.
const digits = String.raw`(?:\d{1,3}(?:[ \u00a0\u202f\u2009]\d{3})+(?!\d)|\d+|(?<![\p{L}\p{N}.])(?=\.\d))(?:[.,'’_]\d+)*(?:e[-+]?\d+)?`;
const tokenPattern = new RegExp(
  String.raw`(?=[\d.])(?:${digits})(?<=\d)|\p{N}+|\p{Script=Han}|[\p{L}\p{M}]+|[%％‰×]`,
  "giu",
);
const hanNumerals = /[〇零二两三四五六七八九十百千万亿億兆]/;
const percentWords =
  /^(%|％|percent|pct|pp|porciento|prozent|per cent|por ciento|por cento|percentage points?|puntos porcentuales|pontos percentuais)$/;
const timesWords = /^(x|×|times|fold|veces|vezes)$/;
const comparatives = /^(as|the|that|more|less|(high|larg|bigg|great|low|small)er|mas|mais|menos|ma[yi]or|menor)$/;
const joiners = new Set(["and", "y", "e"]);
const onlyWords = new Set([
  "only",
  "just",
  "exactly",
  "solo",
  "solamente",
  "apenas",
  "so",
  "somente",
  "exactamente",
  "exatamente",
]);

/** Every number that the text states, in digits or words. */
export function findMentions(text: string, language: Language): Mention[] {
  const tokens = [...text.matchAll(tokenPattern)].map(({ 0: raw, index }) => ({
    text: /\p{N}/u.test(raw) ? raw : fold(raw),
    start: index,
    end: index + raw.length,
  }));
  const mentions: Mention[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const found = mentionAt({ text, tokens, language }, at);
    if (!found) continue;
    mentions.push(found.mention);
    at = found.last;
  }
  return mentions;
}

interface Scan {
  text: string;
  tokens: Token[];
  language: Language;
}

/** The word at `at`, if only spaces or a hyphen part it from the one before. */
function adjoining({ text, tokens }: Scan, at: number): string {
  const [before, token] = [tokens[at - 1], tokens[at]];
  return before && token && /^[\s*_-]*$/.test(text.slice(before.end, token.start)) ? token.text : "";
}

function mentionAt(scan: Scan, first: number): { mention: Mention; last: number } | undefined {
  const { text: word = "", start = 0 } = scan.tokens[first] ?? {};
  const next = adjoining(scan, first + 1);
  const spanning = (last: number, kind: Mention["kind"], readings: Quantity[]) => ({
    mention: {
      start,
      end: scan.tokens[last]?.end ?? start,
      kind,
      readings,
      isNegative: /(^|[\s(:$€£])[-−–][$€£]?$/.test(scan.text.slice(Math.max(0, start - 3), start)),
    },
    last,
  });

  const isDigits = /^\.?\d/.test(word);
  if (
    uncheckable.test(word) ||
    uncheckable.test(`${word} ${next}`) ||
    hanNumerals.test(word) ||
    (!isDigits && /\p{N}/u.test(word))
  ) {
    return spanning(first, "amount", []);
  }
  const denominator = fractions.get(next);
  const numerator = word === "a" ? 1 : numerals.get(word);
  if (
    denominator &&
    numerator &&
    /^(of|de|del|do|da|dos|das|more|less|higher|lower)?$/.test(adjoining(scan, first + 2))
  ) {
    return spanning(first + 1, "ratio", [roughly(numerator / denominator)]);
  }
  const ratio = ratios.get(word);
  // "The first half of 2024" is a period.
  if (
    ratio &&
    !/^(first|second|last|primera|segunda|primeira)$/.test(scan.tokens[first - 1]?.text ?? "") &&
    next !== "check"
  ) {
    const scale = scales.get(next) ?? scales.get(adjoining(scan, first + 2));
    return scale && ratio < 1
      ? spanning(first + (scales.has(next) ? 1 : 2), "amount", [roughly(ratio * scale)])
      : spanning(first, "ratio", [roughly(ratio)]);
  }

  const number = isDigits ? digitsAt(scan, first) : wordsAt(scan, first);
  if (!number) return undefined;
  const [after, afterThat] = [adjoining(scan, number.last + 1), adjoining(scan, number.last + 2)];
  if (percentWords.test(`${after} ${afterThat}`)) return spanning(number.last + 2, "percent", number.readings);
  if (percentWords.test(after)) return spanning(number.last + 1, "percent", number.readings);
  if (timesWords.test(after) && (after.length === 1 || comparatives.test(afterThat)))
    return spanning(number.last + 1, "ratio", number.readings);
  // "7 times" may be a count as well as a ratio, and an amount matches either.
  if (timesWords.test(after) || after === "‰")
    return spanning(number.last + 1, "amount", after === "‰" ? [] : number.readings);
  const isOrdinaryWord = !isDigits && number.last === first && !countsAlone(scan, first);
  return isOrdinaryWord ? undefined : spanning(number.last, "amount", number.readings);
}

function countsAlone(scan: Scan, at: number): boolean {
  const word = scan.tokens[at]?.text ?? "";
  const before = scan.tokens[at - 1]?.text ?? "";
  if (onlyWords.has(before) && numerals.get(word) === 1) return true;
  if (
    word === "one" &&
    (/^(the|this|that|no|each|which|any|other|\w+est)$/.test(before) ||
      /^(of|possible|likely|reason)$/.test(adjoining(scan, at + 1)))
  )
    return false;
  return countsAloneIn[word]?.includes(scan.language) ?? true;
}

function roughly(value: number): Quantity {
  return { value, tolerance: value * 0.06 };
}

function digitsAt(scan: Scan, first: number): { readings: Quantity[]; last: number } {
  let readings = readDigits(scan.tokens[first]?.text ?? "", scan.language);
  let last = first;
  for (;;) {
    const word = adjoining(scan, last + 1);
    const scale = scales.get(word) ?? (last === first ? shortScales.get(word) : undefined);
    if (!scale) return { readings, last };
    readings = readings.map(({ value, tolerance }) => ({
      value: value * scale,
      tolerance: Math.min(tolerance, value * 0.05) * scale,
    }));
    last++;
  }
}

function readDigits(raw: string, language: Language): Quantity[] {
  const [mantissa = "", exponent = "0"] = raw
    .toLowerCase()
    .replace(/[\s'’_]/g, "")
    .split("e");
  const forms = [/^(\d*|\d{1,3}(?:,\d{2,3})*,\d{3})(?:\.(\d+))?$/, /^(\d+|\d{1,3}(?:\.\d{3})+)(?:,(\d+))?$/];
  const readings = forms.flatMap((form) => {
    const [isMatch, whole = "", fraction = ""] = form.exec(mantissa) ?? [];
    if (!isMatch) return [];
    const plain = whole.replace(/\D/g, "");
    const value = Number(`${plain || 0}.${fraction}0e${exponent}`);
    // The zeros of "23,000" may be rounding, but only of the last few percent.
    const zeros = fraction ? 0 : (/(?<=[1-9])0+$/.exec(plain)?.[0].length ?? 0);
    const half = 0.5 * 10 ** (Number(exponent) - fraction.length);
    return [{ value, tolerance: zeros > 1 ? Math.max(half, Math.min(half * 10 ** zeros, value * 0.05)) : half }];
  });
  // An English reader takes "7.000" as seven, but Spanish and Portuguese are written both ways.
  return language === "en" ? readings.slice(0, 1) : readings;
}

function wordsAt(scan: Scan, first: number): { readings: Quantity[]; last: number } | undefined {
  let [total, group, largest, last] = [0, 0, 1, first - 1];
  for (let at = first; ; at++) {
    const word = at === first ? (scan.tokens[at]?.text ?? "") : adjoining(scan, at);
    const [numeral, scale] = [numerals.get(word), scales.get(word)];
    const isJoiner =
      joiners.has(word) && at > first && (group >= 20 || total > 0) && numerals.has(adjoining(scan, at + 1));
    if (numeral === undefined && !scale && !isJoiner) break;
    if (isJoiner) continue;
    // The Portuguese "um dos" is "one of the".
    if (at > first && word === "dos" && scan.language !== "es") break;
    last = at;
    if (!scale) group += numeral ?? 0;
    else if (scale < 1000) group = (group || 1) * scale;
    else
      [total, group, largest] = [
        scale > largest ? (total + group || 1) * scale : total + (group || 1) * scale,
        0,
        Math.max(largest, scale),
      ];
  }
  const value = total + group;
  return last < first ? undefined : { readings: [{ value, tolerance: group === 0 ? value * 0.05 : 0.5 }], last };
}
