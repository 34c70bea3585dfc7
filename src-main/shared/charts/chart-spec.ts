import type { TopLevelSpec } from "vega-lite";
import { isNumeric, isTemporal } from "../column-kind.ts";
import { plainText } from "../format-value.ts";
import { chartPoints, humanise, measuresOf, type Point, xScaleOf } from "./chart-points.ts";
import { chartConfig, type Palette, palettes } from "./chart-theme.ts";
import { type ChartData, distinctCount, valuesOf } from "./chart.ts";

export interface ChartLook {
  locale: string;
  theme?: keyof typeof palettes;
  width?: number;
  height?: number;
}

export type ChartSpec = TopLevelSpec & { data: { name: "points"; values: Point[] } };

/** The Vega-Lite spec of a chart, with its data inline. It names no URL, and no text from the data is an expression. */
export function chartSpec(data: ChartData, { locale, theme = "light", width = 640, height = 280 }: ChartLook) {
  const palette = palettes[theme];
  const isHeadline = data.chart.type === "headline";
  const drawing = isHeadline ? headline(palette) : marks(data, palette, locale);
  return {
    $schema: "https://vega.github.io/schema/vega-lite/v6.json",
    width,
    height,
    autosize: { type: "fit", contains: "padding" },
    background: palette.surface,
    config: chartConfig(palette, locale),
    data: { name: "points", values: chartPoints(data, locale) },
    ...drawing,
  } as ChartSpec;
}

/** Names read better beside their bars than beneath them. Dates and numbers run from left to right. */
export function liesFlat({ chart, columns, rows }: ChartData): boolean {
  const type = columns.find(({ name }) => name === chart.x)?.type ?? "";
  const isPeriod = /^\d{4}/.test(plainText(valuesOf({ columns, rows: rows.slice(0, 1) }, chart.x)[0] ?? null));
  return ["bar", "stacked"].includes(chart.type) && !isTemporal(type) && !isNumeric(type) && !isPeriod;
}

const compactNumber =
  "abs(datum.value) >= 1000 ? replace(format(datum.value, '~s'), 'G', 'B') : format(datum.value, '~g')";
const startsPeriod = (format: string, start: string) => `utcFormat(datum.value, '${format}') == '${start}'`;
// The year is printed once, beneath its first month.
const timeLabel = `!(${startsPeriod("%H%M", "0000")}) ? utcFormat(datum.value, '%H:%M')
  : [utcFormat(datum.value, ${startsPeriod("%d", "01")} ? '%b' : '%-d %b'),
     datum.index == 0 || ${startsPeriod("%m%d", "0101")} ? utcFormat(datum.value, '%Y') : '']`;

function marks(data: ChartData, palette: Palette, locale: string) {
  const { type, x: xName, y: yNames, series } = data.chart;
  const measures = measuresOf(data, locale);
  const labelExpr = measures[0]?.column.unit === "%" ? `(${compactNumber}) + '%'` : compactNumber;
  const title = measures.length === 1 ? measures[0]?.title : null;
  const figureAxis = { labelExpr, tickCount: 5, domain: false, ticks: false };
  const levelTitle = { titleAngle: 0, titleAlign: "left", titleAnchor: "end", titleX: 0, titleY: -10 };
  const y = { field: "y", type: "quantitative", title, axis: { ...figureAxis, ...levelTitle } };
  const inOrder = { field: "order", op: "min" };
  const category = { field: "x", type: "nominal", title: null, sort: inOrder };
  const x = {
    time: {
      field: "x",
      type: "temporal",
      title: null,
      scale: { type: "utc" },
      axis: { grid: false, tickCount: { expr: "clamp(width / 80, 2, 12)" }, labelExpr: timeLabel },
    },
    number: {
      field: "x",
      type: "quantitative",
      title: humanise(xName ?? ""),
      scale: { zero: false, nice: type === "scatter" },
      axis:
        type === "scatter" ? { grid: false, labelExpr: compactNumber } : { grid: false, format: "~f", tickMinStep: 1 },
    },
    category: { ...category, axis: { labelAngle: 0, labelOverlap: "greedy", labelSeparation: 6, ticks: false } },
  }[xScaleOf(data)];
  const isSplit = series !== undefined || measures.length > 1;
  const common = {
    description: { field: "description" },
    opacity: { condition: { test: "datum.dimmed", value: 0.3 }, value: type === "scatter" ? 0.7 : 1 },
    ...(isSplit && { color: { field: "series", type: "nominal", ...(series === undefined && { sort: null }) } }),
  };

  switch (type) {
    case "line": {
      const dots = { type: "circle", size: { expr: "length(data('points')) > 120 ? 12 : 45" } };
      return {
        encoding: { x, y, color: common.color },
        layer: [{ mark: { type: "line", strokeWidth: 2, aria: false } }, { mark: dots, encoding: common }],
      };
    }
    case "scatter":
      return { mark: { type: "circle", size: 40 }, encoding: { ...common, x, y: { ...y, scale: { zero: false } } } };
    case "histogram": {
      const axis = { labelExpr: compactNumber, labelOverlap: true };
      const bins = { field: "x", type: "quantitative", bin: { binned: true }, title: humanise(yNames[0] ?? ""), axis };
      return { mark: "bar", encoding: { ...common, x: bins, x2: { field: "xEnd" }, y } };
    }
    case "heatmap": {
      const legend = { labelExpr, title, gradientThickness: 8 };
      const color = { field: "y", type: "quantitative", scale: { range: palette.ramp }, legend };
      const rows = {
        field: "series",
        type: "nominal",
        title: null,
        sort: null,
        axis: { ticks: false, labelOverlap: true },
      };
      return { mark: { type: "rect", stroke: palette.surface }, encoding: { ...common, x, y: rows, color } };
    }
    case "waterfall": {
      const scale = {
        domain: ["up", "down", "total"],
        range: [palette.series[0], palette.down, palette.series.at(-1)],
      };
      const color = { field: "series", type: "nominal", scale, legend: null };
      const steps = {
        ...category,
        axis: { labelAngle: 0, labelLimit: { expr: "bandwidth('x') * 1.3" }, ticks: false },
      };
      return { mark: "bar", encoding: { ...common, x: steps, y, y2: { field: "yStart" }, color } };
    }
    default: {
      const offset = isSplit && type === "bar" ? { field: "series", sort: null } : undefined;
      const stack = type === "stacked" ? "zero" : null;
      const names = { ...category, axis: { ticks: false, domain: false, labelOverlap: true } };
      // A lone bar would otherwise be as thick as the whole chart.
      const scale = { paddingOuter: Math.max(0.1, (3 - distinctCount(data, [xName])) / 2) };
      const encoding = liesFlat(data)
        ? { y: { ...names, scale }, x: { ...y, stack, axis: figureAxis }, yOffset: offset }
        : { x: { ...x, scale }, y: { ...y, stack }, xOffset: offset };
      return { mark: { type: "bar", cornerRadiusEnd: type === "bar" ? 2 : 0 }, encoding: { ...common, ...encoding } };
    }
  }
}

function headline({ text, series }: Palette) {
  return {
    transform: [{ calculate: "peek(datum.facts)[1]", as: "figure" }],
    encoding: { x: { field: "series", type: "nominal", sort: null, axis: null } },
    layer: [
      {
        mark: { type: "text", fontSize: 28, fontWeight: 600, color: series[0] },
        encoding: { text: { field: "figure" } },
      },
      { mark: { type: "text", dy: -28, color: text }, encoding: { text: { field: "series" } } },
    ],
  };
}
