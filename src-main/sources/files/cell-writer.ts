import { Problem } from "../../shared/problem.ts";
import type { Grid } from "../layout/grid.ts";
import { LineWriter } from "./line-writer.ts";

/** Rows of cells in a staging file, which DuckDB reads with no guessing. */
export interface StagedGrid extends Omit<Grid, "table"> {
  file: string;
  longestLine: number;
  hasLineBreaks: boolean;
}

export const fieldMark = "\u001E";
export const lineBreakMark = "\u001D";
export const maxColumns = 4000;

// oxlint-disable-next-line no-control-regex -- These are the staging file's own marks, and bytes that SQL text cannot hold.
const controls = /[\0\u001D-\u001F\uFEFF]/g;
const mayNeedCleaning = /[^ -\u02FF]|^[ \u00A0]|[ \u00A0]$/;
const fullWidthNumber = /^[-\d.,/%()０-９．，－／％（）]+$/;

export class CellWriter {
  private readonly lines: LineWriter;
  private readonly staged: StagedGrid;
  private emptyRows = 0;
  private trimmed = 0;

  constructor(file: string) {
    this.lines = new LineWriter(file);
    this.staged = { file, width: 0, height: 0, longestLine: 0, hasLineBreaks: false, merges: [], entries: [] };
  }

  /** Makes the user's text safe to stage, and gives texts that look the same the same bytes. */
  clean(text: string): string {
    if (!mayNeedCleaning.test(text)) return text;
    const trimmed = text.replace(controls, "").trim();
    if (trimmed !== "" && trimmed.length < text.length) this.trimmed++;
    this.staged.hasLineBreaks ||= /[\r\n]/.test(trimmed);
    return trimmed.normalize(fullWidthNumber.test(trimmed) ? "NFKC" : "NFC").replace(/\r\n?|\n/g, lineBreakMark);
  }

  /** `cells` have been through `clean`. Empty rows at the end are dropped. */
  write(cells: (string | undefined)[]): void {
    const { staged, lines } = this;
    const length = cells.findLastIndex(Boolean) + 1;
    if (length === 0) return void this.emptyRows++;
    if (length > maxColumns)
      throw new Problem("too-large", `It has over ${maxColumns} columns, which is the most that Cifra reads.`);
    staged.height += this.emptyRows + 1;
    // Each line opens with a spare field, because DuckDB skips empty lines.
    for (; this.emptyRows > 0; this.emptyRows--) lines.write(fieldMark);
    lines.write(fieldMark + (length < cells.length ? cells.slice(0, length) : cells).join(fieldMark));
    staged.width = Math.max(staged.width, length);
  }

  close(): StagedGrid {
    this.lines.close();
    if (this.trimmed > 0) this.staged.entries.push({ code: "trimmed", count: this.trimmed });
    return { ...this.staged, longestLine: this.lines.longestLine };
  }
}
