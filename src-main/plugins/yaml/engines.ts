import type { Value } from "../../shared/cell.ts";
import { maxRows } from "../tool-output.ts";
import { formatValue, type Printable } from "./python-format.ts";
import type { Selection } from "./selection.ts";
import type { Field, YamlFile } from "./spec.ts";
import { columnOf, numberColumnOf, printable } from "./table.ts";
import { render, rowColumnsIn, type Variables } from "./template.ts";

type ToolOf<Engine> = Extract<YamlFile, { engine: Engine }>["tool"];

export interface Answer {
  /** For the author's `response`. */
  variables: Variables;
  /** The text where there is no `response`. */
  usual: string;
  table?: Value[][];
  /** No row was left. Only `unique_values` has an answer for that. */
  isEmpty?: boolean;
}

/** okfn's four engines. They give nothing when no row is left. */
export function answer(file: Exclude<YamlFile, { engine: "sql" }>, rows: Selection): Promise<Answer | undefined> {
  switch (file.engine) {
    case "aggregate":
      return aggregate(file.tool, rows);
    case "row_list":
      return rowList(file.tool, rows);
    case "top_row":
      return topRow(file.tool, rows);
    case "unique_values":
      return uniqueValues(file.tool, rows);
  }
}

export const bulleted = (lines: string[]) => lines.map((line) => `  - ${line}`).join("\n");
export const spaced = (label: string) => label && ` ${label}`;
const labelOf = ({ label, column }: Field) => label ?? column;
const formatted = (format: string, result: Printable) => (result === null ? "" : render(format, { result }));

async function aggregate({ column: name, aggregation, format }: ToolOf<"aggregate">, rows: Selection) {
  const column = (aggregation === "count" ? columnOf : numberColumnOf)(rows.table, name);
  const measures = [
    { name: "figure:", aggregate: aggregation, column: column.name },
    { name: "rows:", aggregate: "count" as const },
  ];
  const [[value, count] = []] = await rows.run({ measures });
  if (count === 0) return undefined;
  const type = { sum: column.type, avg: "DOUBLE", count: "BIGINT" }[aggregation];
  const result = formatted(format, printable(aggregation === "sum" ? (value ?? 0) : value, type)) || rows.t("blank");
  return { variables: { result }, usual: rows.t("result", { label: spaced(rows.label), result }) };
}

async function rowList({ columns: fields, limit, sort }: ToolOf<"row_list">, rows: Selection) {
  const columns = fields.map(({ column }) => columnOf(rows.table, column));
  const wanted = Math.min(limit || maxRows, maxRows);
  const order = sort && {
    column: columnOf(rows.table, sort.column),
    direction: sort.order === "asc" ? ("asc" as const) : ("desc" as const),
  };
  const found = await rows.list(columns, wanted, order);
  if (found.length === 0) return undefined;
  const count = found.length < wanted ? found.length : await rows.count();
  const cells = found.map((row) =>
    fields.map(({ format }, index) => formatted(format, printable(row[index], columns[index]?.type ?? ""))),
  );
  const lines = bulleted(
    cells.map((row) => fields.map((field, index) => `${labelOf(field)}: ${row[index]}`).join(" | ")),
  );
  const more = count > found.length ? `\n  ${rows.t("more", { count: count - found.length })}` : "";
  const list = fields.length > 0 ? lines + more : "";
  return {
    variables: { count: BigInt(count), list },
    usual: `${rows.t("rows", { count, label: spaced(rows.label) })}\n${list}`,
    table: fields.length > 0 ? [fields.map(labelOf), ...cells] : undefined,
  };
}

async function topRow({ column, order, format, show, response = "" }: ToolOf<"top_row">, rows: Selection) {
  const names = [column, ...show.map((field) => field.column), ...rowColumnsIn(response)];
  const columns = names.map((name) => columnOf(rows.table, name));
  const [found] = await rows.list(columns, 1, {
    column: columnOf(rows.table, column),
    direction: order === "max" ? "desc" : "asc",
  });
  if (!found || found[0] === null) return undefined;
  const row = new Map(names.map((name, index) => [name, printable(found[index], columns[index]?.type ?? "")]));
  const cells = show.map((field) => formatted(field.format, row.get(field.column) ?? null));
  const result = formatted(format, row.get(column) ?? null);
  const details = bulleted(show.map((field, index) => `${labelOf(field)}: ${cells[index]}`));
  return {
    variables: { result, details, row },
    usual: `${rows.t("top", { label: spaced(rows.label), result })}\n${details}`,
    table: show.length > 0 ? [show.map(labelOf), cells] : undefined,
  };
}

async function uniqueValues({ column: name, limit }: ToolOf<"unique_values">, rows: Selection) {
  const column = columnOf(rows.table, name);
  // Counting them again costs as much as listing them, so more are listed than are shown.
  const found = await rows.distinct(column, maxRows);
  const measures = [{ name: "count:", aggregate: "count_distinct" as const, column: column.name }];
  const count = found.length < maxRows ? found.length : Number((await rows.run({ measures }))[0]?.[0]);
  const shown = found.slice(0, limit || undefined).map((value) => printable(value, column.type));
  const more = count > shown.length ? ["..."] : [];
  const list = bulleted([...shown.map((value) => formatValue(value)), ...more]);
  const raw = shown.map((value, index) => (typeof value === "bigint" ? (found[index] ?? null) : value));
  return {
    variables: { count: BigInt(count), list },
    usual: `${rows.t("values", { count, label: spaced(rows.label) })}\n${list}`,
    table: [name, ...raw, ...more].map((value) => [value]),
    isEmpty: count === 0,
  };
}
