import type { DuckDBDataChunk, DuckDBType } from "@duckdb/node-api";
import { randomUUID } from "node:crypto";
import { kindOf } from "../shared/column-kind.ts";
import { uniqueNames } from "../shared/words.ts";
import type { DataframeFiles } from "./dataframe-files.ts";
import { type Dataframe, fitRows, previewLimits } from "./dataframe.ts";
import type { BoundValues } from "./duckdb.ts";
import { exactRows } from "./exact-values.ts";
import type { Session } from "./query-database.ts";
import { storageType, typeName } from "./storage-types.ts";
import { asSubquery, type SyntaxNode } from "./syntax-tree.ts";

export interface CheckedRead {
  sql: string;
  values?: BoundValues;
  tree?: SyntaxNode;
}

/** A result within these limits is kept as rows, which costs far less than a file. */
export const smallResult = { rows: 2000, bytes: 100_000 };

/** A grouping does all its work before its first row, so far more of its rows are held rather than doing that twice. */
const maxHeldGroups = 500_000;

/**
 * Runs a read and keeps its whole result. It runs under a LIMIT first, which is faster than streaming;
 * a result that reaches the limit is run again, straight into a file, and never passes through JavaScript.
 */
export async function capture(session: Session, files: DataframeFiles, read: CheckedRead): Promise<Dataframe> {
  const { connection } = session;
  const maxRows =
    read.tree?.group_expressions || read.tree?.aggregate_handling === "FORCE_AGGREGATES"
      ? maxHeldGroups
      : smallResult.rows;
  const result = await connection.run(await limited(session, read, maxRows + 1), read.values);
  try {
    const { rowCount } = result;
    const types = result.columnTypes();
    const typeNames = types.map(typeName);
    const columns = uniqueNames(result.columnNames()).map((name, index) => ({ name, type: typeNames[index] ?? "" }));
    const chunks = Array.from({ length: rowCount > maxRows ? 0 : result.chunkCount }, (_, index) =>
      result.getChunk(index),
    );
    // Only plain values can be cast back from their JSON text when a later cell reads them.
    if (rowCount <= smallResult.rows && typeNames.every((type) => kindOf(type) !== "other")) {
      const { rows, clipped } = fitRows(exactRows(chunks, types), smallResult);
      if (rows.length === rowCount && !clipped)
        return { id: randomUUID(), columns, rowCount, head: rows, inFile: false };
    }

    const stored =
      rowCount > maxRows
        ? await files.write(session, await asSubquery(connection, read.sql), types.map(storageType), read.values)
        : await files.write(session, await tableOf(session, chunks, types), types.map(storageType));
    const frame = { ...stored, columns, head: [], inFile: true };
    const { rows, clipped } = await files.page(session, frame, { offset: 0, ...previewLimits });
    return { ...frame, head: rows, headIsClipped: clipped };
  } finally {
    result.closeSync();
  }
}

/** Where it can, this leaves the text as it is, so that errors point at the right place and columns keep their names. */
async function limited({ connection }: Session, { sql, tree }: CheckedRead, maxRows: number): Promise<string> {
  const modifiers = (tree?.modifiers ?? []) as SyntaxNode[];
  const limit = modifiers.find(({ type }) => type?.startsWith("LIMIT"));
  const count = (limit?.limit as { literal?: { text: string } } | undefined)?.literal?.text;
  if (limit?.type === "LIMIT_MODIFIER" && Number(count) <= maxRows) return sql;
  const takesLimit =
    tree && !limit && !sql.includes(";") && (tree.from_table as SyntaxNode | undefined)?.type !== "SHOW_REF";
  return `${takesLimit ? sql : `FROM ${await asSubquery(connection, sql)}`}\nLIMIT ${maxRows}`;
}

async function tableOf(session: Session, chunks: DuckDBDataChunk[], types: DuckDBType[]): Promise<string> {
  session.discard();
  const columns = types.map((type, index) => `c${index} ${typeName(type)}`);
  await session.connection.run(`CREATE OR REPLACE TEMP TABLE "held rows" (${columns.join(", ")})`);
  const appender = await session.connection.createAppender("held rows", "main", "temp");
  try {
    for (const chunk of chunks) appender.appendDataChunk(chunk);
  } finally {
    appender.closeSync();
  }
  return 'temp."held rows"';
}
