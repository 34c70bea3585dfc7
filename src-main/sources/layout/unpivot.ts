import { quoteList } from "../../engine/quote.ts";
import { Problem } from "../../shared/problem.ts";
import { freeName } from "../../shared/words.ts";
import type { Import, Piece } from "../piece.ts";
import { isPeriod, monthNumber } from "../values/date-forms.ts";
import { isTotalLabel } from "./totals.ts";

/** Turns columns such as Jan, Feb, Mar into `period` and `value` if the user asked, and otherwise offers to. */
export async function unpivot(run: Import, piece: Piece): Promise<Piece> {
  const { name: table, columns } = piece;
  const named = columns.filter(({ name }) => isPeriod(name));
  // Beside months, a quarter or a year is their total.
  const months = named.filter(({ name }) => /\p{L}{3}|^\d{4}[-/M]\d\d/u.test(name));
  const periods = months.length > 0 ? months : named;
  const examples = periods.map(({ name }) => name);
  if (!run.settings.tables?.[table]?.unpivot) {
    if (periods.length > 1) run.report({ code: "period-columns", table, count: periods.length, examples });
    return piece;
  }
  if (periods.length === 0)
    throw new Problem(
      "no-periods",
      `"${table}" has no columns that are named for months, quarters, years or dates, so there is nothing to unpivot.`,
    );
  const totals = columns.filter(
    (column) =>
      !periods.includes(column) &&
      (named.includes(column) || isTotalLabel(column.name) || /^(ytd|fy)\b/i.test(column.name)),
  );
  const kept = columns.filter((column) => !periods.includes(column) && !totals.includes(column));
  const rows = run.scratchName();
  await run.connection.run(
    `CREATE TEMP TABLE ${rows} AS SELECT ${kept.map(({ sql }, index) => `${sql} AS c${index}, `).join("")}
       unnest(${quoteList(withFullYears(examples))}) AS period, unnest([${periods.map(({ sql }) => `${sql}::VARCHAR`).join(", ")}]) AS value FROM ${piece.from}`,
  );
  run.report({ code: "unpivoted", table, count: periods.length, examples });
  if (totals.length > 0)
    run.report({ code: "total-columns", table, count: totals.length, examples: totals.map(({ name }) => name) });
  const added = ["period", "value"].map((sql) => ({
    sql,
    name: freeName(sql, (name) => kept.some((column) => column.name.toLowerCase() === name)),
  }));
  return {
    ...piece,
    from: rows,
    primary_key: undefined,
    columns: [...kept.map((column, index) => ({ ...column, sql: `c${index}` })), ...added],
  };
}

/** Alone, "Jan-25" could be a day. Across the top of a table, with no month twice in a year, it is a month. */
function withFullYears(names: string[]): string[] {
  const parts = names.map((name) => /^(\p{L}+\.?)[-/ ']+(\d\d)$/u.exec(name));
  const areMonths = parts.every(
    (part, index) => part && monthNumber(part[1] ?? "") !== monthNumber(parts[index - 1]?.[1] ?? ""),
  );
  return areMonths ? parts.map((part) => `${part?.[1]} 20${part?.[2]}`) : names;
}
