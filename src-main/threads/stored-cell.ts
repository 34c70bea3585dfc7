import { randomUUID } from "node:crypto";
import { type Dataframe, fitRows, type Page, previewLimits } from "../engine/dataframe.ts";
import type { Lineage } from "../query/lineage.ts";
import type { QueryResult } from "../query/query-runner.ts";
import type { Cell, CellKind, Value, Warning } from "../shared/cell.ts";
import type { Chart } from "../shared/charts/chart.ts";
import { chooseChart } from "../shared/charts/choose-chart.ts";
import type { Plan } from "../shared/plan.ts";

export interface StoredCell extends Lineage {
  uuid: string;
  kind: CellKind;
  name: string;
  code: string;
  status?: Cell["status"];
  frame?: Dataframe;
  warnings: Warning[];
  /** The server that its SQL ran on, and must run on again. */
  source?: string;
  /** The plan that the SQL was compiled from, if there was one. */
  plan?: Plan;
  /** Set once someone has chosen how to draw it. */
  chart?: Chart;
  /** A side calculation, which is never the main result of its request. */
  isAside?: boolean;
  /** A Python cell's last run: the variables it left, the inputs it was given, and its print and figures (PNG in base64). */
  python?: { runId: string; defines: string[]; values: Record<string, Value>; printed: string; figures: string[] };
  tool?: Pick<Cell, "text" | "force" | "charts">;
  created_at: string;
}

export function sqlCell(name: string, code: string, result: QueryResult, now: Date): StoredCell & { frame: Dataframe } {
  return { uuid: randomUUID(), kind: "sql", name, code, ...result, created_at: now.toISOString() };
}

/** The cell as callers see it, with its preview, a shorter one, or another page of its rows. */
export function presentCell(
  cell: StoredCell,
  { page, offset = 0, maxRows = previewLimits.rows }: { page?: Page; offset?: number; maxRows?: number } = {},
): Cell {
  const { uuid, kind, name, code, status, frame, warnings, sources, created_at } = cell;
  const { python } = cell;
  const printed = python && { output: python.printed, figure_count: python.figures.length, run_id: python.runId };
  const base = {
    uuid,
    kind,
    name,
    code,
    source: cell.source,
    status,
    warnings,
    sources,
    created_at,
    ...printed,
    ...cell.tool,
  };
  if (!frame) return base;
  const drawn = { ...base, result_id: frame.id, chart: chartOf(cell) };
  if (kind === "chart") return drawn;
  const { rows, clipped } = page ?? fitRows(frame.head, { ...previewLimits, rows: maxRows });
  const isClipped = clipped || (!page && frame.headIsClipped);
  return {
    ...drawn,
    columns: frame.columns,
    rows,
    offset,
    row_count: frame.rowCount,
    truncated: isClipped || offset + rows.length < frame.rowCount,
    warnings: isClipped ? [...warnings, clippedNote] : warnings,
  };
}

/** The cell with a few of its rows, as one of many in a reply. */
export function presentBriefly(cell: StoredCell): Cell {
  return presentCell(cell, { maxRows: 5 });
}

/** The chart that was set for the cell, or else one that fits its result. */
export function chartOf({ chart, frame, tool }: Pick<StoredCell, "chart" | "frame" | "tool">): Chart | undefined {
  if (tool?.charts?.length) return chart;
  return frame && (chart ?? chooseChart({ ...frame, rows: frame.head }));
}

const clippedNote: Warning = {
  code: "values-clipped",
  severity: "note",
  message: "Long values are cut short here and end in “…”. They are whole in the dataframe.",
};
