import { quoteName } from "../../engine/quote.ts";
import { isSameColumn } from "../../query/plan/context.ts";
import { humanise } from "../../shared/charts/chart-points.ts";
import { isNumeric, isTemporal } from "../../shared/column-kind.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { FilterOutline } from "../../shared/smartbooks/dashboard.ts";
import type { FilterTarget, Selection } from "../../shared/smartbooks/settings.ts";
import type { RunContext } from "../notebook/run-context.ts";
import type { Snapshot } from "../smartbooks.ts";
import type { BoardQueries } from "./board-queries.ts";
import { columnAt, type DataModel, withCounterparts } from "./data-model.ts";
import type { ActiveFilter } from "./filtered-cells.ts";
import { type PlacedTile, suggestFilters } from "./layout.ts";
import type { LineageMap } from "./lineage-map.ts";

const maxFilterOptions = 2000;

/** What a dashboard can be filtered by, and what each of those filters reaches. */
export class BoardFilters {
  readonly targets: FilterTarget[];
  private readonly board: { model: DataModel; snapshot: Snapshot; lineage: LineageMap; tiles: PlacedTile[] };
  /** For each label that a tile shows, the columns that it comes from. */
  private readonly linedUp: FilterTarget[][];

  constructor(board: BoardFilters["board"]) {
    const { snapshot, lineage, tiles } = board;
    this.board = board;
    this.linedUp = tiles.flatMap(({ cell }) =>
      (snapshot.results.get(cell.uuid)?.frame?.columns ?? [])
        .filter(({ type }) => !isNumeric(type))
        .slice(0, 10)
        .map(({ name }) => lineage.originsOf(cell, name)),
    );
    this.targets = snapshot.document.filters ?? this.suggestedTargets();
  }

  appliesTo(cell: CellSpec, { onResult, columns }: Pick<ActiveFilter, "onResult" | "columns">): boolean {
    return onResult
      ? this.board.lineage.withAncestors(cell).includes(onResult.cell)
      : this.board.lineage.isFilteredBy(cell, columns);
  }

  filterOf({ key, ...choice }: Selection): ActiveFilter {
    const target = this.targets.find((each) => keyOf(each) === key);
    if (target) return { key, choice: { ...choice, grain: undefined }, ...this.aimAt(target) };
    const { cell, outline } = this.board.tiles.find((tile) => tile.cell.name === key) ?? {};
    const column = outline?.click_column;
    if (!cell || column === undefined || !choice.values) {
      throw new Problem("unknown-filter", `This dashboard cannot be filtered by "${key}". Load it again.`);
    }
    const clicked = { cell: this.board.lineage.holderOf(cell), column };
    const origins = this.board.lineage.originsOf(cell, column);
    if (origins.length === 0)
      return { key, choice, clicked, columns: [], onResult: this.board.lineage.firstHolderOf(cell, column) };
    const grain = choice.grain ?? origins.find((origin) => origin.grain)?.grain;
    return {
      key,
      clicked,
      choice: { ...choice, grain },
      columns: withCounterparts(this.board.model, origins, this.linedUp),
    };
  }

  private aimAt(target: FilterTarget): Pick<ActiveFilter, "columns" | "onResult"> {
    const { model, snapshot } = this.board;
    const own = columnAt(model, target);
    const cell = own ? undefined : snapshot.graph.named(target.table);
    if (cell) return { columns: [], onResult: { cell, column: target.column } };
    const isAlike = (column: FilterTarget) =>
      isTemporal(columnAt(model, column)?.type ?? "") === isTemporal(own?.type ?? "");
    return { columns: own ? withCounterparts(model, [target], this.linedUp).filter(isAlike) : [] };
  }

  private tileCount(target: FilterTarget): number {
    const aim = this.aimAt(target);
    return this.board.tiles.filter(({ cell }) => this.appliesTo(cell, aim)).length;
  }

  private suggestedTargets(): FilterTarget[] {
    const isDrawn = (target: FilterTarget) => this.linedUp.flat().some((column) => isSameColumn(column, target));
    const scoreOf = (target: FilterTarget) => this.tileCount(target) * (isDrawn(target) ? 1.1 : 1);
    return suggestFilters(this.board.model, scoreOf, (a, b) =>
      this.aimAt(a).columns.some((column) => isSameColumn(column, b)),
    );
  }

  /** Nothing, for a filter whose column is gone. */
  async describe(target: FilterTarget, queries: BoardQueries, context: RunContext): Promise<FilterOutline | undefined> {
    const { model, snapshot } = this.board;
    const { columns, onResult } = this.aimAt(target);
    const holder = onResult && snapshot.results.get(onResult.cell.uuid);
    const type = (holder?.frame?.columns.find(({ name }) => name === target.column) ?? columnAt(model, target))?.type;
    if (type === undefined) return undefined;
    const lists = holder ? [{ ...target, table: quoteName(target.table) }] : columns;
    const values = [
      ...new Set(lists.map(({ table, column }) => `SELECT ${quoteName(column)} AS v FROM ${table}`)),
    ].join(" UNION ALL ");
    const sql = isTemporal(type)
      ? `SELECT min(v)::DATE, max(v)::DATE FROM (${values}) WHERE isfinite(v)`
      : `SELECT DISTINCT v FROM (${values}) ORDER BY v LIMIT ${maxFilterOptions}`;
    const { frame } = await queries.run(context, { sql }, holder ? [holder] : []);
    const { services, job } = context;
    const { rows } = await services.runner.page(
      frame,
      { offset: 0, rows: maxFilterOptions, bytes: Infinity },
      job.signal,
    );
    services.cells.release(frame);
    const [start, end] = (rows[0] ?? []).map((day) => (typeof day === "string" ? day : ""));
    const offered = isTemporal(type)
      ? { span: { start: start ?? "", end: end ?? "" } }
      : { options: rows.map(([value = null]) => value) };
    return { ...target, key: keyOf(target), label: humanise(target.column), ...offered };
  }

  /** The columns that could be filters, for whoever edits the dashboard. */
  possibleTargets(): FilterTarget[] {
    const { model, snapshot } = this.board;
    const canChoose = ({ type }: { type: string }) => !/^(DOUBLE|FLOAT|DECIMAL)|[[(]/.test(type);
    const ofTables = model.tables.flatMap(({ sqlName, columns }) =>
      columns
        .filter((column) => canChoose(column) && (isTemporal(column.type) || column.distinct <= maxFilterOptions))
        .map(({ name }) => ({ table: sqlName, column: name })),
    );
    const ofResults = snapshot.graph.cells
      .filter(({ kind }) => kind !== "chart")
      .flatMap((cell) =>
        (snapshot.results.get(cell.uuid)?.frame?.columns ?? [])
          .filter(
            (column) =>
              canChoose(column) &&
              !isNumeric(column.type) &&
              this.board.lineage.originsOf(cell, column.name).length === 0,
          )
          .filter(({ name }) => this.board.lineage.firstHolderOf(cell, name).cell === cell)
          .map(({ name }) => ({ table: cell.name, column: name })),
      );
    return [...ofTables, ...ofResults].filter((target) => this.tileCount(target) > 0);
  }
}

/** It has a space, which no cell's name has. */
function keyOf({ table, column }: FilterTarget): string {
  return `${table} ${column}`;
}
