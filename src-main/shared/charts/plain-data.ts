import { isNumeric, isTemporal } from "../column-kind.ts";
import { type Chart, type ChartData, chartLimits, distinctCount, type Sampled, trimChart } from "./chart.ts";

/** The chart's data, if these rows are the whole result and can be drawn as they are. Otherwise DuckDB must reduce it. */
export function plainChartData(given: Chart, result: Sampled): ChartData | undefined {
  const chart = trimChart(given);
  const { type, x, y, series } = chart;
  if (result.rows.length < result.rowCount || type === "histogram" || y.length === 0) return undefined;
  const limits = limitsFor(chart, result.columns.find(({ name }) => name === x)?.type ?? "");
  const fits =
    distinctCount(result, [series]) <= limits.series &&
    (type === "scatter" ||
      (distinctCount(result, [x, series]) === result.rowCount && distinctCount(result, [x]) <= limits.xs));
  if (!fits) return undefined;
  // Only the columns that are drawn, because an exported chart must not carry the others.
  const kept = result.columns.flatMap(({ name }, index) => ([x, series, ...y].includes(name) ? [index] : []));
  const pick = <T>(row: T[]) => kept.map((index) => row[index] as T);
  return { chart, columns: pick(result.columns), rows: result.rows.map(pick) };
}

export function limitsFor({ type }: Chart, xType: string): { xs: number; series: number } {
  const { categories, heatmapSide, periods, points, series } = chartLimits;
  if (type === "heatmap") return { xs: heatmapSide, series: heatmapSide };
  const isContinuous = isTemporal(xType) || isNumeric(xType);
  if (type === "line") return { xs: isContinuous ? points : periods, series };
  return { xs: isTemporal(xType) ? periods : categories, series };
}
