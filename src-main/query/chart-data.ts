import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import { type Connection, selectRows } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import { quoteName } from "../engine/quote.ts";
import type { Column, Value } from "../shared/cell.ts";
import {
  type Chart,
  type ChartData,
  chartLimits,
  checkChart,
  type Omission,
  trimChart,
} from "../shared/charts/chart.ts";
import { isRate } from "../shared/charts/choose-chart.ts";
import { limitsFor, plainChartData } from "../shared/charts/plain-data.ts";
import { isNumeric, isTemporal, kindOf } from "../shared/column-kind.ts";
import { freeName } from "../shared/words.ts";

export interface FrameServices {
  engine: Engine;
  files: DataframeFiles;
}

const binCount = 30;

/** The marks of a chart. A large result is reduced in DuckDB, and what that leaves out is stated. */
export async function chartData(
  { engine, files }: FrameServices,
  frame: Dataframe,
  given: Chart,
  signal: AbortSignal,
): Promise<ChartData> {
  checkChart(given, frame.columns);
  const chart = trimChart(given);
  const plain = plainChartData(chart, { ...frame, rows: frame.headIsClipped ? [] : frame.head });
  if (plain) return plain;
  return engine.use([], signal, async (session) => {
    const relation = `(${await files.select(session, frame)})`;
    const reduce = chart.type === "histogram" ? bins : chart.type === "scatter" ? sample : groups;
    return { chart, ...(await reduce(session.connection, relation, chart, frame)) };
  });
}

type Reduce = (
  connection: Connection,
  relation: string,
  chart: Chart,
  frame: Dataframe,
) => Promise<Omit<ChartData, "chart">>;

const columnsNamed = (frame: Dataframe, names: (string | undefined)[]) =>
  [...new Set(names)].flatMap((name) => frame.columns.filter((column) => column.name === name));

const bins: Reduce = async (connection, relation, { y }, frame) => {
  const values = `(FROM (SELECT ${quoteName(y[0] ?? "")}::DOUBLE AS v FROM ${relation}) WHERE isfinite(v))`;
  const [[low = 0, high = 0] = []] = await selectRows<number[]>(connection, `SELECT min(v), max(v) FROM ${values}`);
  const rough = high / binCount - low / binCount || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = power * ([1, 2, 5].find((step) => step * power >= rough) ?? 10);
  const width = kindOf(columnsNamed(frame, y)[0]?.type ?? "") === "integer" ? Math.max(1, round) : round;
  // Rounded first, so that 0.3 / 0.1 does not fall into the bin below.
  const sql = `SELECT floor(round(v / $1, 9)), count(*) FROM ${values} GROUP BY 1 ORDER BY 1`;
  const counts = await selectRows<[number, number]>(connection, sql, [width]);
  const edge = (bin: number) => Number((bin * width).toPrecision(15));
  return {
    columns: ["start", "end", "rows"].map((name) => ({ name, type: "DOUBLE" })),
    rows: counts.map(([bin, count]) => [edge(bin), edge(bin + 1), count]),
  };
};

const sample: Reduce = async (connection, relation, { x, y, series }, frame) => {
  const columns = columnsNamed(frame, [x, series, ...y]);
  const fields = columns.map(({ name }) => quoteName(name)).join(", ");
  const sql = `SELECT ${fields} FROM ${relation} USING SAMPLE reservoir(${chartLimits.points} ROWS) REPEATABLE (1)`;
  const rows = await selectRows(connection, sql);
  return { columns, rows, omissions: omitted("sample", rows.length, frame.rowCount) };
};

