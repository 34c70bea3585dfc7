import { selectRows } from "../../engine/duckdb.ts";
import type { ReportEntry } from "../../shared/import-report.ts";
import { Problem } from "../../shared/problem.ts";
import type { Import } from "../piece.ts";
import { withoutStoredMark } from "../values/marks.ts";

/** A rectangle of cells. It counts from 0 and includes its ends. */
export interface Area {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

/** A sheet or a delimited file, cell for cell, as a table of text: its columns are c0, c1… and `rowid` is the row. */
export interface Grid {
  table: string;
  width: number;
  height: number;
  sheet?: string;
  delimiter?: string;
  /** How many fields each of the first lines of a delimited file has. */
  rowLengths?: number[];
  /** Cells merged across columns. */
  merges: Area[];
  entries: ReportEntry[];
}

/** A row that is not empty. Its cells start at the left of the area that it was read from. */
export interface Row {
  at: number;
  cells: (string | null)[];
}

export function fieldsIn({ left, right }: Pick<Area, "left" | "right">): string[] {
  return Array.from({ length: right - left + 1 }, (_, index) => `c${left + index}`);
}

export function rowsInSql({ top, bottom }: Area): string {
  return `rowid BETWEEN ${top} AND ${bottom}`;
}

export function isFilledSql(area: Area): string {
  return `coalesce(${fieldsIn(area).join(", ")}) IS NOT NULL`;
}

export async function readRows(run: Import, grid: Grid, area: Area, limit: number, condition = "true"): Promise<Row[]> {
  const rows = await selectRows<[number, ...(string | null)[]]>(
    run.connection,
    `SELECT rowid, ${fieldsIn(area).join(", ")} FROM ${grid.table}
     WHERE ${rowsInSql(area)} AND (${condition}) AND ${isFilledSql(area)} LIMIT ${limit}`,
  );
  return rows.map(([at, ...cells]) => ({ at, cells })).toSorted((a, b) => a.at - b.at);
}

/** Searches all the rows, reading only the columns that the condition names: a large grid is on disk. */
export async function findRows(run: Import, grid: Grid, area: Area, limit: number, condition: string): Promise<Row[]> {
  const found = await selectRows<[number]>(
    run.connection,
    `SELECT rowid FROM ${grid.table} WHERE ${rowsInSql(area)} AND (${condition}) LIMIT ${limit}`,
  );
  return found.length === 0 ? [] : readRows(run, grid, area, limit, isAmongSql(found.flat()));
}

export function isAmongSql(rows: number[]): string {
  return `rowid IN (SELECT unnest(string_split('${rows.join(",")}', ','))::BIGINT)`;
}

export function filledCells({ cells }: Row): string[] {
  return cells.filter((cell) => cell !== null);
}

export function rowText(row: Row): string {
  return `${row.at + 1}: ${filledCells(row).map(withoutStoredMark).join(" | ")}`;
}

export function reportRows(
  run: Import,
  code: ReportEntry["code"],
  table: string,
  rows: Row[],
  count = rows.length,
): void {
  if (count > 0) run.report({ code, table, count, examples: rows.map(rowText) });
}

export function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

export function columnIndex(letters: string): number {
  let index = 0;
  for (const letter of letters.toUpperCase()) index = index * 26 + letter.charCodeAt(0) - 64;
  return index - 1;
}

export function rangeText({ top, left, bottom, right }: Area): string {
  return `${columnLetters(left)}${top + 1}:${columnLetters(right)}${bottom + 1}`;
}

/** The part of a range such as `B3:F40` that the grid has. */
export function areaOf(range: string, { width, height }: Grid): Area {
  const [, left = "A", top = "1", right, bottom] = /^(\D+)(\d+):?(\D+)?(\d+)?$/.exec(range) ?? [];
  const area = {
    top: Number(top) - 1,
    left: columnIndex(left),
    bottom: Math.min(height, Number(bottom ?? height)) - 1,
    right: Math.min(width - 1, right ? columnIndex(right) : width),
  };
  if (area.top <= area.bottom && area.left <= area.right) return area;
  const whole = rangeText({ top: 0, left: 0, bottom: height - 1, right: width - 1 });
  throw new Problem("invalid-range", `The range ${range} holds no cells. The data is in ${whole}.`);
}
