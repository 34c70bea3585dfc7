import type { Column } from "../shared/cell.ts";
import { Problem } from "../shared/problem.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";

/** The table that a person means by `orders`, `shop.orders` or its name in SQL. */
export function tableNamed(view: SourceView, name: string, source?: string): VisibleTable {
  const lower = name.toLowerCase();
  const dot = lower.indexOf(".");
  const table = source
    ? view.resolve([source.toLowerCase(), lower])
    : (view.tables.find(({ sqlName }) => sqlName === name) ??
      view.resolve([lower]) ??
      (dot > 0 ? view.resolve([lower.slice(0, dot), lower.slice(dot + 1)]) : undefined));
  if (table) return table;
  const path = source ? `${source}.${name}` : name;
  throw new Problem("unknown-table", `There is no table "${path}". Check the name, or add its source first.`);
}

export function findColumn({ columns }: VisibleTable, name: string): Column | undefined {
  const lower = name.toLowerCase();
  return columns.find((column) => column.name.toLowerCase() === lower);
}

export function columnNamed(table: VisibleTable, name: string): Column {
  const column = findColumn(table, name);
  if (column) return column;
  const known = table.columns.slice(0, 30).map((other) => other.name);
  throw new Problem("unknown-column", `${table.sqlName} has no column "${name}". It has: ${known.join(", ")}.`);
}
