import { selectRows } from "../../engine/duckdb.ts";
import { quoteText } from "../../engine/quote.ts";
import { fold, wordsOf } from "../../shared/words.ts";
import type { Import } from "../piece.ts";
import { isYear } from "../values/date-forms.ts";
import { isErrorMark, uncalculatedMark } from "../values/marks.ts";
import { isNumber, plainNumberSql } from "../values/number-forms.ts";
import { type Area, fieldsIn, filledCells, findRows, type Grid, readRows, type Row, rowsInSql } from "./grid.ts";
import { type Header, kindOfCell } from "./header.ts";

export interface Totals {
  /** Rows whose amounts are the sums of other rows. */
  proven: Row[];
  /** Rows that are labelled like totals, but do not add up. */
  doubtful: Row[];
}

/** The rows from one boundary to the next, as the sum of each column of amounts. */
interface Stretch {
  first: number;
  rowCount: number;
  sums: (number | null)[];
}

const totalWord = "(sub-?)?(totals?|totales|totais|sum|suma|soma)";
const labelPattern = `(?i)^[*= ]*${totalWord}\\b|\\b${totalWord}[:*= ]*$`;
const labelExpression = new RegExp(labelPattern.slice(4), "i");
const bareLabel = new RegExp(`^(grand |gran |sub )?${totalWord.replace("-?", "")}( general| geral)?$`);
const statisticLabel = /^(average|avg|mean|median|promedio|media|mediana|count|(min|max)(imum|imo)?)\W*$/;
const labelColumns = 4;
const maxRows = 100_000;
const maxAmountColumns = 12;

export function isTotalLabel(text: string): boolean {
  return labelExpression.test(text);
}

/** A label is not enough, since Total is also an oil company: a total row must add up. */
export async function findTotals(
  run: Import,
  grid: Grid,
  body: Area,
  kinds: Header["kinds"],
  head: Row[],
  last: Row | undefined,
): Promise<Totals> {
  const fields = fieldsIn(body);
  const amounts = kinds
    .flatMap((kind, column) =>
      kind === "number" &&
      !head.every(({ cells }) => kindOfCell(cells[column]) !== "number" || isYear(cells[column] ?? ""))
        ? column
        : [],
    )
    .slice(0, maxAmountColumns);
  if (!kinds.includes("number")) return { proven: [], doubtful: [] };
  if (amounts.length === 0) amounts.push(kinds.lastIndexOf("number"));
  const places = [
    ...fields.slice(0, labelColumns),
    ...(fields.length > labelColumns && grid.height <= maxRows ? [`coalesce(${fields.join(", ")})`] : []),
  ];
  const searches = places.map((place) => `regexp_matches(${place}, ${quoteText(labelPattern)})`);
  // One plain search rules out most rows cheaply.
  const mayMatch = `regexp_matches(lower(concat(${places.join(", ")})), 'tota|sum|soma')`;
  const isLabelled = `CASE WHEN ${mayMatch} THEN ${searches.join(" OR ")} END`;
  const labelled = await findRows(run, grid, body, Math.min(maxRows, Math.ceil(2e6 / fields.length)), isLabelled);
  const isBareSum =
    last &&
    last.at > body.top + 1 &&
    filledCells(last).every((cell) => kindOfCell(cell) !== "text") &&
    last.cells[0] === null &&
    head[0]?.cells[0] !== null;
  const candidates = isBareSum ? [...labelled, last] : labelled;
  if (candidates.length === 0) return { proven: [], doubtful: [] };

  const stretches = await sumStretches(run, grid, body, amounts, head, candidates);
  const addsUp = totalsAmong(stretches, candidates);
  const totals: Totals = { proven: [], doubtful: [] };
  for (const [label, rows] of Map.groupBy(candidates, labelOf)) {
    const isBare = bareLabel.test(label);
    const isEveryRow = rows.length === body.bottom - body.top + 1;
    if (rows.filter(({ at }) => addsUp.has(at)).length * 2 > rows.length) totals.proven.push(...rows);
    else if (
      label !== "" &&
      !isEveryRow &&
      (isBare || rows.some(({ at }) => addsUp.has(at) || (rows.length === 1 && at === last?.at)))
    )
      totals.doubtful.push(...rows);
  }
  totals.proven.sort((a, b) => a.at - b.at);
  const closing = totals.proven.at(-1);
  const after = closing ? await readRows(run, grid, { ...body, top: closing.at + 1 }, 10) : [];
  if (after.length < 10 && after.every((row) => statisticLabel.test(fold(filledCells(row)[0] ?? ""))))
    totals.proven.push(...after);
  return totals;
}

function labelOf(row: Row): string {
  return wordsOf(filledCells(row).find(isTotalLabel) ?? "").join(" ");
}

