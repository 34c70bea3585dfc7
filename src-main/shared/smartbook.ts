import type { Cell, CellKind, Column, Value } from "./cell.ts";
import type { Chart } from "./charts/chart.ts";
import type { Plan } from "./plan.ts";
import type { ProblemReport } from "./problem.ts";
import type { FilterTarget, InputSettings, InputValue, Tile } from "./smartbooks/settings.ts";

/** What a person wrote for a cell. For a chart, pivot, figure or input, `code` holds its settings as JSON. */
export interface CellSpec {
  uuid: string;
  kind: CellKind;
  name: string;
  code: string;
  title?: string;
  chart?: Chart;
  tile?: Tile;
  /** Kept until the SQL is edited, so that "last month" moves on. */
  plan?: Plan;
  /** The units and descriptions that an answer gave its columns. Like the plan, they are kept until the SQL is edited. */
  columns?: Omit<Column, "type">[];
  /** The server that the SQL runs on. */
  source?: string;
  /** Set on imported Python until the user agrees to run it. */
  unapproved?: boolean;
  /** The names that its code reads. Those of other cells make the graph. */
  reads: string[];
  /** The Python variables that it leaves for later cells. */
  defines?: string[];
}

/** All that undo, history and publishing copy. */
export interface SmartbookDocument {
  title: string;
  cells: CellSpec[];
  /** The dashboard's filters. Until someone chooses, Cifra suggests them. */
  filters?: FilterTarget[];
}

export type CellRun =
  | { status: "done" | "stale" | "queued" | "unapproved" }
  | { status: "running"; started_at: string }
  | { status: "failed"; error: ProblemReport }
  | { status: "blocked"; by: string }
  | { status: "cycle"; through: string[] };

/** An input as it stands. Options are text, whatever their `type`. */
export interface ResolvedInput {
  control: InputSettings["control"];
  value: InputValue;
  options: string[];
  type: string;
}

/** Markdown in which each figure is a mark, so that a value from the data is never read as Markdown. */
export interface LiveText {
  markdown: string;
  figures: { value: Value; column: Column }[];
}

export interface SmartbookCell extends Cell {
  title?: string;
  run: CellRun;
  /** The cells that it reads. */
  depends_on: string[];
  input?: ResolvedInput;
  live_text?: LiveText;
}

export interface Smartbook {
  uuid: string;
  title: string;
  updated_at: string;
  cells: SmartbookCell[];
}
