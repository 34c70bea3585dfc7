import { quoteName } from "../../engine/quote.ts";
import type { Column } from "../../shared/cell.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import type { Derived } from "./spec.ts";
import { columnOf } from "./table.ts";

/** A derived column as SQL over the columns before it. Percentages run from 0 to 100. */
export function derivedSql(
  { expression, share_of, change_of, growth_of, year = "", within }: Derived,
  columns: Column[],
): string {
  if (expression) return `(${expression}\n)`;
  const field = (name: string) => quoteName(columnOf({ columns }, name).name);
  const figure = field(share_of ?? change_of ?? growth_of ?? "");
  const partition = within.length > 0 ? `PARTITION BY ${within.map(field).join(", ")}` : "";
  if (share_of) return `100 * ${figure}::DOUBLE / nullif(sum(${figure}) OVER (${partition}), 0)`;

  // By value and not by row, so that a missing year gives a blank rather than a change over two.
  const [time, step] = isNumeric(columnOf({ columns }, year).type)
    ? [field(year), "1"]
    : [`${field(year)}::DATE`, "INTERVAL 1 YEAR"];
  const totalAt = (bound: string) =>
    `sum(${figure}) OVER (${partition} ORDER BY ${time} RANGE BETWEEN ${bound} AND ${bound})`;
  const before = totalAt(`${step} PRECEDING`);
  const change = `CASE WHEN ${time} IS NOT NULL THEN ${totalAt("CURRENT ROW")} - ${before} END`;
  return change_of ? change : `100 * (${change})::DOUBLE / nullif(abs(${before}), 0)`;
}

export function describeDerived({ description, expression, share_of, change_of, growth_of, within }: Derived): string {
  const scope = within.length > 0 ? `, for each ${within.join(" and ")}` : "";
  const computed = share_of
    ? `percent share of the total ${share_of}${scope}`
    : `${growth_of ? "percent " : ""}change in ${change_of ?? growth_of} on the year before${scope}`;
  return description ?? expression ?? computed;
}
