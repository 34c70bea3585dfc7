import { rm } from "node:fs/promises";
import { quoteText } from "../../engine/quote.ts";
import { fieldsIn, type Grid } from "../layout/grid.ts";
import type { Import } from "../piece.ts";
import { fieldMark, lineBreakMark, type StagedGrid } from "./cell-writer.ts";

/** DuckDB takes every path as a pattern, so "Sales [final].csv" needs its brackets escaped. */
export function pathSql(file: string): string {
  return quoteText(file.replace(/[*?[]/g, "[$&]"));
}

/** Reads text with nothing left to DuckDB's sniffer, which samples and then misreads in silence. */
export function readTextSql(file: string, fields: string[], options: string): string {
  const columns = fields.map((field) => `${field}: 'VARCHAR'`).join(", ");
  return `read_csv(${pathSql(file)}, columns = {${columns}}, auto_detect = false, header = false, hive_partitioning = false, compression = 'none', ${options})`;
}

export function lineSizeSql(longestLine: number): string {
  // UTF-8 takes up to three bytes for each unit of a JavaScript string.
  return `max_line_size = ${Math.max(2_000_000, 3 * longestLine + 100)}`;
}

export async function loadGrid(run: Import, { file, longestLine, hasLineBreaks, ...grid }: StagedGrid): Promise<Grid> {
  const table = run.scratchName();
  const fields = fieldsIn({ left: 0, right: grid.width - 1 });
  const options = `delim = '${fieldMark}', quote = '', escape = '', new_line = '\\n', null_padding = true, ${lineSizeSql(longestLine)}`;
  const cells = fields.map((field) =>
    hasLineBreaks ? `replace(${field}, '${lineBreakMark}', chr(10)) AS ${field}` : field,
  );
  await run.connection.run(
    `CREATE TEMP TABLE ${table} AS SELECT ${cells.join(", ")} FROM ${readTextSql(file, ["spare", ...fields], options)}`,
  );
  await rm(file);
  return { ...grid, table };
}
