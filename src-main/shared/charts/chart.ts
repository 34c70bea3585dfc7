import type { Column, Value } from "../cell.ts";
import { isNumeric } from "../column-kind.ts";
import { Problem } from "../problem.ts";
import type { Chart } from "./chart-schema.ts";

// The schema has a file of its own, so that an exported page need not carry zod.
export type { Chart };

/** What a chart leaves out so that it stays readable. */
export interface Omission {
  kind: "first" | "largest" | "series" | "sample" | "thinned";
  shown: number;
  total: number;
}

/** The rows to draw, one for each mark. A histogram's are its bins: start, end and count. */
export interface ChartData {
  chart: Chart;
  columns: Column[];
  rows: Value[][];
  /** Set when rows were combined, so that the titles say so. */
  combined?: Chart["aggregate"];
  /** Set when dates were combined into longer periods. */
  grain?: "day" | "month" | "year";
  omissions?: Omission[];
}

/** A result, or its leading rows. */
export interface Sampled {
  columns: Column[];
  rows: Value[][];
  rowCount: number;
}

export const chartLimits = { categories: 30, heatmapSide: 60, periods: 120, points: 2000, series: 10 };

/** Refuses a chart that names a column which the result lacks, or that would plot text as a figure. */
export function checkChart({ type, x, y, series }: Chart, columns: Column[]): void {
  const refuse = (reason: string): never => {
    throw new Problem("invalid-chart", `${reason} The columns are: ${columns.map(({ name }) => name).join(", ")}.`);
  };
  const find = (name: string) =>
    columns.find((column) => column.name === name) ?? refuse(`The chart needs a column "${name}", which is not there.`);
  for (const name of [x, series]) if (name !== undefined) find(name);
  if (x === undefined && type !== "histogram" && type !== "headline") refuse(`A ${type} chart needs an x column.`);
  if (y.length === 0 && ["histogram", "headline", "scatter"].includes(type)) refuse(`A ${type} needs a y column.`);
  if (series === undefined && type === "heatmap") refuse("A heat map needs a series column for its rows.");
  if (series !== undefined && series === x) refuse("A chart's x and series must be different columns.");
  for (const name of type === "scatter" ? [x ?? "", ...y] : y) {
    if (!isNumeric(find(name).type) && type !== "headline") refuse(`"${name}" does not hold numbers.`);
  }
}

/** The chart without the settings that its type has no place for. */
export function trimChart(chart: Chart): Chart {
  const { type, x, y, series } = chart;
  if (type === "headline") return { ...chart, x: undefined, series: undefined };
  if (type === "histogram") return { ...chart, x: undefined, y: y.slice(0, 1), series: undefined };
  if (type === "waterfall") return { ...chart, y: y.slice(0, 1), series: undefined };
  return { ...chart, x, y: series !== undefined || type === "scatter" ? y.slice(0, 1) : y };
}

export function valuesOf({ columns, rows }: Pick<Sampled, "columns" | "rows">, name: string | undefined): Value[] {
  const index = columns.findIndex((column) => column.name === name);
  return rows.map((row) => row[index] ?? null);
}

export function distinctCount(result: Pick<Sampled, "columns" | "rows">, names: (string | undefined)[]): number {
  if (names.length === 1) return new Set(valuesOf(result, names[0])).size;
  const indexes = names.map((name) => result.columns.findIndex((column) => column.name === name));
  return new Set(result.rows.map((row) => JSON.stringify(indexes.map((index) => row[index])))).size;
}
