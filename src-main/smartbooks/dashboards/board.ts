import { randomUUID } from "node:crypto";
import { chartData } from "../../query/chart-data.ts";
import type { Caller } from "../../shared/caller.ts";
import type { Warning } from "../../shared/cell.ts";
import { plainLiveText } from "../../shared/smartbooks/live-text.ts";
import { humanise } from "../../shared/charts/chart-points.ts";
import { Problem, reportOf } from "../../shared/problem.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import {
  type DashboardOutline,
  type DashboardView,
  rowsPerPage,
  type TileView,
} from "../../shared/smartbooks/dashboard.ts";
import type { DashboardState } from "../../shared/smartbooks/settings.ts";
import type { CellResult } from "../notebook/cell-result.ts";
import type { RunContext } from "../notebook/run-context.ts";
import type { SmartbookServices } from "../services.ts";
import type { Snapshot } from "../smartbooks.ts";
import { BoardFilters } from "./board-filters.ts";
import { BoardQueries, type Frozen } from "./board-queries.ts";
import type { DataModel } from "./data-model.ts";
import { type Choices, FilteredCells } from "./filtered-cells.ts";
import { type PlacedTile, tilesOf } from "./layout.ts";
import { LineageMap } from "./lineage-map.ts";

export interface BoardSetup {
  caller: Caller;
  containerUuid: string;
  snapshot: Snapshot;
  model: DataModel;
  sources: DashboardOutline["sources"];
  canDrill: boolean;
  frozen?: Frozen;
}

/** One version of a dashboard over one state of its data. A viewer sends only choices; all SQL comes from here. */
export class Board {
  readonly setup: BoardSetup;
  readonly context: RunContext;
  readonly lineage: LineageMap;
  readonly queries: BoardQueries;
  readonly cells: FilteredCells;
  readonly tiles: PlacedTile[];
  readonly filters: BoardFilters;
  private readonly views = new WeakMap<CellResult, Promise<Omit<TileView, "unfiltered">>>();
  private described: Promise<DashboardOutline> | undefined;

  private constructor(services: SmartbookServices, setup: BoardSetup, lineage: LineageMap) {
    const { caller, containerUuid, snapshot, model, frozen } = setup;
    this.setup = setup;
    this.lineage = lineage;
    // Viewers share results, so no one viewer's leaving stops a query. The engine's time limit still does.
    this.context = { services, caller, containerUuid, job: { signal: new AbortController().signal, progress() {} } };
    this.queries = new BoardQueries(this.context, model, frozen);
    this.cells = new FilteredCells(this.context, snapshot, lineage, this.queries);
    this.tiles = tilesOf(snapshot);
    this.filters = new BoardFilters({ model, snapshot, lineage, tiles: this.shownTiles });
  }

  static async open(services: SmartbookServices, setup: BoardSetup): Promise<Board> {
    return new Board(services, setup, await LineageMap.of(services.engine, setup.model, setup.snapshot));
  }

  get shownTiles(): PlacedTile[] {
    return this.tiles.filter(({ outline }) => !outline.hidden);
  }

  /** What a viewer may know of it: not its hidden tiles. */
  outline(): Promise<DashboardOutline> {
    const { snapshot, sources, frozen, canDrill } = this.setup;
    this.described ??= Promise.all(
      this.filters.targets.map((target) => this.filters.describe(target, this.queries, this.context)),
    ).then((filters) => ({
      title: snapshot.document.title,
      revision: randomUUID(),
      tiles: this.shownTiles.map(({ outline }) => outline),
      filters: filters.filter((filter) => filter !== undefined),
      sources,
      frozen_at: frozen?.at,
      can_drill: canDrill,
    }));
    this.described.catch(() => (this.described = undefined));
    return this.described;
  }

