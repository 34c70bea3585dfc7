import { quoteText } from "../../engine/quote.ts";
import { addGrains, startOf } from "../../shared/calendar.ts";
import type { Value } from "../../shared/cell.ts";
import { isTemporal, kindOf } from "../../shared/column-kind.ts";
import type { Grain } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import type { Selection } from "../../shared/smartbooks/settings.ts";

export type Choice = Omit<Selection, "key">;

/** A test that keeps the rows whose `field` was chosen. A value is only ever a quoted literal. */
export function conditionSql(field: string, type: string, { values, grain, start, end }: Choice): string {
  const between = (first?: string, after?: string) =>
    [first && `${field} >= DATE ${quoteText(first)}`, after && `${field} < DATE ${quoteText(after)}`]
      .filter(Boolean)
      .join(" AND ");
  if (!values) return between(start, end && end < "9999" ? addGrains(end, "day", 1) : undefined) || "true";
  const present = values.filter((value) => value !== null).map(String);
  const tests =
    grain && isTemporal(type)
      ? present.map((value) => periodStart(value, grain)).map((first) => between(first, addGrains(first, grain, 1)))
      : present.length > 0
        ? [`${field} IN (${present.map(quoteText).join(", ")})`]
        : [];
  return `(${[...tests, ...(values.includes(null) ? [`${field} IS NULL`] : [])].join(" OR ")})`;
}

/** The same test on coarsened values that are held in memory. Nothing, where only SQL's casts could settle it. */
export function conditionTest(
  type: string,
  { values, grain, start = "", end = "9999-12-31" }: Choice,
): ((value: Value) => boolean) | undefined {
  const isDay = (value: Value): value is string => typeof value === "string" && /^\d{4}-\d\d-\d\d$/.test(value);
  if (!values)
    return start && end < "9999" && isTemporal(type)
      ? (value) => isDay(value) && value >= start && value <= end
      : undefined;
  const isPeriod = grain !== undefined && isTemporal(type);
  const plain = kindOf(type) === "integer" ? "number" : type === "VARCHAR" ? "string" : undefined;
  if (!isPeriod && !values.every((value) => value === null || typeof value === plain)) return undefined;
  const chosen = new Set<Value>(
    values.map((value) => (isPeriod && value !== null ? periodStart(String(value), grain) : value)),
  );
  return (value) => chosen.has(value);
}

/** The coarsest form of a field for which the condition still gives the same answer. */
export function coarsened(field: string, type: string, { values, grain }: Choice): string {
  const unit = values ? grain : "day";
  return unit && isTemporal(type) ? `date_trunc('${unit}', ${field})::DATE` : field;
}

/** A period is named by any day in it, or as in "2025" or "2025-03". */
function periodStart(value: string, grain: Grain): string {
  const [, year, month = "01", day = "01"] = /^(\d{4})(?:-(\d\d))?(?:-(\d\d))?/.exec(value) ?? [];
  if (!year) throw new Problem("invalid-input", `"${value}" does not name a ${grain}.`);
  return startOf(`${year}-${month}-${day}`, grain);
}
