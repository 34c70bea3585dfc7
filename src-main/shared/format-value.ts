import type { Column, Value } from "./cell.ts";
import { isNumeric, kindOf } from "./column-kind.ts";
import { isLabelName } from "./words.ts";

const formats = new Map<string, Intl.NumberFormat>();

/** A value for people to read. Exact numbers keep every digit; only floating-point ones are rounded. */
export function formatValue(value: Value, column: Column, locale: string): string {
  const text = plainText(value);
  if (!isNumeric(column.type) || !/^-?\d/.test(text)) return text;
  if (kindOf(column.type) === "integer" && isLabelName(column.name)) return text;
  const formatted = numberFormat(locale, digitsFor(value)).format(text as Intl.StringNumericLiteral);
  return column.unit === "%" ? `${formatted}%` : formatted;
}

export function plainText(value: Value): string {
  if (value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function digitsFor(value: Value): Intl.NumberFormatOptions {
  if (typeof value === "number") {
    return { maximumFractionDigits: 2, maximumSignificantDigits: 4, roundingPriority: "morePrecision" };
  }
  const scale = plainText(value).split(".")[1]?.length ?? 0;
  return { minimumFractionDigits: Math.min(scale, 2), maximumFractionDigits: scale };
}

// Building a format costs far more than using one, and a grid uses thousands.
function numberFormat(locale: string, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  const key = locale + JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(locale, options);
  formats.set(key, format);
  return format;
}
