import type { SchemaColumn } from "../../catalog/schema.ts";
import { resolvePeriod } from "../../shared/calendar.ts";
import { isTemporal, kindOf } from "../../shared/column-kind.ts";
import type { Grouping, Period } from "../../shared/plan.ts";
import { type Context, invalidPlan } from "./context.ts";

const monthColumns = new WeakMap<SchemaColumn, boolean>();

/** Whether a text column holds months written as 2024-03, as budgets often do. */
export function holdsMonths(column: SchemaColumn): boolean {
  const { values = [], distinct } = column;
  const holds =
    monthColumns.get(column) ??
    (!column.partial &&
      distinct > 0 &&
      values.length > 0 &&
      values.every((value) => /^\d{4}-(0[1-9]|1[0-2])$/.test(value)));
  monthColumns.set(column, holds);
  return holds;
}

function asDate(sql: string, column: SchemaColumn): string {
  if (isTemporal(column.type)) return sql;
  if (holdsMonths(column)) return `CASE WHEN ${sql} IS NOT NULL THEN CAST(concat(${sql}, '-01') AS DATE) END`;
  throw invalidPlan(`"${column.name}" does not hold dates.`);
}

/** A column as it is grouped: whole, cut to the first day of its period, or reduced to a part of the date. */
export function groupedSql(
  { dialect, calendar }: Context,
  sql: string,
  column: SchemaColumn,
  { grain, part, fiscal }: Pick<Grouping, "grain" | "part" | "fiscal">,
): string {
  if (part) return dialect.datePart(asDate(sql, column), part);
  if (!grain) return sql;
  if (holdsMonths(column) && (grain === "day" || grain === "week")) {
    throw invalidPlan(`"${column.name}" holds whole months, so it cannot be split by ${grain}.`);
  }
  const date = asDate(sql, column);
  const shift = fiscal && (grain === "quarter" || grain === "year") ? (calendar.fiscalYearStartMonth ?? 1) - 1 : 0;
  if (shift === 0) return dialect.truncate(date, grain);
  return dialect.addToDate(dialect.truncate(dialect.addToDate(date, -shift, "month"), grain), shift, "month");
}

/** The end is left out rather than the last day let in, so that times on the last day count. */
export function periodSql({ calendar }: Context, sql: string, column: SchemaColumn, period: Period): string {
  const { start, end } = resolvePeriod(period, calendar);
  const holdsYears = kindOf(column.type) === "integer";
  const bound = (comparison: string, day: string) => {
    if (!holdsYears) return `${asDate(sql, column)} ${comparison} DATE '${day}'`;
    if (day.endsWith("-01-01")) return `${sql} ${comparison} ${Number(day.slice(0, 4))}`;
    throw invalidPlan(`"${column.name}" holds whole years, so it cannot tell what falls on either side of ${day}.`);
  };
  return [start && bound(">=", start), end && bound("<", end)].filter(Boolean).join(" AND ") || `${sql} IS NOT NULL`;
}
