import { Decimal } from "decimal.js";
import { Problem } from "../../shared/problem.ts";

/** As in Python, where an `int` and a `float` print differently: a bigint is the one and a number the other. */
export type Printable = string | bigint | number | null;

const maxDigits = 100;

const specPattern = /^(?:(.)?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d{1,4})?([,_])?(?:\.(\d{1,3}))?([bcdeEfFgGnosxX%])?$/su;

export const isFormatSpec = (spec: string) => specPattern.test(spec);

/** Python's `format(value, spec)`. A blank stays blank. */
export function formatValue(value: Printable, spec = ""): string {
  const parts = specPattern.exec(spec);
  if (!parts) throw new Problem("invalid-template", `"${spec}" is not a format. Write one such as ",.2f".`);
  const [, givenFill, givenAlign, sign = "-", noNegativeZero, alternate, zero, widthText, grouping, places, type = ""] =
    parts;
  const width = Number(widthText ?? 0);
  const precision = places === undefined ? undefined : Number(places);
  const fill = givenFill ?? (zero ? "0" : " ");
  if (value === null) return padded("", "", " ", "<", width);
  if (typeof value === "string") {
    if (!grouping && (type === "" || type === "s"))
      return padded("", Array.from(value).slice(0, precision).join(""), fill, givenAlign ?? "<", width);
    // A code such as 01234 is kept as text, but is a number to a tool that formats it as one.
    if (/^\d+$/.test(value)) return formatValue(BigInt(value), spec);
    // So is an exact decimal.
    if (!/^-?\d+\.\d+$/.test(value))
      throw new Problem("invalid-template", `The format "${spec}" is for numbers, and "${value}" is text.`);
  }

  const { prefix = "", digits } =
    typeof value === "bigint" && /^[bcdnoxX]?$/.test(type) && precision === undefined
      ? integerDigits(value < 0 ? -value : value, type, Boolean(alternate))
      : typeof value === "string" && /^[fF]?$/.test(type)
        ? {
            digits: new Decimal(value.replace("-", "")).toFixed(
              precision ?? (type ? 6 : (value.split(".")[1]?.length ?? 0)),
              Decimal.ROUND_HALF_EVEN,
            ),
          }
        : { digits: floatDigits(Math.abs(Number(value)), type, precision, Boolean(alternate)) };
  const isNegative = (Number(value) < 0 || Object.is(value, -0)) && !(noNegativeZero && !/^[\d.]*[1-9]/.test(digits));
  const lead = (isNegative ? "-" : sign.replace("-", "")) + prefix;
  const align = givenAlign ?? (zero ? "=" : ">");
  if (!grouping) return padded(lead, digits, fill, align, width);

  const isBinary = /[boxX]/.test(type);
  const [, whole = "", rest = ""] = (isBinary ? /^(\w*)()/ : /^(\d*)(.*)/).exec(digits) ?? [];
  const group = (text: string) => text.replace(isBinary ? /\B(?=(.{4})+$)/g : /\B(?=(.{3})+$)/g, grouping) + rest;
  let filled = whole;
  // Zeros that fill the width are grouped too.
  while (whole && fill === "0" && align === "=" && lead.length + group(filled).length < width) filled = `0${filled}`;
  return padded(lead, group(filled), fill, align, width);
}

function padded(lead: string, body: string, fill: string, align: string, width: number): string {
  const room = Math.max(0, width - lead.length - Array.from(body).length);
  if (align === "=") return lead + fill.repeat(room) + body;
  const before = align === ">" ? room : align === "^" ? Math.floor(room / 2) : 0;
  return fill.repeat(before) + lead + body + fill.repeat(room - before);
}

function integerDigits(value: bigint, type: string, alternate: boolean): { prefix?: string; digits: string } {
  if (type === "c") return { digits: String.fromCodePoint(Number(value)) };
  const radix = { b: 2, o: 8, x: 16, X: 16 }[type];
  const digits = value.toString(radix);
  return { prefix: alternate && radix ? `0${type}` : "", digits: type === "X" ? digits.toUpperCase() : digits };
}

function floatDigits(value: number, type: string, precision: number | undefined, alternate: boolean): string {
  if (/[bcdosxX]/.test(type))
    throw new Problem(
      "invalid-template",
      `The format "${type}" does not suit ${value}. Write ".0f" for a whole number.`,
    );
  if (/[EFG]/.test(type)) return floatDigits(value, type.toLowerCase(), precision, alternate).toUpperCase();
  if (type === "%") return `${floatDigits(value * 100, "f", precision, alternate)}%`;
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : "inf";
  const pointed = (text: string) => (alternate && !text.includes(".") ? text.replace(/^\d+/, "$&.") : text);
  const twoDigitPower = (text: string) => text.replace(/(?<=e[-+])\d$/, "0$&");
  if (type === "" && precision === undefined) {
    const isPlain = value === 0 || (value >= 1e-4 && value < 1e16);
    return isPlain ? String(value).replace(/^\d+$/, "$&.0") : pointed(twoDigitPower(value.toExponential()));
  }

  // Python rounds the exact binary value, with halves to even.
  const exact = new Decimal(value.toPrecision(maxDigits));
  const fixed = (count: number) => pointed(exact.toFixed(count, Decimal.ROUND_HALF_EVEN));
  const scientific = (count: number) => pointed(twoDigitPower(exact.toExponential(count, Decimal.ROUND_HALF_EVEN)));
  if (type === "f") return fixed(precision ?? 6);
  if (type === "e") return scientific(precision ?? 6);
  const significant = Math.max(1, precision ?? 6);
  const power = Number(scientific(significant - 1).split("e")[1]);
  const isPlain = power >= -4 && power < significant - (type === "" ? 1 : 0);
  const text = isPlain ? fixed(significant - 1 - power) : scientific(significant - 1);
  const trimmed = alternate ? text : text.replace(/(\.\d*?)0+(?=e|$)/, "$1").replace(/\.(?=e|$)/, "");
  return type === "" ? trimmed.replace(/^\d+$/, "$&.0") : trimmed;
}
