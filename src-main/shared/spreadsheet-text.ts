import type { Column, Value } from "./cell.ts";
import { isNumeric } from "./column-kind.ts";
import { plainText } from "./format-value.ts";

/** Text that a spreadsheet would take for a formula, unless it is a plain number. DuckDB reads these patterns too. */
export const formulaStart = String.raw`^\s*[=+\-@]|^[\t\r]`;
export const plainNumber = String.raw`^[+-]?\d+(\.\d+)?$`;

/** A spreadsheet keeps 15 digits of a number. A longer one must go in as text, or it would change. */
export function fitsSpreadsheet(value: Value): boolean {
  if (typeof value === "number" && !Number.isInteger(value)) return true;
  const digits = plainText(value)
    .replace(/(\.\d*?)0+$/, "$1")
    .replace(/^[-0.]+|\./g, "");
  return Number.isFinite(Number(value)) && (digits.length <= 15 || digits.includes("e"));
}

/** Rows for the clipboard: tab-separated, and as a table that tells a spreadsheet which cells are text. */
export function clipboardContent(columns: Column[], rows: Value[][], locale: string, withHeadings: boolean) {
  const decimalSign = new Intl.NumberFormat(locale).format(1.5).charAt(1);
  const fieldOf = (value: Value, type: string) => {
    const text = plainText(value);
    if (isNumeric(type))
      return { text: text.replace(".", decimalSign), isText: value !== null && !fitsSpreadsheet(value) };
    const isFormula = new RegExp(formulaStart).test(text) && !new RegExp(plainNumber).test(text);
    return { text: isFormula ? `'${text}` : text, isText: type === "VARCHAR" };
  };
  const lines = [
    ...(withHeadings ? [columns.map(({ name }) => fieldOf(name, "VARCHAR"))] : []),
    ...rows.map((row) => columns.map(({ type }, index) => fieldOf(row[index] ?? null, type))),
  ];
  const quoted = (text: string) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const cell = ({ text, isText }: ReturnType<typeof fieldOf>) =>
    `<td${isText ? ` style="mso-number-format:'\\@'"` : ""}>${escapeHtml(text)}</td>`;
  return {
    "text/plain": lines.map((line) => line.map(({ text }) => quoted(text)).join("\t")).join("\n"),
    "text/html": `<table>${lines.map((line) => `<tr>${line.map(cell).join("")}</tr>`).join("")}</table>`,
  };
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
