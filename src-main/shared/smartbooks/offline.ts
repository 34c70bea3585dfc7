import type { DashboardOutline, DashboardView, RowPage, TileView } from "./dashboard.ts";
import type { DashboardState, Selection } from "./settings.ts";

/** What an exported page holds, as it is told to the user before saving and to whoever opens it. */
export interface Holdings {
  state_count: number;
  /** How many states its filters and clicks could make, one value of each at a time. */
  possible_states: number;
  detail_row_count: number;
  /** The titles of the tables of single rows that it leaves out. */
  left_out: string[];
  sources: DashboardOutline["sources"];
}

/** A dashboard with no owner behind it. */
export interface OfflineDashboard {
  outline: DashboardOutline;
  holdings: Holdings;
  initial: DashboardState;
  /** For each date filter, the ranges that it offers. */
  ranges: Record<string, Pick<Selection, "start" | "end">[]>;
  /** By `stateKey`. A number is a place in `tiles` or `inputs`, which hold each distinct one once. */
  states: Record<string, { tiles: Record<string, number>; inputs: number }>;
  tiles: TileView[];
  inputs: DashboardView["inputs"][];
  /** For each tile, the rows behind it in the initial state. */
  details: Record<string, RowPage>;
  /** Laid out for printing, with nothing to click. */
  isPaper: boolean;
}
