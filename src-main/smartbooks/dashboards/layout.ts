import { humanise } from "../../shared/charts/chart-points.ts";
import { type Chart, checkChart } from "../../shared/charts/chart.ts";
import { isNumeric, isTemporal, kindOf } from "../../shared/column-kind.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { TileOutline } from "../../shared/smartbooks/dashboard.ts";
import type { FilterTarget } from "../../shared/smartbooks/settings.ts";
import { chartOf } from "../../threads/stored-cell.ts";
import type { Snapshot } from "../smartbooks.ts";
import type { DataModel } from "./data-model.ts";

export interface PlacedTile {
  cell: CellSpec;
  outline: TileOutline;
  /** Fixed from the unfiltered result, so that filtering never changes the kind of chart. */
  chart?: Chart;
}

const gridColumns = 12;
const maxSuggestedLists = 3;
const maxSuggestedOptions = 25;

/** Every cell but the inputs, as a tile. Until someone arranges them, headline figures come first. */
export function tilesOf({ graph, results }: Snapshot): PlacedTile[] {
  const drawn = new Set(graph.cells.filter(({ kind }) => kind === "chart").flatMap((cell) => graph.parentsOf(cell)));
  const tiles = graph.cells
    .filter(({ kind }) => kind !== "input")
    .map((cell) => {
      const result = results.get(cell.uuid);
      const chart = fittingChart(cell, result ?? {});
      const wanted = cell.tile?.show ?? (cell.kind === "pivot" ? "table" : "chart");
      const isText = cell.kind === "markdown" || (cell.kind === "tool" && result && !result.frame);
      const isPicture = result?.python?.figures.length && !(result.frame && cell.tile?.show === "table");
      const show = isText ? "text" : isPicture ? "picture" : chart ? wanted : "table";
      const isHeadline = show === "chart" && chart?.type === "headline";
      const label = result?.frame?.columns.find(({ type }) => !isNumeric(type) && kindOf(type) !== "other");
      const axis = chart && !["scatter", "histogram"].includes(chart.type) ? chart.x : undefined;
      const outline: TileOutline = {
        name: cell.name,
        cell_uuid: cell.uuid,
        title: cell.title ?? chart?.title ?? (show === "text" ? "" : humanise(cell.name)),
        show,
        has_chart: Boolean(chart),
        click_column: show === "table" ? (axis ?? label?.name) : show === "chart" ? axis : undefined,
        hidden: cell.tile?.hidden ?? (drawn.has(cell) || (cell.kind === "python" && !result?.frame && !isPicture)),
        width: cell.tile?.width ?? (isHeadline ? 3 : show === "chart" || isPicture ? 6 : gridColumns),
        height:
          cell.tile?.height ??
          (isHeadline || show === "text" ? 1 : show === "table" ? tableHeight(result?.frame?.rowCount ?? 0) : 3),
      };
      return { cell, outline, chart, place: cell.tile?.place ?? Number.MAX_SAFE_INTEGER - Number(isHeadline) };
    })
    .toSorted((a, b) => a.place - b.place);
  fillRows(tiles.filter(({ outline }) => !outline.hidden));
  return tiles;
}

/** Widens the tiles that nobody has sized, so that each row holds tiles of one height and has no gap. */
function fillRows(tiles: PlacedTile[]): void {
  const rows: PlacedTile[][] = [];
  const widthOf = (row: PlacedTile[]) => row.reduce((sum, { outline }) => sum + outline.width, 0);
  for (const tile of tiles) {
    const row = rows.at(-1);
    const fits = row && widthOf([...row, tile]) <= gridColumns && row[0]?.outline.height === tile.outline.height;
    if (fits) row.push(tile);
    else rows.push([tile]);
  }
  for (const row of rows) {
    const free = row.filter(({ cell }) => cell.tile?.width === undefined);
    const spare = gridColumns - widthOf(row);
    for (const { outline } of free) outline.width += Math.floor(spare / free.length);
  }
}

function tableHeight(rowCount: number): number {
  return rowCount <= 3 ? 2 : rowCount <= 6 ? 3 : 4;
}

function fittingChart(cell: CellSpec, result: Parameters<typeof chartOf>[0]): Chart | undefined {
  try {
    if (cell.chart) checkChart(cell.chart, result.frame?.columns ?? []);
    return cell.chart ?? chartOf(result);
  } catch {
    // The query has lost a column since the chart was set. The notebook says so; the dashboard draws what there is.
    return chartOf(result);
  }
}

/** A date and a few short lists, among the columns that filter the most tiles. Columns that are drawn come first. */
export function suggestFilters(
  model: DataModel,
  scoreOf: (target: FilterTarget) => number,
  isSame: (a: FilterTarget, b: FilterTarget) => boolean,
): FilterTarget[] {
  const candidates = model.tables
    .flatMap(({ sqlName, columns }) =>
      columns.map((column) => ({ target: { table: sqlName, column: column.name }, column })),
    )
    .filter(
      ({ column: { type, distinct, unique } }) =>
        distinct > 1 && (isTemporal(type) || (kindOf(type) === "text" && !unique && distinct <= maxSuggestedOptions)),
    )
    .map((candidate) => ({ ...candidate, score: scoreOf(candidate.target) }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score || a.column.distinct - b.column.distinct);
  const distinct = candidates.filter(
    ({ target }, index) => !candidates.slice(0, index).some((earlier) => isSame(earlier.target, target)),
  );
  const dates = distinct.filter(({ column }) => isTemporal(column.type));
  const lists = distinct.filter((candidate) => !dates.includes(candidate));
  return [...dates.slice(0, 1), ...lists.slice(0, maxSuggestedLists)].map(({ target }) => target);
}
