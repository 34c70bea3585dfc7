import type { Column, Value } from "../../src-main/shared/cell.ts";
import type { RowPage } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { RowView } from "../../src-main/shared/smartbooks/settings.ts";

/** Where a grid gets its rows: the owner, a published dashboard, or an exported page's own data. */
export interface RowSource {
  /** Changes whenever the rows do. */
  key: string;
  name: string;
  columns: Column[];
  rowCount: number;
  /** The first rows, which need no fetching. */
  preview: Value[][];
  fetch(view: RowView, offset: number, limit: number, signal?: AbortSignal): Promise<RowPage>;
  save?(view: RowView, format: "csv" | "xlsx"): Promise<void>;
}

const maxRowsPerFetch = 2000;

/** A reply is limited in bytes, so wide rows may take several. */
export async function fetchRows(source: RowSource, view: RowView, offset: number, count: number, signal?: AbortSignal) {
  const rows: Value[][] = [];
  for (;;) {
    const page = await source.fetch(view, offset + rows.length, Math.min(count - rows.length, maxRowsPerFetch), signal);
    rows.push(...page.rows);
    if (rows.length >= count || page.rows.length === 0 || offset + rows.length >= page.row_count)
      return { rows, rowCount: page.row_count };
  }
}
