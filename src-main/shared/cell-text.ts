import type { Definition, FoundTable, Join, Relationship, SearchResult } from "./catalog.ts";
import type { Cell, Column, Value, Warning } from "./cell.ts";
import { plainText } from "./format-value.ts";

/** A cell for a reader that sees only text: a model, a terminal or a text-only MCP client. */
export function cellText(cell: Cell): string {
  const { columns, rows = [], row_count: rowCount = 0, offset = 0 } = cell;
  const extent = !cell.rows
    ? "its columns"
    : rows.length < rowCount
      ? `rows ${offset + 1} to ${offset + rows.length} of ${rowCount}`
      : `${rowCount} rows`;
  return [
    `${cell.name} (cell_uuid ${cell.uuid})${columns ? `: ${rows.length === 0 && rowCount > 0 ? `none of ${rowCount} rows` : extent}` : ""}`,
    ...(cell.text ? [cell.text] : []),
    ...(cell.force ? [`Shown to the user as written: ${cell.force}`] : []),
    ...(columns ? [rowsText([columns.map(({ name }) => name), ...rows])] : []),
    ...(cell.output ? [`Printed:\n${cell.output.trimEnd()}`] : []),
    ...(cell.figure_count ? [`Figures drawn: ${cell.figure_count}`] : []),
    ...cell.warnings.map(warningText),
  ].join("\n");
}

export function rowsText(rows: Value[][]): string {
  return rows.map((row) => row.map(fieldText).join(" | ")).join("\n");
}

export function warningText({ severity, message }: Warning): string {
  return `${severity === "warning" ? "Warning" : "Note"}: ${message}`;
}

// Quoted where a value could pass for a separator, a new row or a null.
function fieldText(value: Value): string {
  if (value === null) return "NULL";
  const isUnclear = typeof value === "string" && /^$|^NULL$|^\s|\s$|[|\p{Cc}]/u.test(value);
  return isUnclear ? JSON.stringify(value) : plainText(value);
}

export function tableText({
  sql_name,
  row_count,
  columns,
  source,
  dialect,
  description,
  more_columns,
}: FoundTable): string {
  const size = dialect ? `about ${row_count} rows, ${dialect} source ${source}` : `${row_count} rows`;
  const listed = [...columns.map(columnText), ...(more_columns ? [`+${more_columns} columns`] : [])];
  return `${sql_name} (${size}): ${listed.join(", ")}${description ? ` -- ${description}` : ""}`;
}

function columnText({ name, type, unit, description }: Column): string {
  const notes = [unit, description].filter(Boolean).join("; ");
  return `${name} ${type}${notes && ` (${notes})`}`;
}

export function joinText(join: Relationship | Join): string {
  const sides = [join.from, join.to].map((side) =>
    ("column" in side ? [side.column] : side.columns).map((column) => `${side.table}.${column}`),
  );
  const pairs = sides[0]?.map((from, index) => `${from} = ${sides[1]?.[index]}`) ?? [];
  const cardinality = join.cardinality === "unknown" ? "rows may multiply" : (join.cardinality ?? "many-to-one");
  return `${pairs.join(" AND ")} (${cardinality.replaceAll("-", " ")})`;
}

function definitionText({ name, table, expression, filter, unit, description }: Definition): string {
  const notes = [unit, description].filter(Boolean).join("; ");
  return `${name} = ${expression} FROM ${table}${filter ? ` WHERE ${filter}` : ""}${notes && ` -- ${notes}`}`;
}

export function searchText(result: SearchResult): string {
  const { tables, joins, other_joins = [], values, definitions, house_rules = [], table_count, indexing } = result;
  if (table_count === 0) return "There is no data yet. The user can add some in Cifra's window.";
  return [
    ...tables.map(tableText),
    ...[...joins, ...other_joins].map((join) => `Join: ${joinText(join)}`),
    ...values.map(({ table, column, value }) => `Value: ${table}.${column} holds ${JSON.stringify(value)}`),
    ...definitions.map((definition) => `Definition: ${definitionText(definition)}`),
    ...house_rules.map((rule) => `House rule: ${rule}`),
    result.fiscal_year_start_month && `The fiscal year starts in month ${result.fiscal_year_start_month}.`,
    indexing && `The values of ${indexing} tables are still being indexed, and were not searched.`,
    tables.some(({ more_columns }) => more_columns) && "DESCRIBE <table> in run_sql lists all of its columns.",
    `${tables.length} of ${table_count} tables. Next: submit_chat or run_sql.`,
  ]
    .filter(Boolean)
    .join("\n");
}
