import type { Column, Value } from "../shared/cell.ts";

/** A result. It never changes once made. */
export interface Dataframe {
  id: string;
  columns: Column[];
  rowCount: number;
  /** All the rows of a small result; otherwise the first ones, and the whole is in a Parquet file. */
  head: Value[][];
  /** The head is one row, with its long values cut short. */
  headIsClipped?: boolean;
  inFile: boolean;
}

export interface PageLimits {
  rows: number;
  bytes: number;
}

export const previewLimits: PageLimits = { rows: 200, bytes: 20_000 };

export interface Page {
  rows: Value[][];
  /** Whether long values were cut, because not even one row fitted. */
  clipped: boolean;
}

/** The leading rows that fit the limits. Rows past them are never read from the iterable. */
export function fitRows(rows: Iterable<Value[]>, limits: PageLimits): Page {
  const kept: Value[][] = [];
  let bytes = 0;
  for (const row of rows) {
    if (kept.length >= limits.rows) break;
    bytes += Buffer.byteLength(JSON.stringify(row)) + 1;
    if (bytes > limits.bytes) return kept.length > 0 ? { rows: kept, clipped: false } : clip(row, limits.bytes);
    kept.push(row);
  }
  return { rows: kept, clipped: false };
}

function clip(row: Value[], bytes: number): Page {
  // Never so short that a number or a date would be cut.
  const maxLength = Math.max(60, Math.floor(bytes / row.length / 2));
  const clippedRow = row.map((value) => {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return text.length > maxLength ? `${text.slice(0, maxLength).toWellFormed()}…` : value;
  });
  return { rows: [clippedRow], clipped: clippedRow.some((value, index) => value !== row[index]) };
}
