import type { Value } from "../../shared/cell.ts";
import type { Job } from "../../shared/events.ts";
import { type DashboardView, stateKey, type TileView } from "../../shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../shared/smartbooks/offline.ts";
import type { DashboardState } from "../../shared/smartbooks/settings.ts";
import type { Board } from "../dashboards/board.ts";
import { tileRows } from "../dashboards/tile-rows.ts";
import { aggregateNames } from "../sql/aggregates.ts";
import { filterStates, rangesOf } from "./filter-states.ts";
import { leadingRows } from "./frame-rows.ts";

export interface OfflineOptions {
  maxStates: number;
  withDetail: boolean;
  /** For a page that is only printed: the one state that it shows. */
  paperState?: DashboardState;
}

const maxTableRows = 1000;
const maxDetailRows = 5000;
/** Before compression, which leaves about a tenth. */
const maxDataBytes = 6_000_000;

/** Computes a dashboard's figures for as many states of its filters as the cap allows. */
export async function offlineDashboard(board: Board, { maxStates, withDetail, paperState }: OfflineOptions, job: Job) {
  const { services } = board.context;
  const outline = await board.outline();
  const aggregates = await aggregateNames(services.engine);
  const detailTiles = board.shownTiles.filter(
    ({ cell, outline: { show } }) => show === "table" && board.lineage.showsDetail(cell, aggregates),
  );
  const leftOut = withDetail ? [] : detailTiles.map(({ outline: tile }) => tile);
  const initial = paperState ?? { inputs: {}, selections: [] };
  const [tiles, inputs] = [new Pool<TileView>(), new Pool<DashboardView["inputs"]>()];

  async function viewOf(state: DashboardState): Promise<DashboardView> {
    const view = await board.view(state);
    for (const [name, tile] of Object.entries(view.tiles)) {
      const { table } = tile;
      let rows: Value[][] | undefined = leftOut.some((each) => each.name === name) ? [] : undefined;
      if (table && !rows && table.rows.length < table.row_count) {
        rows = await leadingRows(
          services,
          (await tileRows(board, { state, tile: name })).frame,
          job.signal,
          maxTableRows,
        );
      }
      view.tiles[name] = { ...tile, id: "", table: table && { ...table, rows: rows ?? table.rows } };
    }
    return view;
  }

  const first = await viewOf(initial);
  const { states, possible } = filterStates(outline, first);
  const held: OfflineDashboard["states"] = {};
  let count = 0;
  for (const state of paperState ? [paperState] : states) {
    if (count >= maxStates || (count > 0 && tiles.bytes + inputs.bytes > maxDataBytes)) break;
    if (stateKey(state) in held) continue;
    job.signal.throwIfAborted();
    if (count % 20 === 0)
      job.progress({ message: "Computing the filters' figures", fraction: count / Math.min(possible, maxStates) });
    const view = await viewOf(state);
    await board.queries.partials.prepare();
    const places = Object.entries(view.tiles).map(([name, tile]) => [name, tiles.placeOf(tile)] as const);
    held[stateKey(state)] = { tiles: Object.fromEntries(places), inputs: inputs.placeOf(view.inputs) };
    count++;
  }

  const details: OfflineDashboard["details"] = {};
  for (const { name } of withDetail && !paperState
    ? outline.tiles.filter(({ show }) => show === "chart" || show === "table")
    : []) {
    const { frame } = await tileRows(board, { state: initial, tile: name, drill: { part: 0 } });
    details[name] = {
      columns: frame.columns,
      rows: await leadingRows(services, frame, job.signal, maxDetailRows),
      row_count: frame.rowCount,
    };
  }
  const inTables = withDetail ? detailTiles.map(({ cell }) => first.tiles[cell.name]?.table) : [];
  const dashboard: OfflineDashboard = {
    outline: { ...outline, can_drill: withDetail && !paperState },
    holdings: {
      state_count: count,
      possible_states: paperState ? 1 : possible,
      detail_row_count: [...Object.values(details), ...inTables].reduce(
        (sum, table) => sum + (table?.rows.length ?? 0),
        0,
      ),
      left_out: leftOut.map(({ title }) => title),
      sources: outline.sources,
    },
    initial,
    ranges: Object.fromEntries(outline.filters.map((filter) => [filter.key, rangesOf(filter)])),
    states: held,
    tiles: tiles.items,
    inputs: inputs.items,
    details,
    isPaper: Boolean(paperState),
  };
  return dashboard;
}

/** Keeps each distinct item once. */
class Pool<Item> {
  readonly items: Item[] = [];
  bytes = 0;
  private readonly places = new Map<string, number>();

  placeOf(item: Item): number {
    const json = JSON.stringify(item);
    if (!this.places.has(json)) {
      this.places.set(json, this.items.push(item) - 1);
      this.bytes += json.length;
    }
    return this.places.get(json) ?? 0;
  }
}
