import type { Schema } from "../../catalog/schema.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import type { Column, Value } from "../../shared/cell.ts";
import { isTemporal } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import type { Grouping } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import type { FigureSettings, PivotSettings } from "../../shared/smartbooks/settings.ts";
import { uniqueNames } from "../../shared/words.ts";

/** A cell's result or a source's table. */
export interface Summarised {
  name: string;
  sqlName: string;
  columns: Column[];
}

const maxPivotColumns = 200;

export function figureSql(
  table: Summarised,
  settings: FigureSettings,
  groupings: Grouping[] = [],
  name = nameOf(settings),
) {
  const { column, aggregate } = settings;
  const measure = { name, column, aggregate: column === undefined ? "count" : aggregate } as const;
  return compilePlan({ table: table.sqlName, measures: [measure], groupings, filters: [] }, schemaOf(table));
}

/** A row's total is computed from the data, not from the row, so that it is right for an average too. */
export async function pivotSql(
  table: Summarised,
  settings: PivotSettings,
  valuesOf: (sql: string, limit: number) => Promise<Value[]>,
): Promise<string> {
  const { rows, across, grain } = settings;
  const groupingOf = (column: string, name: string): Grouping => {
    const isDate = isTemporal(table.columns.find((each) => each.name === column)?.type ?? "");
    return { table: table.sqlName, column, name, grain: isDate ? grain : undefined };
  };
  if (across === undefined) {
    const name = uniqueNames([...rows, nameOf(settings)]).at(-1);
    return figureSql(
      table,
      settings,
      rows.map((row) => groupingOf(row, row)),
      name,
    );
  }
  const keys = rows.map((row, index) => groupingOf(row, `key_${index}`));
  const heading = groupingOf(across, "heading");
  const listing = compilePlan(
    { table: table.sqlName, measures: [], groupings: [heading], filters: [], distinct: true },
    schemaOf(table),
  );
  const headings = await valuesOf(listing, maxPivotColumns + 1);
  if (headings.length > maxPivotColumns) {
    throw new Problem("too-wide", `"${across}" has more than ${maxPivotColumns} values. Put it in the rows instead.`);
  }
  const periodLength = heading.grain === "year" ? 4 : heading.grain === "month" ? 7 : undefined;
  const labels = headings.map(
    (value) => plainText(value).slice(0, periodLength).trim() || (value === null ? "(no value)" : "(blank)"),
  );
  const names = uniqueNames([...rows, ...labels, "total"]).map(quoteName);
  const literal = (value: Value) => (value === null ? "NULL" : quoteText(plainText(value)));
  const outputs = [
    ...keys.map(({ name }) => `pivot_totals.${name}`),
    ...headings.map((value) => `max(pivot_parts.figure) FILTER (WHERE heading IS NOT DISTINCT FROM ${literal(value)})`),
    "max(pivot_totals.figure)",
  ];
  const positions = keys.map((_, index) => index + 1).join(", ");
  return `WITH pivot_parts AS (${figureSql(table, settings, [...keys, heading], "figure")}),
pivot_totals AS (${figureSql(table, settings, keys, "figure")})
SELECT ${outputs.map((sql, index) => `${sql} AS ${names[index]}`).join(",\n  ")}
FROM pivot_totals JOIN pivot_parts ON ${keys.map(({ name }) => `pivot_totals.${name} IS NOT DISTINCT FROM pivot_parts.${name}`).join(" AND ")}
GROUP BY ${positions} ORDER BY ${positions}`;
}

function nameOf({ column, aggregate }: FigureSettings): string {
  return column === undefined ? "rows" : aggregate === "sum" ? column : `${aggregate}_${column}`;
}

function schemaOf(table: Summarised): Schema {
  const unprofiled = { nulls: 0, distinct: 0, unique: false, min: null, max: null };
  const columns = table.columns.map((column) => ({ ...unprofiled, ...column }));
  return { tables: [{ name: table.name, sqlName: table.sqlName, rowCount: 0, columns }], relationships: [] };
}
