import type { Column, Value } from "../cell.ts";
import { isNumeric, isTemporal } from "../column-kind.ts";
import { formatValue, plainText } from "../format-value.ts";
import { translator } from "../messages.ts";
import { type ChartData, valuesOf } from "./chart.ts";

const messages = {
  sum: ["Sum of {name}", "Suma de {name}", "Soma de {name}"],
  avg: ["Average of {name}", "Promedio de {name}", "Média de {name}"],
  median: ["Median of {name}", "Mediana de {name}", "Mediana de {name}"],
  min: ["Lowest {name}", "Mínimo de {name}", "Mínimo de {name}"],
  max: ["Highest {name}", "Máximo de {name}", "Máximo de {name}"],
  rows: ["Rows", "Filas", "Linhas"],
  total: ["Total", "Total", "Total"],
  missing: ["(no value)", "(sin valor)", "(sem valor)"],
} as const;

/** One mark. Its fields have fixed names, so no column name is ever read as a path or an expression. */
export interface Point {
  /** The row of the data that it was drawn from. A waterfall's total has none. */
  row?: number;
  order: number;
  x: string | number | null;
  xEnd?: number;
  y: number | null;
  yStart?: number;
  series: string;
  /** Headings and exact values, for the tooltip and for screen readers. */
  facts: [string, string][];
  description: string;
  dimmed?: boolean;
}

export function chartPoints(data: ChartData, locale: string): Point[] {
  const { chart, columns, rows } = data;
  if (chart.type === "histogram") return binPoints(data, locale);
  const columnOf = (name: string | undefined) => columns.find((column) => column.name === name);
  const [xColumn, seriesColumn] = [columnOf(chart.x), columnOf(chart.series)];
  const [xs, seriesValues] = [valuesOf(data, chart.x), valuesOf(data, chart.series)];
  const [xLabel, seriesLabel] = [labeller(xs, xColumn, locale), labeller(seriesValues, seriesColumn, locale)];
  const scale = xScaleOf(data);
  const measures = measuresOf(data, locale);
  const points = rows.flatMap((row, index) =>
    measures.map(({ column, title }) => {
      const [x, y] = [xs[index] ?? null, row[columns.indexOf(column)] ?? null];
      const series = seriesColumn ? seriesLabel(seriesValues[index] ?? null) : title;
      const facts: Point["facts"] = [
        [humanise(chart.x ?? ""), xLabel(x)],
        ...(seriesColumn ? [[humanise(seriesColumn.name), series] as [string, string]] : []),
        [title, formatValue(y, column, locale)],
      ];
      const position = scale === "time" ? instantOf(x) : scale === "number" ? numberOf(x) : xLabel(x);
      const order = xColumn && isTemporal(xColumn.type) ? (instantOf(x) ?? 0) : index;
      return described({ row: index, order, x: position, y: numberOf(y), series, facts });
    }),
  );
  return chart.type === "waterfall" ? bridged(points, measures[0]?.column, locale) : points;
}

export function xScaleOf({ chart, columns }: ChartData): "time" | "number" | "category" {
  const type = columns.find(({ name }) => name === chart.x)?.type ?? "";
  if (chart.type === "line" && isTemporal(type)) return "time";
  return ["line", "scatter"].includes(chart.type) && isNumeric(type) ? "number" : "category";
}

/** The columns that hold the figures. A count of rows is the last column. */
export function measuresOf({ chart, columns, combined }: ChartData, locale: string) {
  const t = translator(messages, locale);
  if (chart.y.length === 0 || chart.type === "histogram") {
    return columns.slice(-1).map((column) => ({ column, title: t("rows") }));
  }
  return chart.y.flatMap((name) =>
    columns
      .filter((column) => column.name === name)
      .map((column) => ({
        column,
        title: combined ? t(combined, { name: name.replaceAll("_", " ") }) : humanise(name),
      })),
  );
}

export function humanise(name: string): string {
  return name.replaceAll("_", " ").replace(/^./u, (first) => first.toUpperCase());
}

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** Prints a column's values. Dates that all start a month or a year are printed as that period. */
export function labeller(values: Value[], column: Column | undefined, locale: string): (value: Value) => string {
  const allMatch = (pattern: RegExp) => values.every((value) => value === null || pattern.test(plainText(value)));
  const isDate = column && isTemporal(column.type);
  const month = isDate && values.length > 1 && allMatch(/^\d{4}-\d\d-01(T00:00:00Z?)?$/);
  const year = month && allMatch(/^\d{4}-01/);
  const format =
    dateFormats.get(locale) ?? new Intl.DateTimeFormat(locale, { month: "short", year: "numeric", timeZone: "UTC" });
  dateFormats.set(locale, format);
  return (value) => {
    if (value === null) return translator(messages, locale)("missing");
    if (year) return plainText(value).slice(0, 4);
    if (month) return format.format(instantOf(value) ?? 0);
    return column && value !== "" ? formatValue(value, column, locale) : `“${plainText(value)}”`;
  };
}

function binPoints({ chart, columns, rows }: ChartData, locale: string): Point[] {
  const text = (row: Value[], index: number) => formatValue(row[index] ?? null, columns[index] as Column, locale);
  return rows.map((row, order) =>
    described({
      order,
      x: Number(row[0]),
      xEnd: Number(row[1]),
      y: Number(row[2]),
      series: "",
      facts: [
        [humanise(chart.y[0] ?? ""), `≥ ${text(row, 0)}, < ${text(row, 1)}`],
        [translator(messages, locale)("rows"), text(row, 2)],
      ],
    }),
  );
}

function bridged(steps: Point[], column: Column | undefined, locale: string): Point[] {
  let total = 0;
  const points = steps.map((step) => {
    const yStart = total;
    total += step.y ?? 0;
    return { ...step, yStart, y: total, series: total < yStart ? "down" : "up" };
  });
  if (!column || steps.length === 0) return points;
  // The space keeps it apart from a step that is itself called "Total".
  const x = `${translator(messages, locale)("total")}\u00a0`;
  const facts: Point["facts"] = [[x, formatValue(total, column, locale)]];
  return [...points, described({ order: Number.MAX_SAFE_INTEGER, x, yStart: 0, y: total, series: "total", facts })];
}

function described(point: Omit<Point, "description">): Point {
  return { ...point, description: point.facts.map((fact) => fact.join(": ")).join("; ") };
}

function numberOf(value: Value): number | null {
  return value !== null && Number.isFinite(Number(value)) ? Number(value) : null;
}

/** Read as UTC and drawn on a UTC scale, so that no date shifts with the machine's zone. */
function instantOf(value: Value): number | null {
  const instant = Date.parse(plainText(value).replace(/(T[\d:.]+)$/, "$1Z"));
  return Number.isNaN(instant) ? null : instant;
}
