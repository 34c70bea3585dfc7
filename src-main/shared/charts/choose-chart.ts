import type { Column } from "../cell.ts";
import { isNumeric, isTemporal, kindOf } from "../column-kind.ts";
import { isLabelName, wordsOf } from "../words.ts";
import { type Chart, chartLimits, distinctCount, type Sampled, valuesOf } from "./chart.ts";

const periodWords = new Set(
  "year quarter month week day hour ano trimestre mes semana dia hora period periodo".split(" "),
);
const maxHeadlineFigures = 6;
const maxSeries = 8;
const maxWaterfallSteps = 15;
/** Choosing looks at no more than this, so that it costs the same for any result. */
const maxSampleRows = 200;
const maxSampleColumns = 40;

/** A fitting chart for a result, from its types and leading rows. Nothing, where a table says it better. */
export function chooseChart(result: Sampled): Chart | undefined {
  const sample = { ...result, rows: result.rows.slice(0, maxSampleRows) };
  const usable = result.columns.slice(0, maxSampleColumns).filter(({ type }) => kindOf(type) !== "other");
  const numbers = usable.filter(({ type }) => isNumeric(type));
  const amounts = numbers.filter((column) => !isLabel(column));
  // In `SELECT year, count(id)`, the last number is the figure, whatever it is called.
  const measures = amounts.length > 0 ? amounts : numbers.slice(1).slice(-1);
  const [measure] = measures;
  if (result.rowCount === 1 && result.columns.length === 1) return { type: "headline", y: names(result.columns) };
  if (result.rowCount === 0 || !measure) return undefined;
  if (result.rowCount === 1) {
    return usable.length <= maxHeadlineFigures ? { type: "headline", y: names(usable) } : undefined;
  }

  const count = (...columns: Column[]) => distinctCount(sample, names(columns));
  const isKey = (...columns: Column[]) => count(...columns) === sample.rows.length;
  const labels = usable.filter((column) => !measures.includes(column) && count(column) > 1);
  const texts = labels.filter(({ type }) => !isNumeric(type));
  const periods = labels.filter((column) => isTime(column, sample));
  const y = names(comparable(measures, sample));

  const time = periods.find((column) => isKey(column)) ?? periods[0];
  const naming = texts.find((column) => !periods.includes(column) && isKey(column));
  // A list of things that each have a date is about the things, unless the date comes first.
  if (time && !(naming && labels.indexOf(naming) < labels.indexOf(time) && result.rowCount <= maxSampleRows)) {
    if (isKey(time)) return { type: result.rowCount <= 4 ? "bar" : "line", x: time.name, y };
    const series = labels.find((column) => column !== time && !isKey(column) && isKey(time, column));
    if (series) return split(time, series, count(series) > maxSeries ? "heatmap" : count(time) > 4 ? "line" : "bar");
    if (isTemporal(time.type)) return { type: "line", x: time.name, y: [(measures.at(-1) ?? measure).name] };
  }

  const category = naming ?? (texts.length === 0 ? labels.find((column) => isKey(column)) : undefined);
  if (category && (result.rowCount <= maxSampleRows || (naming && measures.length === 1))) {
    const values = valuesOf(sample, measure.name).map(Number);
    const isBridge = measures.length === 1 && values.some((value) => value < 0) && values.some((value) => value > 0);
    const isAdditive = !isRate(measure) && result.rowCount <= maxWaterfallSteps;
    return { type: isBridge && isAdditive ? "waterfall" : "bar", x: category.name, y };
  }

  const [first, second] = labels.filter((column) => !isKey(column));
  if (first && second && isKey(first, second)) {
    const [wide, narrow] = count(first) >= count(second) ? [first, second] : [second, first];
    return split(wide, narrow, count(narrow) > maxSeries ? "heatmap" : isRate(measure) ? "bar" : "stacked");
  }
  const colour = texts.find((column) => count(column) <= maxSeries);
  if (measures[1]) {
    const isTally = measures.length === 2 && kindOf(measure.type) === "integer" && isKey(measure);
    if (isTally && result.rowCount <= chartLimits.categories) {
      return { type: "bar", x: measure.name, y: [measures[1].name] };
    }
    return { type: "scatter", x: measure.name, y: [measures[1].name], series: colour?.name };
  }
  return { type: "histogram", y: [measure.name] };

  function split(x: Column, series: Column, type: Chart["type"]): Chart {
    return { type, x: x.name, y: y.slice(0, 1), series: series.name };
  }
}

/** Whether adding up the column's values would mean nothing. */
export function isRate({ name, unit }: Column): boolean {
  return unit === "%" || wordsOf(name).some((word) => /^(avg|average|mean|median|rate|ratio|pct|percent)$/.test(word));
}

function names(columns: Column[]): string[] {
  return columns.map(({ name }) => name);
}

function isLabel({ name, type }: Column): boolean {
  const words = wordsOf(name);
  const isPeriodNumber = kindOf(type) === "integer" && words.length === 1 && periodWords.has(words[0] ?? "");
  return isPeriodNumber || (kindOf(type) === "integer" && (isLabelName(name) || name.toLowerCase() === "rank"));
}

function isTime(column: Column, sample: Sampled): boolean {
  if (isTemporal(column.type)) return true;
  if (isNumeric(column.type)) return wordsOf(column.name).some((word) => periodWords.has(word));
  return valuesOf(sample, column.name).every(
    (value) => value === null || (typeof value === "string" && /^\d{4}[- ]?([QWT]\d\d?|-\d\d(-\d\d)?)$/.test(value)),
  );
}

/** The first figure, and those that can share its axis, such as a budget beside the actuals. */
function comparable(measures: Column[], sample: Sampled): Column[] {
  const sizeOf = ({ name }: Column) => Math.max(...valuesOf(sample, name).map((value) => Math.abs(Number(value)) || 0));
  const [first, ...others] = measures;
  if (!first || others.length === 0) return measures;
  const size = sizeOf(first);
  const fits = (other: Column) =>
    other.unit === first.unit &&
    isRate(other) === isRate(first) &&
    sizeOf(other) > size / 3 &&
    sizeOf(other) < size * 3;
  return [first, ...others.filter(fits)].slice(0, 3);
}
