import type { Column, Value, Warning } from "../cell.ts";
import type { ChartData } from "../charts/chart.ts";
import type { LiveText, ResolvedInput } from "../smartbook.ts";
import type { DashboardState, FilterTarget, RowView, Selection, Tile } from "./settings.ts";

/** What stays the same while a viewer filters. */
export interface DashboardOutline {
  title: string;
  /** Changes whenever the figures might. */
  revision: string;
  tiles: TileOutline[];
  filters: FilterOutline[];
  sources: { name: string; read_at: string }[];
  /** Set on a frozen version. */
  frozen_at?: string;
  can_drill: boolean;
  /** Why the figures are those of an earlier refresh. */
  notice?: string;
}

export interface TileOutline extends Required<Omit<Tile, "place" | "show">> {
  /** The cell's name, and the key of a selection made by clicking the tile. */
  name: string;
  cell_uuid: string;
  title: string;
  show: "chart" | "table" | "text" | "picture";
  has_chart: boolean;
  /** The column whose values a click selects. */
  click_column?: string;
}

export interface FilterOutline extends FilterTarget {
  key: string;
  label: string;
  /** A list of values; or, for a range of days, the first and last in the data. */
  options?: Value[];
  span?: { start: string; end: string };
}

export interface TileView {
  /** Changes with the tile's data. */
  id: string;
  chart?: ChartData;
  table?: { columns: Column[]; rows: Value[][]; row_count: number };
  text?: LiveText;
  /** What Python drew, as PNG in base64. */
  pictures?: string[];
  error?: string;
  warnings: Warning[];
  /** The keys of the selections that do not apply to it. */
  unfiltered: string[];
}

export interface DashboardView {
  tiles: Record<string, TileView>;
  inputs: (ResolvedInput & { name: string; label: string })[];
}

/** The rows behind a tile, or behind its selected marks. Where several tables feed it, `part` chooses one. */
export interface Drill {
  selection?: Selection;
  part: number;
}

export interface RowsRequest {
  state: DashboardState;
  tile: string;
  drill?: Drill;
  view: RowView;
  offset: number;
}

export interface RowPage {
  columns: Column[];
  rows: Value[][];
  row_count: number;
  /** In an exported page: how many there are, of which it holds `row_count`. */
  whole_count?: number;
  /** For a drill-down, the names of its parts. */
  parts?: string[];
}

/** The same for any order of the same choices. */
export function stateKey({ inputs, selections }: DashboardState): string {
  const chosen = selections.map(({ key, values, start, end }) => JSON.stringify([key, values, start, end]));
  return JSON.stringify([Object.entries(inputs).toSorted(([a], [b]) => (a < b ? -1 : 1)), chosen.toSorted()]);
}

export const rowsPerPage = 100;
