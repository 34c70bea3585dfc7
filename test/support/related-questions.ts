import * as fc from "fast-check";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { quoteText } from "../../src-main/engine/quote.ts";

/** Writes a table of sales as Parquet. Another `salt` gives other values. */
export async function writeSales(file: string, rows: number, salt = 0): Promise<void> {
  const pick = (column: number, count: number) => `(hash(i * 31 + ${column + 10 * salt}) % ${count})::INTEGER`;
  const instance = await openDuckDb(":memory:", {});
  const connection = await instance.connect();
  await connection.run(`COPY (
    SELECT i AS id, DATE '2023-01-01' + ${pick(1, 1096)} AS day, nullif('region ' || ${pick(2, 9)}, 'region 8') AS region,
      'category ' || ${pick(3, 12)} AS category, ['web', 'store', 'phone', ''][1 + ${pick(4, 4)}] AS channel,
      1 + ${pick(5, 10)} AS quantity, (nullif(${pick(6, 100_000)}, 7) / 100)::DECIMAL(18, 2) AS amount, ${pick(7, 9973)} / 7 AS weight
    FROM range(${rows}) AS t(i)) TO ${quoteText(file)}`);
  connection.closeSync();
  instance.closeSync();
}

const groups = ["region", "category", "channel", "year(day)", "date_trunc('month', day)"];
const measures = ["sum(amount)", "count(*)", "avg(amount)", "sum(quantity)"];
const filters = [
  "channel = 'web'",
  "channel IN ('store', 'phone')",
  "region = 'region 3'",
  "category <> 'category 1'",
  "year(day) = 2024",
  "day >= DATE '2025-01-01'",
  "day BETWEEN '2024-04-01' AND '2024-06-30'",
];

/** Questions on that table, as an analyst varies them: a grouping, some measures and some filters. */
export function relatedQuestions(more: { measures: string[]; filters: string[] } = { measures: [], filters: [] }) {
  return fc
    .tuple(
      fc.subarray(groups, { minLength: 1, maxLength: 2 }),
      fc.subarray([...measures, ...more.measures], { minLength: 1, maxLength: 2 }),
      fc.subarray([...filters, ...more.filters], { maxLength: 2 }),
    )
    .map(([by, figures, conditions]) => {
      const where = conditions.length > 0 ? ` WHERE ${conditions.join(" AND ")}` : "";
      const places = by.map((_, index) => index + 1).join(", ");
      return `SELECT ${[...by, ...figures].join(", ")} FROM sales${where} GROUP BY ${places} ORDER BY ${places}`;
    });
}
