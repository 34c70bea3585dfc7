import type { Column, Value } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { LiveText } from "../../shared/smartbook.ts";
import { figureMark } from "../../shared/smartbooks/live-text.ts";
import type { CellResult } from "./cell-result.ts";

/** `{{cell}}`, `{{cell.column}}` or `{{cell[2].column}}`. A negative row counts from the end. */
const reference = /\{\{\s*([\p{L}\p{N}_]+)(?:\[(-?\d+)\])?(?:\.([^{}\n]+))?\s*\}\}/gu;

export type ReadRow = (result: CellResult, row: number) => Promise<Value[] | undefined>;

export function figureNamesIn(markdown: string): string[] {
  return [...markdown.matchAll(reference)].map((match) => match[1] ?? "");
}

export async function liveText(
  markdown: string,
  find: (name: string) => CellResult | undefined,
  readRow: ReadRow,
): Promise<LiveText> {
  const figures: LiveText["figures"] = [];
  for (const [written, name = "", row, column] of markdown.matchAll(reference)) {
    const result = find(name);
    if (!result) throw new Problem("unknown-cell", `${written} names no cell of this Smartbook.`);
    figures.push(await figureOf(result, { row: Number(row ?? 0), column: column?.trim() }, readRow));
  }
  let index = 0;
  return { markdown: markdown.replace(reference, () => figureMark(index++)), figures };
}

/** One value of a result. Without a column it is the last, which is where a query puts its figure. */
export async function figureOf(
  result: CellResult,
  { row, column }: { row: number; column?: string },
  readRow: ReadRow,
): Promise<{ value: Value; column: Column }> {
  const { frame, input, name } = result;
  if (input) {
    const { value, options, control } = input;
    const range = (control === "dates" ? value : {}) as Record<string, string | undefined>;
    const list = Array.isArray(value) ? (value.length > 0 ? value : options).join(", ") : undefined;
    const days = column ? (range[column] ?? null) : `${range.start ?? "…"} – ${range.end ?? "…"}`;
    const type = control === "number" ? "DOUBLE" : "VARCHAR";
    return { value: control === "dates" ? days : (list ?? value), column: { name, type } };
  }
  const columns = frame?.columns ?? [];
  const index =
    column === undefined
      ? columns.length - 1
      : columns.findIndex((each) => each.name.toLowerCase() === column.toLowerCase());
  const found = columns[index];
  if (!frame || !found) {
    const known = columns.map((each) => each.name).join(", ") || "none";
    throw new Problem("unknown-column", `"${name}" has no column "${column ?? ""}". Its columns are: ${known}.`);
  }
  const place = row < 0 ? frame.rowCount + row : row;
  return { value: place < 0 ? null : ((await readRow(result, place))?.[index] ?? null), column: found };
}
