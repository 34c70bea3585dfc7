import type { Chart, ChartData } from "./charts/chart.ts";

/** Integers beyond 2^53 and decimals are exact strings; dates and times are ISO text. */
export type Value = null | boolean | number | string | Value[] | { [key: string]: Value };

export interface Column {
  name: string;
  /** DuckDB's name for the type. */
  type: string;
  unit?: string;
  description?: string;
}

export interface Warning {
  code: string;
  /** A `warning` means that the result is probably wrong; a `note` states a repair, an assumption or a limit. */
  severity: "warning" | "note";
  message: string;
}

export type CellKind = "sql" | "python" | "chart" | "tool" | "markdown" | "pivot" | "figure" | "input";

/** A cell as callers see it. The table's fields are present only when it holds a dataframe. */
export interface Cell {
  uuid: string;
  kind: CellKind;
  name: string;
  code: string;
  /** The server that its SQL ran on. */
  source?: string;
  /** In a thread, a cell is pending until it is saved to the Smartbook. */
  status?: "pending" | "saved";
  /** Changes whenever the cell gets a new result. */
  result_id?: string;
  columns?: Column[];
  rows?: Value[][];
  offset?: number;
  row_count?: number;
  truncated?: boolean;
  /** How the result is drawn, where a chart suits it. */
  chart?: Chart;
  /** What a plugin's tool said, what it requires the user to be shown as written, and what it drew. */
  text?: string;
  force?: string;
  charts?: ChartData[];
  /** What a Python cell printed. */
  output?: string;
  /** How many figures a Python cell drew; `get_figures` has them. */
  figure_count?: number;
  /** Changes whenever a Python cell runs. */
  run_id?: string;
  warnings: Warning[];
  sources: string[];
  created_at: string;
}
