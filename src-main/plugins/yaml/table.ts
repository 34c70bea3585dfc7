import type { SchemaColumn } from "../../catalog/schema.ts";
import type { Column, Value } from "../../shared/cell.ts";
import { isNumeric, kindOf } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { Problem } from "../../shared/problem.ts";
import type { Printable } from "./python-format.ts";

/** A dataset as it was read into a cache file. Its table `data` has the columns, and `rows` has the helpers too. */
export interface Table {
  file: string;
  columns: Column[];
  helpers: Column[];
}

/** Each row's place in the file, which settles ties. */
export const rowNumber = "row number:";
export const lowerCase = (column: string) => `lower case:${column}`;
/** For a column of codes such as 01234, which is kept as text. */
export const asNumber = (column: string) => `number:${column}`;

export function columnOf({ columns }: Pick<Table, "columns">, wanted: string): Column {
  const column =
    columns.find(({ name }) => name === wanted) ?? columns.find(({ name }) => name.trim() === wanted.trim());
  if (column) return column;
  const names = columns.map(({ name }) => name);
  const fix =
    names.length === 1 && /[;\t|,]/.test(names.join(""))
      ? "Set `separator` under dataset.source"
      : `Use one of: ${names.join(", ")}`;
  throw new Problem("unknown-column", `The data has no column "${wanted}". ${fix}.`);
}

export function numberColumnOf(table: Table, wanted: string): Column {
  const column = columnOf(table, wanted);
  const numbers = isNumeric(column.type) ? column : table.helpers.find(({ name }) => name === asNumber(column.name));
  if (numbers) return numbers;
  throw new Problem(
    "not-a-number",
    `The column "${wanted}" holds text, not only numbers such as 1234.5. Mend the data, or convert it in a derived column.`,
  );
}

/** The plan compiler takes columns with their profiles, and reads none of them for these plans. */
export const unprofiled = (column: Column): SchemaColumn => ({
  ...column,
  nulls: 0,
  distinct: 0,
  unique: false,
  min: null,
  max: null,
});

export function printable(value: Value | undefined, type: string): Printable {
  if (value === null || value === undefined) return null;
  if (kindOf(type) === "integer") return BigInt(plainText(value));
  return kindOf(type) === "decimal" ? Number(value) : plainText(value);
}
