import { type Connection, selectRows } from "../engine/duckdb.ts";
import { quoteName } from "../engine/quote.ts";
import type { ColumnProfile } from "../shared/catalog.ts";
import type { Column, Value } from "../shared/cell.ts";
import { isNumeric, isTemporal, kindOf } from "../shared/column-kind.ts";
import type { Rows } from "./table-rows.ts";

export const maxValueLength = 120;
export const columnsPerBatch = 24;
const maxListedValues = 2000;
const maxCountedNumbers = 60;
const maxCheaplyCountedRows = 100_000;
const topValues = 10;
const maxBins = 20;

/** What a first pass tells of a column, and so what is worth counting in the second. */
interface Outline {
  present: number;
  min: Value;
  max: Value;
  estimate: number;
  low: number | null;
  high: number | null;
}

interface Counts {
  present: number;
  distinct: number | null;
  frequencies: { key: Value; value: number }[] | null;
  bins: { key: number; value: number }[] | null;
}

/** Profiles a relation from all of its rows. */
export async function profileTable(connection: Connection, table: string, columns: Column[]): Promise<ColumnProfile[]> {
  const profiles: ColumnProfile[] = [];
  for (let start = 0; start < columns.length; start += columnsPerBatch) {
    const batch = columns.slice(start, start + columnsPerBatch);
    profiles.push(...(await profileColumns(connection, { whole: table, sample: table }, batch)));
  }
  return profiles;
}

/** Two passes for the whole batch. Only counts of nulls and ranges, which DuckDB keeps by block, go past the sample. */
export async function profileColumns(connection: Connection, rows: Rows, columns: Column[], estimatedRows = 0) {
  const { whole, sample } = rows;
  const ranges = await aggregate<Pick<Outline, "present" | "min" | "max">>(
    connection,
    whole ?? sample,
    columns,
    rangeSql,
  );
  const spreads = await aggregate<Pick<Outline, "estimate" | "low" | "high">>(connection, sample, columns, spreadSql);
  const outlines = ranges.columns.map((range, index) => ({ ...range, ...spreads.columns[index] }) as Outline);
  const counted = await aggregate<Counts>(connection, sample, columns, (column, index) =>
    countsSql(column, outlines[index] as Outline, spreads.rows),
  );

  const isSampled = whole !== sample;
  const scale = whole ? 1 : Math.max(1, estimatedRows / (ranges.rows || 1));
  const profiles: ColumnProfile[] = [];
  for (const [index, column] of columns.entries()) {
    const outline = outlines[index] as Outline;
    const counts = counted.columns[index] as Counts;
    const frequencies = counts.frequencies?.toSorted((a, b) => b.value - a.value);
    const isListed = frequencies?.reduce((sum, { value }) => sum + value, 0) === counts.present;
    const seen = isListed
      ? (frequencies?.length ?? 0)
      : (counts.distinct ?? Math.min(outline.estimate, counts.present));
    const repeats = seen < counts.present;
    const profile: ColumnProfile = {
      name: column.name,
      nulls: Math.round((ranges.rows - outline.present) * scale),
      // Values that seldom repeat in a sample go on appearing in the rest.
      distinct: seen > counts.present / 2 ? Math.round((seen * outline.present * scale) / counts.present) : seen,
      estimated: isSampled || (!isListed && counts.distinct === null) || undefined,
      unique: !isSampled && ranges.rows > 0 && (isListed ? seen : counts.distinct) === ranges.rows,
      min: whole ? outline.min : null,
      max: whole ? outline.max : null,
      histogram: histogramOf(column, outline, counts),
      sampled: isSampled ? counted.rows : undefined,
    };
    const isText = kindOf(column.type) === "text";
    if (frequencies)
      profile.top = frequencies.slice(0, topValues).map(({ key, value }) => ({ value: key, count: value }));
    else if (isText && repeats) profile.top = await mostFrequent(connection, sample, column);
    if (isText && frequencies && frequencies.length <= maxListedValues) {
      profile.values = frequencies.map(({ key }) => key as string);
      if (isSampled || !isListed) profile.partial = true;
    }
    profiles.push(profile);
  }
  return profiles;
}

