import type { Import, Piece, PieceColumn } from "../piece.ts";
import { storedMark } from "../values/marks.ts";
import { lineSizeSql, readTextSql } from "./load-grid.ts";
import type { StagedColumn } from "./stage-sqlite.ts";
import { stage } from "./stage.ts";

export async function readSqlite(run: Import, file: string): Promise<Piece[]> {
  const { tables, unreadable } = await stage("sqlite", { file, folder: run.job.folder }, run.job);
  for (const { name, cause } of unreadable) run.report({ code: "unreadable-view", table: name, detail: cause });
  const pieces: Piece[] = [];
  for (const { file: staged, longestLine, columns, ...table } of tables) {
    const from = run.scratchName();
    const options = `quote = '''', escape = '''', nullstr = 'NULL', allow_quoted_nulls = false, new_line = '\\n', ${lineSizeSql(longestLine)}`;
    await run.connection.run(
      `CREATE TEMP TABLE ${from} AS FROM ${readTextSql(
        staged,
        columns.map((_, index) => `c${index}`),
        options,
      )}`,
    );
    pieces.push({ ...table, from, columns: columns.map((column, index) => columnOf(column, `c${index}`)) });
  }
  return pieces;
}

/** SQLite lets any column hold any value, so what it holds counts for more than what it declares. */
function columnOf({ name, declared, holds }: StagedColumn, field: string): PieceColumn {
  const as = (sql: string) => ({ name, sql, isTyped: true });
  if (holds.length === 0) return as(`${field}::${emptyType(declared)}`);
  if (holds.includes("blob")) return as(holds.length === 1 ? `unhex(${field}[3:-2])` : field);
  if (!holds.includes("text")) return as(`${field}::${holds.includes("real") ? "DOUBLE" : "BIGINT"}`);
  if (holds.length === 1 && emptyType(declared) !== "DOUBLE") return { name, sql: field, isDeclaredText: true };
  return { name, sql: `if(regexp_full_match(${field}, '-?\\d+\\.\\d+'), '${storedMark}', '') || ${field}` };
}

function emptyType(declared: string): string {
  if (/int|real|floa|doub|dec|num/i.test(declared)) return "DOUBLE";
  return /date|timestamp/i.test(declared) ? "TIMESTAMP" : "VARCHAR";
}