/** Cuts the body at each candidate and at each row with no amounts, such as a section's title. */
async function sumStretches(
  run: Import,
  grid: Grid,
  body: Area,
  amounts: number[],
  head: Row[],
  candidates: Row[],
): Promise<Stretch[]> {
  const fields = amounts.map((column) => `c${body.left + column}`);
  const cells = head.flatMap((row) => amounts.flatMap((column) => row.cells[column] ?? []));
  const needs = (mark: "decimal-point" | "decimal-comma") =>
    cells.some((cell) => isNumber(cell) && !isNumber(cell, mark));
  const mark =
    needs("decimal-point") || (!needs("decimal-comma") && grid.delimiter?.startsWith(";"))
      ? "decimal-comma"
      : "decimal-point";
  const rows = await selectRows<[number, number, ...(number | null)[]]>(
    run.connection,
    `WITH cuts AS (
       SELECT unnest(string_split('${[body.top, ...candidates.flatMap(({ at }) => [at, at + 1])].join(",")}', ','))::BIGINT AS cut
       UNION (SELECT rowid FROM ${grid.table} WHERE ${rowsInSql(body)} AND coalesce(${fields.join(", ")}) IS NULL LIMIT ${maxRows}))
     SELECT cut, count(coalesce(${fields.join(", ")})), ${fields.map((field) => `sum(try_cast(${plainNumberSql(field, mark)} AS DOUBLE))`).join(", ")}
     FROM (SELECT rowid AS position, ${fields.join(", ")} FROM ${grid.table} WHERE ${rowsInSql(body)}) ASOF JOIN cuts ON position >= cut
     GROUP BY cut ORDER BY cut`,
  );
  return rows.map(([first, rowCount, ...sums]) => ({ first, rowCount, sums }));
}

const maxStretchesBack = 60;

/** The candidates that equal the sum of the rows just above them, just below them, or of the whole table. */
function totalsAmong(stretches: Stretch[], candidates: Row[]): Set<number> {
  const byRow = new Map(candidates.map((row) => [row.at, row]));
  const totals = new Set<number>();
  const isData = ({ first }: Stretch) => !totals.has(first);
  const check = (stretch: Stretch, others: Stretch[]) => {
    const row = byRow.get(stretch.first);
    if (!row || totals.has(row.at)) return;
    let sum: Stretch = { first: 0, rowCount: 0, sums: [] };
    for (const other of others.filter(isData)) {
      sum = add(sum, other);
      // One row equal to its neighbour is no sum, unless the label repeats something of the table's.
      if ((sum.rowCount > 1 || isPlainlyTotal(row, candidates)) && matches(stretch, sum))
        return void totals.add(row.at);
    }
  };
  for (const [index, stretch] of stretches.entries()) {
    const row = byRow.get(stretch.first);
    // When its formulas have no results, only the label can tell.
    const hasNoResults = row?.cells.some((cell) => cell === uncalculatedMark || isErrorMark(cell ?? ""));
    if (
      row &&
      (hasNoResults || bareLabel.test(labelOf(row))) &&
      stretch.sums.every((sum) => sum === null) &&
      stretch.rowCount > 0
    )
      totals.add(row.at);
    if (row) check(stretch, stretches.slice(Math.max(0, index - maxStretchesBack), index).toReversed());
  }
  for (const [index, stretch] of [...stretches.entries()].toReversed()) {
    const row = byRow.get(stretch.first);
    // In a list of measures, "Total assets" is data although the rows under it add up to it.
    if (row && bareLabel.test(labelOf(row))) check(stretch, stretches.slice(index + 1, index + maxStretchesBack));
  }
  const whole = stretches.filter(isData).reduce(add, { first: 0, rowCount: 0, sums: [] });
  for (const stretch of stretches.filter(({ first }) => byRow.has(first))) {
    const rest = add(whole, { ...stretch, rowCount: -1, sums: stretch.sums.map((sum) => -(sum ?? 0)) });
    if (rest.rowCount > 2) check(stretch, [{ ...rest, first: -1 }]);
  }
  return totals;
}

function isPlainlyTotal(row: Row, candidates: Row[]): boolean {
  return bareLabel.test(labelOf(row)) || candidates.length > 1;
}

function add(a: Stretch, b: Stretch): Stretch {
  return {
    first: a.first,
    rowCount: a.rowCount + b.rowCount,
    sums: b.sums.map((sum, column) => (sum ?? 0) + (a.sums[column] ?? 0)),
  };
}

/** Rates and averages do not add up, so a third of the columns is enough. Each row may have been rounded. */
function matches(total: Stretch, parts: Stretch): boolean {
  const filled = total.sums.flatMap((value, column) => (value ? [{ value, sum: parts.sums[column] ?? 0 }] : []));
  if (filled.length === 0) return parts.rowCount > 0 && total.sums.includes(0) && parts.sums.every((sum) => !sum);
  const equal = filled.filter(({ value, sum }) => {
    const rounding = (Number.isInteger(value) ? 0.5 : 0.05) * (parts.rowCount + 1);
    return Math.abs(value - sum) <= Math.min(rounding, Math.abs(value) * (parts.rowCount > 1 ? 0.005 : 1e-9));
  });
  return equal.length * 3 >= filled.length;
}
