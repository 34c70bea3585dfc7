import { storedNumber } from "../values/marks.ts";

const msPerDay = 86_400_000;

/** Turns a cell's number into the text that says what the sheet shows: a date, a percentage, a code or an amount. */
export type NumberWriter = (value: number) => string;

export function writerFor(format: string, is1904: boolean): NumberWriter {
  const [section = ""] = format.split(";");
  const codes = section.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General/gi, "");
  if (/\[[hms]+\]/i.test(codes)) return clockText;
  if (/[dy]|^[^hs]*m[^hs]*$/i.test(codes)) return rememberingDays((value) => dateText(value, is1904));
  if (/[hs]/i.test(codes)) return (value) => (value >= 366 ? dateText(value, is1904) : clockText(value));
  if (codes.includes("%")) return (value) => withUnit(value * 100, "%");
  if (/^0{2,}$/.test(codes))
    return (value) =>
      Number.isInteger(value) && value >= 0 ? String(value).padStart(codes.length, "0") : numberText(value);
  const currency = /R\$|[$€£¥₹]/.exec(section.replace(/\[\$([^\]-]*)[^\]]*\]/g, "$1").replace(/_./g, ""))?.[0];
  return currency ? (value) => withUnit(value, currency) : numberText;
}

function rememberingDays(write: NumberWriter): NumberWriter {
  const days = new Map<number, string>();
  return (value) => {
    const text = days.get(value) ?? write(value);
    if (Number.isInteger(value)) days.set(value, text);
    return text;
  };
}

/** A spreadsheet shows 15 digits; any more are the noise of binary arithmetic, as in 0.1 + 0.2. */
function numberText(value: number): string {
  const text = String(value);
  return storedNumber(text.length > 15 && !Number.isInteger(value) ? String(Number(value.toPrecision(15))) : text);
}

function withUnit(value: number, unit: string): string {
  const text = numberText(value);
  return text.includes("e") ? text : text + unit;
}

function dateText(serial: number, is1904: boolean): string {
  if (!(serial >= 0 && serial < 2_958_466)) return numberText(serial);
  // Excel counts a 29 February 1900 that never was.
  const epoch = is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, serial < 60 ? 31 : 30);
  return isoText(new Date(epoch + Math.round(serial * msPerDay)).toISOString());
}

/** A sheet's times have no zone, and its midnights are dates. */
export function isoText(iso: string): string {
  return iso.replace(/(T00:00:00)?(\.0+)?Z?$/, "");
}

function clockText(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (days < 0 ? "-" : "") + parts.map((part) => String(part).padStart(2, "0")).join(":");
}