export function unprofiled(name: string, rowCount: number): ColumnProfile {
  return { name, nulls: 0, distinct: rowCount, unique: false, min: null, max: null, unprofiled: true };
}

async function aggregate<Fields>(
  connection: Connection,
  relation: string,
  columns: Column[],
  fieldsOf: (column: Column, index: number) => Record<keyof Fields, string | false>,
) {
  const fields = columns.map((column, index) => Object.entries<string | false>(fieldsOf(column, index)));
  const list = fields.flat().flatMap(([, sql]) => sql || []);
  const [[rows, ...values] = []] = await selectRows(connection, `SELECT count(*), ${list.join(", ")} FROM ${relation}`);
  return {
    rows: rows as number,
    columns: fields.map(
      (own) => Object.fromEntries(own.map(([key, sql]) => [key, sql ? values.shift() : null])) as Fields,
    ),
  };
}

function rangeSql({ name, type }: Column) {
  const column = quoteName(name);
  const hasRange = kindOf(type) !== "text" && kindOf(type) !== "other";
  return { present: `count(${column})`, min: hasRange && `min(${column})`, max: hasRange && `max(${column})` };
}

function spreadSql(column: Column) {
  const position = positionSql(column);
  return {
    estimate: `approx_count_distinct(${quoteName(column.name)})`,
    low: position && `min(${position})`,
    high: position && `max(${position})`,
  };
}

function countsSql(column: Column, outline: Outline, rows: number) {
  const { estimate, low, high } = outline;
  const name = quoteName(column.name);
  const kind = kindOf(column.type);
  // The estimate can be off by a third, so it only decides what is worth counting exactly.
  const isFew = kind !== "other" && estimate <= (kind === "text" ? maxListedValues * 2 : maxCountedNumbers);
  const bins = binCount(column, outline);
  const share = `(${positionSql(column)} - '${low}'::DOUBLE) / '${(high ?? 0) - (low ?? 0)}'::DOUBLE`;
  return {
    present: `count(${name})`,
    distinct:
      kind !== "other" &&
      (!isFew || kind === "text") &&
      (estimate > rows / 2 || rows <= maxCheaplyCountedRows) &&
      `count(DISTINCT ${name})`,
    frequencies: isFew && `histogram(${kind === "text" ? shortTextSql(name) : name})`,
    bins: bins > 0 && `histogram(floor(${share} * ${bins}))`,
  };
}

/** A value's place on a number line, or NULL where it is not finite. */
function positionSql({ name, type }: Column): string | false {
  const number = isNumeric(type) ? `${quoteName(name)}::DOUBLE` : isTemporal(type) && `epoch(${quoteName(name)})`;
  return number && `(CASE WHEN isfinite(${number}) THEN ${number} END)`;
}

function shortTextSql(column: string): string {
  return `CASE WHEN length(${column}::VARCHAR) <= ${maxValueLength} THEN ${column}::VARCHAR END`;
}

function binCount({ type }: Column, { low, high }: Outline): number {
  if (low === null || high === null || high <= low || !Number.isFinite(high - low)) return 0;
  return kindOf(type) === "integer" ? Math.min(maxBins, high - low + 1) : maxBins;
}

function histogramOf(column: Column, outline: Outline, { bins }: Counts): ColumnProfile["histogram"] {
  if (!bins) return undefined;
  const counts = Array.from({ length: binCount(column, outline) }, () => 0);
  for (const { key, value } of bins) {
    const bin = Math.max(0, Math.min(key, counts.length - 1));
    counts[bin] = (counts[bin] ?? 0) + value;
  }
  return { from: outline.low ?? 0, to: outline.high ?? 0, counts };
}

async function mostFrequent(connection: Connection, relation: string, { name }: Column) {
  const rows = await selectRows<[string, number]>(
    connection,
    `SELECT value, count(*) FROM (SELECT ${shortTextSql(quoteName(name))} AS value FROM ${relation})
     WHERE value IS NOT NULL GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${topValues}`,
  );
  return rows.map(([value, count]) => ({ value, count }));
}
