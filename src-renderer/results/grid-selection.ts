import type { KeyboardEvent } from "react";
import { Problem } from "../../src-main/shared/problem.ts";
import type { RowView } from "../../src-main/shared/smartbooks/settings.ts";
import { clipboardContent } from "../../src-main/shared/spreadsheet-text.ts";
import { translator } from "../../src-main/shared/messages.ts";
import { fetchRows, type RowSource } from "./row-source.ts";

const messages = {
  tooMany: [
    "Up to {count, number} values can be copied. Select fewer, or save them as CSV.",
    "Se pueden copiar hasta {count, number} valores. Selecciona menos o guárdalos como CSV.",
    "É possível copiar até {count, number} valores. Selecione menos ou salve como CSV.",
  ],
} as const;

export interface Place {
  row: number;
  column: number;
}

/** The cells between two corners. The keyboard moves `focus`. */
export interface GridSelection {
  anchor: Place;
  focus: Place;
}

const maxCopiedValues = 500_000;

export function boundsOf({ anchor, focus }: GridSelection) {
  const [top, bottom] = [Math.min(anchor.row, focus.row), Math.max(anchor.row, focus.row)];
  return { top, bottom, left: Math.min(anchor.column, focus.column), right: Math.max(anchor.column, focus.column) };
}

/** Where a key takes the focus, as in a spreadsheet. Nothing, for any other key. */
export function placeAfter(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  from: Place,
  last: Place,
  pageRows: number,
): Place | undefined {
  const stride = ctrlKey || metaKey ? Infinity : 1;
  const moves: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-stride, 0],
    ArrowDown: [stride, 0],
    ArrowLeft: [0, -stride],
    ArrowRight: [0, stride],
    PageUp: [-pageRows, 0],
    PageDown: [pageRows, 0],
    Home: [-Infinity, 0],
    End: [Infinity, 0],
  };
  const move = moves[key];
  const clamp = (value: number, limit: number) => Math.max(0, Math.min(limit, value));
  return move && { row: clamp(from.row + move[0], last.row), column: clamp(from.column + move[1], last.column) };
}

export async function copyCells(
  source: RowSource,
  view: RowView,
  selection: GridSelection,
  withHeadings: boolean,
  locale: string,
) {
  const { top, bottom, left, right } = boundsOf(selection);
  if ((bottom - top + 1) * (right - left + 1) > maxCopiedValues) {
    throw new Problem("too-large", translator(messages, locale)("tooMany", { count: maxCopiedValues }));
  }
  const { rows } = await fetchRows(source, view, top, bottom - top + 1);
  const cut = <Item>(row: Item[]) => row.slice(left, right + 1);
  await navigator.clipboard.write([
    new ClipboardItem(clipboardContent(cut(source.columns), rows.map(cut), locale, withHeadings)),
  ]);
}