  async view(state: DashboardState): Promise<DashboardView> {
    const choices = this.choicesOf(state);
    const inputCells = this.setup.snapshot.graph.cells.filter(
      ({ kind, uuid }) => kind === "input" && this.setup.snapshot.results.get(uuid)?.input,
    );
    const inputs = await Promise.all(
      inputCells.map(async (cell) => {
        const { input } = await this.cells.resultOf(cell, choices).catch((error: unknown) => {
          if (error instanceof Problem && error.code === "cell-failed") return { input: undefined };
          throw error;
        });
        return input ? [{ ...input, name: cell.name, label: cell.title ?? humanise(cell.name) }] : [];
      }),
    );
    const tiles = await Promise.all(
      this.shownTiles.map(async (tile) => [tile.cell.name, await this.tileView(tile, choices)] as const),
    );
    return { tiles: Object.fromEntries(tiles), inputs: inputs.flat() };
  }

  tileNamed(name: string): PlacedTile {
    const tile = this.shownTiles.find(({ cell }) => cell.name === name);
    if (!tile) throw new Problem("unknown-tile", `This dashboard has no tile "${name}". Load it again.`);
    return tile;
  }

  /** Refuses any choice that the dashboard does not offer. */
  choicesOf({ inputs, selections }: DashboardState): Choices {
    const unknown = Object.keys(inputs).find((name) => this.setup.snapshot.graph.named(name)?.kind !== "input");
    if (unknown !== undefined)
      throw new Problem("unknown-input", `This dashboard has no input "${unknown}". Load it again.`);
    return { inputs, filters: selections.map((selection) => this.filters.filterOf(selection)) };
  }

  /** A tile is not filtered by a click on itself, so that its other marks stay there to be clicked. */
  choicesFor(cell: CellSpec, { inputs, filters }: Choices): Choices {
    const aimed = filters.map((filter) => {
      // What is computed from the clicked result alone reads just the clicked rows, and so always agrees with them.
      const { clicked } = filter;
      return clicked && this.lineage.readsOnlyThrough(cell, clicked.cell)
        ? { ...filter, columns: [], onResult: clicked }
        : filter;
    });
    return {
      inputs,
      filters: aimed.filter((filter) => filter.key !== cell.name && this.filters.appliesTo(cell, filter)),
    };
  }

  close(): void {
    this.cells.close();
    this.queries.partials.close();
  }

  private async tileView(tile: PlacedTile, all: Choices): Promise<TileView> {
    const choices = this.choicesFor(tile.cell, all);
    const isText = tile.outline.show === "text" && this.lineage.withAncestors(tile.cell).length === 1;
    const unfiltered = all.filters
      .filter(
        (filter) => !isText && !choices.filters.some(({ key }) => key === filter.key) && filter.key !== tile.cell.name,
      )
      .map(({ key }) => key);
    try {
      const result = await this.cells.resultOf(tile.cell, choices);
      const view = this.views.get(result) ?? this.draw(tile, result);
      this.views.set(result, view);
      return { ...(await view), unfiltered };
    } catch (error) {
      return { id: randomUUID(), error: reportOf(error).message, warnings: [], unfiltered };
    }
  }

  private async draw({ chart, outline }: PlacedTile, { frame, liveText, warnings, python, tool }: CellResult) {
    const { services, job } = this.context;
    const forced: Warning[] = tool?.force ? [{ code: "plugin-notice", severity: "warning", message: tool.force }] : [];
    const base = { id: randomUUID(), warnings: [...warnings, ...forced] };
    if (outline.show === "picture") return { ...base, pictures: python?.figures };
    if (!frame) return { ...base, text: liveText ?? plainLiveText(tool?.text ?? "") };
    if (chart && outline.show === "chart")
      return { ...base, chart: await chartData(services, frame, chart, job.signal) };
    const rows = frame.headIsClipped ? [] : frame.head.slice(0, rowsPerPage);
    return { ...base, table: { columns: frame.columns, rows, row_count: frame.rowCount } };
  }
}