const groups: Reduce = async (connection, relation, chart, frame) => {
  const [xColumn] = columnsNamed(frame, [chart.x]);
  const xType = xColumn?.type ?? "";
  const measures = columnsNamed(frame, chart.y);
  const limits = limitsFor(chart, xType);
  const fieldOr = (name: string | undefined) => (name === undefined ? "0" : quoteName(name));
  const figures = measures.map(({ name }, index) => `, ${quoteName(name)} AS y${index}`).join("");
  const rows = `(SELECT ${fieldOr(chart.x)} AS x, ${fieldOr(chart.series)} AS s ${figures} FROM ${relation})`;
  const [[xCount = 0, seriesCount = 0, markCount = 0, days = 0] = []] = await selectRows<number[]>(
    connection,
    `SELECT count(DISTINCT [x]), count(DISTINCT [s]), count(*),
       ${isTemporal(xType) ? "date_diff('day', min(x), max(x))" : 0} FROM (SELECT DISTINCT x, s FROM ${rows})`,
  );
  const repeats = markCount < frame.rowCount;
  const isTooLong = xCount > limits.xs;
  const grain = repeats && isTemporal(xType) ? grainFor(days, isTooLong, limits.xs) : undefined;
  const aggregate = chart.aggregate ?? (measures.some(isRate) ? "avg" : "sum");
  const combined = repeats && measures.length > 0 ? aggregate : undefined;
  const outputs = measures.map(({ type }, index) => `${repeats && isNumeric(type) ? aggregate : "min"}(y${index})`);
  const marks = `SELECT ${grain ? `date_trunc('${grain}', x)::DATE` : "x"} AS x, s, ${repeats ? 0 : "min(position)"} AS position,
      ${(outputs.length > 0 ? outputs : ["count(*)"]).map((sql, index) => `${sql} AS y${index}`).join(", ")}
    FROM ${repeats ? rows : `(SELECT *, row_number() OVER () AS position FROM ${rows})`} GROUP BY 1, 2`;

  const isContinuous = isTemporal(xType) || (isNumeric(xType) && chart.type === "line");
  const size = chart.type === "headline" ? "0" : "sum(abs(y0::DOUBLE)) DESC NULLS LAST";
  const thinned = isTooLong && !grain && isContinuous && chart.type === "line";
  const order = isContinuous ? "x" : repeats ? `${size}, x` : "min(position)";
  // A long line keeps the lowest and highest point of each stretch, so that no spike is lost.
  const stretches = Math.floor(limits.xs / 2 / Math.min(seriesCount || 1, limits.series));
  const shown = thinned
    ? `, stretched AS (SELECT *, ntile(${stretches}) OVER (PARTITION BY s ORDER BY x) AS stretch FROM kept)
       , picked AS (SELECT s, unnest([arg_min(x, y0), arg_max(x, y0)]) AS x FROM stretched GROUP BY s, stretch)
       SELECT x, s, COLUMNS('^y') FROM kept SEMI JOIN picked ON picked.x = kept.x AND picked.s IS NOT DISTINCT FROM kept.s ORDER BY x, s`
    : `, xs AS (SELECT x AS key, row_number() OVER (ORDER BY ${chart.x === undefined ? "x" : order}) AS place
         FROM kept GROUP BY x ORDER BY place LIMIT ${limits.xs})
       SELECT x, s, COLUMNS('^y') FROM kept JOIN xs ON key IS NOT DISTINCT FROM x ORDER BY place, s`;
  const series =
    seriesCount > limits.series
      ? `SEMI JOIN (SELECT s AS key FROM marks GROUP BY s ORDER BY ${size}, s LIMIT ${limits.series}) ON key IS NOT DISTINCT FROM s`
      : "";
  const drawn = await selectRows(connection, `WITH marks AS (${marks}), kept AS (FROM marks ${series}) ${shown}`);

  const keys = [xColumn && { ...xColumn, type: grain ? "DATE" : xType }, columnsNamed(frame, [chart.series])[0]];
  const count: Column = { name: freeName("rows", (name) => name === chart.x || name === chart.series), type: "BIGINT" };
  const cut = thinned
    ? omitted("thinned", drawn.length, markCount)
    : omitted(repeats && !isContinuous ? "largest" : "first", limits.xs, grain ? 0 : xCount);
  return {
    columns: [...keys.filter((column) => column !== undefined), ...(measures.length > 0 ? measures : [count])],
    rows: drawn.map((row): Value[] => row.filter((_, index) => index > 1 || keys[index])),
    combined,
    grain,
    omissions: [...cut, ...omitted("series", limits.series, seriesCount)],
  };
};

/** Rows of events are easier to read by the month than by the day, once they span more than a few months. */
function grainFor(days: number, isTooLong: boolean, maxPeriods: number): ChartData["grain"] {
  if (days / 30 > maxPeriods - 2) return "year";
  if (days >= Math.min(maxPeriods, chartLimits.periods)) return "month";
  return isTooLong ? "day" : undefined;
}

function omitted(kind: Omission["kind"], shown: number, total: number): Omission[] {
  return total > shown ? [{ kind, shown, total }] : [];
}
