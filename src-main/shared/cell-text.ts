import type { Relationship } from "./catalog.ts";
import type { Cell, Value } from "./cell.ts";
import { plainText } from "./format-value.ts";
import type { TableSummary } from "./source.ts";

/** A cell for a reader that sees only text: a model, a terminal or a text-only MCP client. */
export function cellText(cell: Cell): string {
  const { columns, rows = [], row_count: rowCount = 0, offset = 0 } = cell;
  const extent =
    rows.length < rowCount ? `rows ${offset + 1} to ${offset + rows.length} of ${rowCount}` : `${rowCount} rows`;
  return [
    `${cell.name} (cell_uuid ${cell.uuid})${columns ? `: ${rows.length === 0 && rowCount > 0 ? `none of ${rowCount} rows` : extent}` : ""}`,
    ...(columns ? [columns.map(({ name }) => name), ...rows].map((row) => row.map(fieldText).join(" | ")) : []),
    ...(cell.output ? [`Printed:\n${cell.output.trimEnd()}`] : []),
    ...(cell.figure_count ? [`Figures drawn: ${cell.figure_count}`] : []),
    ...cell.warnings.map(({ severity, message }) => `${severity === "warning" ? "Warning" : "Note"}: ${message}`),
  ].join("\n");
}

// Quoted where a value could pass for a separator, a new row or a null.
function fieldText(value: Value): string {
  if (value === null) return "NULL";
  const isUnclear = typeof value === "string" && /^$|^NULL$|^\s|\s$|[|\p{Cc}]/u.test(value);
  return isUnclear ? JSON.stringify(value) : plainText(value);
}

export function tableText({ sql_name, row_count, columns }: TableSummary): string {
  return `${sql_name} (${row_count} rows): ${columns.map(({ name, type }) => `${name} ${type}`).join(", ")}`;
}

export function joinText({ from, to }: Relationship): string {
  return `${from.table}.${from.column} = ${to.table}.${to.column} (many to one)`;
}
