import type { Config } from "vega-lite";

/** The window's tokens as plain colours, because a saved picture has no style sheet. */
const light = {
  surface: "#ffffff",
  text: "#5a636e",
  grid: "#eceef0",
  axis: "#c3c9d0",
  ramp: ["#e0f2ef", "#0b7568"],
  down: "#c8553d",
  series: [
    "#12897a",
    "#e09f3e",
    "#4c78c8",
    "#c8553d",
    "#8f6bb8",
    "#7fb04f",
    "#d778a8",
    "#56b4d3",
    "#96724f",
    "#7d8791",
  ],
};
const dark = {
  surface: "#16191c",
  text: "#9da6b0",
  grid: "#262a2f",
  axis: "#454c54",
  ramp: ["#16322e", "#62d6c4"],
  down: "#f08a73",
  series: [
    "#3cc4b0",
    "#f0bd5e",
    "#7da4ea",
    "#f08a73",
    "#b898dd",
    "#a3d073",
    "#eb9cc4",
    "#7fd0ea",
    "#c09d79",
    "#9da6b0",
  ],
};
export const palettes = { light, dark };
export type Palette = typeof light;

const locales = new Map<string, Config["locale"]>();

export function chartConfig({ text, grid, axis, series }: Palette, locale: string): Config {
  const words = {
    labelColor: text,
    titleColor: text,
    labelFontSize: 11,
    titleFontSize: 11,
    titleFontWeight: 500,
  } as const;
  if (!locales.has(locale)) locales.set(locale, vegaLocale(locale));
  return {
    font: "Inter Variable, system-ui, sans-serif",
    locale: locales.get(locale),
    view: { stroke: null },
    axis: { ...words, domainColor: axis, tickColor: axis, gridColor: grid, labelLimit: 150, labelPadding: 5 },
    legend: { ...words, orient: "bottom", title: null, symbolType: "circle", offset: 8 },
    title: { color: text, anchor: "start", fontSize: 13 },
    range: { category: series },
    mark: { color: series[0] },
    scale: { bandPaddingInner: 0.25 },
  };
}

function vegaLocale(locale: string): Config["locale"] {
  const parts = new Intl.NumberFormat(locale).formatToParts(12_345.6);
  const sign = (type: string) => parts.find((part) => part.type === type)?.value ?? "";
  const names = (length: number, options: Intl.DateTimeFormatOptions, dateOf: (index: number) => number) => {
    const format = new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" });
    return Array.from({ length }, (_, index) => format.format(dateOf(index)));
  };
  const months = names(12, { month: "short" }, (index) => Date.UTC(2023, index));
  const days = names(7, { weekday: "short" }, (index) => Date.UTC(2023, 0, 1 + index));
  const time = { dateTime: "%x %X", date: "%Y-%m-%d", time: "%H:%M", periods: ["AM", "PM"] };
  return {
    number: { decimal: sign("decimal"), thousands: sign("group"), grouping: [3], currency: ["", ""] },
    time: { ...time, months, shortMonths: months, days, shortDays: days },
  } as Config["locale"];
}
