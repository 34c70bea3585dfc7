import type { DatePart, Grain } from "./plan.ts";

/** The expressions of a plan that each database writes in its own way. */
export interface PlanSql {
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
