import { quoteText } from "../../engine/quote.ts";
import { storedMark, withoutStoredMarkSql } from "./marks.ts";

export type DecimalMark = "decimal-point" | "decimal-comma";

// These patterns run both in JavaScript and in DuckDB, so they keep to what the two share.
const space = "[ \u00A0\u202F\u2009]";
const minus = "[-\u2212\u2013]";
const currency = String.raw`(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₲₡₪₦₱฿]|S/|[A-Z]{3}${space})`;
const measure = "(?:kg|g|mg|t|lb|lbs|oz|km|m|cm|mm|mi|ft|m2|m²|m3|m³|ha|l|L|ml|h|min|s|ms|kWh|°C|°F|pcs|units)";
const suffix = String.raw`(?:${space}?(?:[%$€£¥₹₩₽₺]|R\$)|${space}(?:[A-Z]{3}|${measure}))`;
// 12E3 is more often a product code than a number.
const exponent = String.raw`${storedMark}?-?(?:\d+[.,]\d+[eE][-+]?|\d[eE][-+])\d{1,3}|[-+]?(?:[iI]nf|Infinity)`;

function patternFor(decimal: string, thousands: string): string {
  const groups = [
    String.raw`[1-9]\d{0,2}(?:${thousands}\d{3})+`,
    String.raw`[1-9]\d{0,2}(?:(?:${space}|['’])\d{3})+`,
    String.raw`[1-9]\d?(?:${thousands}\d\d)+${thousands}\d{3}`,
  ];
  const digits = String.raw`(?:(?:\d+|${groups.join("|")})(?:${decimal}\d+)?|${decimal}\d+)`;
  const unsigned = `(?:${currency}${space}*)?${digits}${suffix}?`;
  return [
    `(?:(?:${minus}|\\+)${space}?)?${unsigned}`,
    `${currency}${space}*${minus}${space}?${digits}`,
    `${unsigned}${minus}`,
    String.raw`\(${unsigned}\)${suffix}?`,
    String.raw`${currency}${space}*\(${digits}\)`,
    String.raw`${storedMark}-?\d+\.\d+${suffix}?`,
    exponent,
  ].join("|");
}

export const numberPatterns: Record<DecimalMark, string> = {
  "decimal-point": patternFor(String.raw`\.`, ","),
  "decimal-comma": patternFor(",", String.raw`\.`),
};

const expressions = {
  "decimal-point": new RegExp(`^(?:${numberPatterns["decimal-point"]})$`),
  "decimal-comma": new RegExp(`^(?:${numberPatterns["decimal-comma"]})$`),
};

export function isNumber(text: string, mark?: DecimalMark): boolean {
  return mark ? expressions[mark].test(text) : isNumber(text, "decimal-point") || isNumber(text, "decimal-comma");
}

export function matchesSql(text: string, pattern: string): string {
  return `regexp_full_match(${text}, ${quoteText(pattern)})`;
}

/** The number as SQL writes it, or NULL for other text. The cheap cases come first. */
export function plainNumberSql(text: string, mark: DecimalMark): string {
  const [decimal, thousands] = mark === "decimal-point" ? [".", ","] : [",", "."];
  const sign = `if(regexp_matches(${text}, ${quoteText(`${minus}|\\(`)}), '-', '')`;
  const digits = (point: string) => `replace(regexp_replace(${text}, 'm[23]$|[^0-9${point}]', '', 'g'), ',', '.')`;
  return `CASE WHEN NOT ${matchesSql(text, numberPatterns[mark])} THEN NULL
    WHEN ${matchesSql(text, "-?[0-9.,]+")} THEN replace(replace(${text}, '${thousands}', ''), '${decimal}', '.')
    WHEN ${matchesSql(text, exponent)} THEN replace(${withoutStoredMarkSql(text)}, ',', '.')
    WHEN starts_with(${text}, '${storedMark}') THEN ${sign} || ${digits(".")}
    ELSE ${sign} || ${digits(decimal)} END`;
}

/** The currency, percent sign or measure that is written with a number, or NULL. */
export function unitSql(text: string): string {
  const unit = `nullif(regexp_extract(${text}, ${quoteText(`[^-+0-9.,()'’\u2212\u2013${storedMark}${space.slice(1)}+(?:[23]$)?`)}), '')`;
  return `CASE WHEN NOT ${matchesSql(text, `[-0-9.,${storedMark}]+|${exponent}`)} THEN ${unit} END`;
}

/** Three capitals beside a number are a currency, or else the number is a code such as "INV 204". */
export function isUnit(unit: string): boolean {
  return !/^[A-Z]{3}$/.test(unit) || Intl.supportedValuesOf("currency").includes(unit);
}

/** Whether a cell under a header names a unit, as in "kg" or "(USD)". */
export function isUnitLabel(text: string): boolean {
  const unit = new RegExp(`^(?:%|${currency}|[A-Z]{3}|${measure})(?:/[\\p{L}²³]{1,5})?$`, "u");
  return /^[([][^()[\]]{1,24}[)\]]$/.test(text) || (unit.test(text) && isUnit(text));
}
