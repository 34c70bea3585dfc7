import type { Value } from "../../shared/cell.ts";
import { plainText } from "../../shared/format-value.ts";

/** `wider` has every expected column and more, such as the count that a ranking went by. */
export type Agreement = "same" | "wider" | "different";

/** Compares a result with the expected rows. The names and the order of columns do not matter. */
export function compareRows(actual: Value[][], expected: Value[][], ordered: boolean): Agreement {
  if (actual.length !== expected.length) return "different";
  const [actualColumns, expectedColumns] = [columnsOf(actual), columnsOf(expected)];
  const agree = (left: string[], right: string[]) =>
    JSON.stringify(ordered ? left : left.toSorted()) === JSON.stringify(ordered ? right : right.toSorted());
  const extend = (rows: string[], column: Value[], decimals: number) =>
    column.map((value, row) => `${rows[row] ?? ""}\0${comparable(value, decimals)}`);

  function place(used: number[], actualRows: string[], expectedRows: string[]): boolean {
    const wanted = expectedColumns[used.length];
    if (!wanted) return true;
    const decimals = wanted.reduce<number>((most, value) => Math.max(most, decimalsOf(value)), 0);
    const goal = extend(expectedRows, wanted, decimals);
    // Columns that are alike would only repeat the same search.
    const tried = new Set<string>();
    return actualColumns.some((column, index) => {
      if (used.includes(index)) return false;
      const rows = extend(actualRows, column, decimals);
      if (tried.has(rows.join())) return false;
      tried.add(rows.join());
      return agree(rows, goal) && place([...used, index], rows, goal);
    });
  }

  if (!place([], [], [])) return "different";
  return actualColumns.length === expectedColumns.length ? "same" : "wider";
}

function columnsOf(rows: Value[][]): Value[][] {
  return (rows[0] ?? []).map((_, index) => rows.map((row) => row[index] ?? null));
}

function decimalsOf(value: Value): number {
  return /^-?\d+\.(\d+)$/.exec(plainText(value))?.[1]?.length ?? 0;
}

/** One text for a value however it is typed. Expected figures written with 2 to 6 decimals are taken as rounded. */
function comparable(value: Value, decimals: number): string {
  if (value === null) return "\0";
  const text = typeof value === "boolean" ? String(Number(value)) : plainText(value).trim();
  if (/^-?\d+(\.0*)?$/.test(text)) return text.replace(/\.0*$/, "");
  if (/^-?\d*\.?\d+(e[-+]?\d+)?$/i.test(text)) {
    const number = Number(text);
    return String(Number(decimals >= 2 && decimals <= 6 ? number.toFixed(decimals) : number.toPrecision(12)));
  }
  return text.replace(/^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.0+)?Z?$/, "$1 $2").replace(/ 00:00:00$/, "");
}
