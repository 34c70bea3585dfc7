import type { SchemaTable } from "../catalog/schema.ts";
import { quoteName, quoteText } from "../engine/quote.ts";
import type { DatePart, Grain } from "../shared/plan.ts";
import { Problem } from "../shared/problem.ts";

/**
 * What the plan compiler cannot write in standard SQL. Beyond this it uses only WITH, LEFT JOIN, UNION ALL, IN, window
 * functions, LIKE … ESCAPE, concat, DATE literals and LIMIT. A dialect throws a Problem for what its database lacks.
 */
export interface Dialect {
  name(identifier: string): string;
  text(value: string): string;
  /** What to write after FROM. */
  table(table: SchemaTable): string;
  /** The DATE on which the period starts. Weeks start on Monday. */
  truncate(sql: string, grain: Grain): string;
  /** A DATE. `count` may be negative. */
  addToDate(sql: string, count: number, unit: "day" | "month"): string;
  /** An integer. Weekdays run from 1, Monday, to 7. */
  datePart(sql: string, part: DatePart): string;
  toDouble(sql: string): string;
  average(sql: string): string;
  median(sql: string): string;
  /** Equality under which two NULLs match. */
  same(left: string, right: string): string;
  /** An ORDER BY item that puts NULLs last. */
  sortKey(sql: string, direction: "asc" | "desc"): string;
}

const partFunctions = { month_of_year: "month", quarter_of_year: "quarter", weekday: "isodow", hour: "hour" };

export const duckdbDialect: Dialect = {
  name: quoteName,
  text: quoteText,
  table: ({ sqlName }) => sqlName,
  truncate: (sql, grain) => `date_trunc('${grain}', ${sql})::DATE`,
  addToDate: (sql, count, unit) => `(${sql} ${count < 0 ? "-" : "+"} INTERVAL ${Math.abs(count)} ${unit})::DATE`,
  datePart: (sql, part) => `${partFunctions[part]}(${sql})`,
  toDouble: (sql) => `CAST(${sql} AS DOUBLE)`,
  average: (sql) => `avg(${sql})`,
  // On a DECIMAL, the midpoint of two values would be cut to the column's scale.
  median: (sql) => `median(CAST(${sql} AS DOUBLE))`,
  same: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,
  sortKey: (sql, direction) => (direction === "asc" ? sql : `${sql} DESC NULLS LAST`),
};

const serverDialects: Record<string, Dialect> = {};

export function dialectOf({ server }: SchemaTable): Dialect {
  const dialect = server ? serverDialects[server.dialect] : duckdbDialect;
  if (!dialect) throw new Problem("invalid-plan", `Plans cannot run on ${server?.dialect}. Write SQL for it instead.`);
  return dialect;
}
