import type { SchemaTable } from "../catalog/schema.ts";
import { quoteName, quoteText } from "../engine/quote.ts";
import type { PlanSql } from "../shared/plan-sql.ts";
import { serverDialect } from "./server/server-dialect.ts";

/**
 * What the plan compiler cannot write in standard SQL. Beyond this it uses only WITH, LEFT JOIN, UNION ALL, IN, window
 * functions, LIKE … ESCAPE, concat, DATE literals and LIMIT. A dialect throws a Problem for what its database lacks.
 */
export interface Dialect extends PlanSql {
  name(identifier: string): string;
  text(value: string): string;
  /** What to write after FROM. */
  table(table: Pick<SchemaTable, "name" | "sqlName">): string;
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

export function dialectOf({ server }: SchemaTable): Dialect {
  return server ? serverDialect(server) : duckdbDialect;
}
