import type { DuckDBDataChunk, DuckDBResult } from "@duckdb/node-api";
import { randomUUID } from "node:crypto";
import { kindOf } from "../shared/column-kind.ts";
import { uniqueNames } from "../shared/words.ts";
import type { DataframeFiles } from "./dataframe-files.ts";
import { type Dataframe, fitRows, previewLimits } from "./dataframe.ts";
import type { BoundValues } from "./duckdb.ts";
import { exactRows } from "./exact-values.ts";
import type { Session } from "./query-database.ts";
import { storageType, typeName } from "./storage-types.ts";
import { asSubquery } from "./syntax-tree.ts";

/** A result within these limits is kept as rows, which costs far less than a file. */
const smallResult = { rows: 2000, bytes: 100_000 };

/** A query that gave its first rows sooner than this is cheaper to run again, straight into a file, than to drain. */
const cheapStartMs = 100;

/** Runs a checked read and keeps its whole result. A large one never passes through JavaScript. */
export async function capture(
  session: Session,
  files: DataframeFiles,
  sql: string,
  values?: BoundValues,
): Promise<Dataframe> {
  const startedAt = performance.now();
  const result = await session.connection.stream(sql, values);
  try {
    const types = result.columnTypes();
    const typeNames = types.map(typeName);
    const columns = uniqueNames(result.columnNames()).map((name, index) => ({ name, type: typeNames[index] ?? "" }));
    const { chunks, rowCount, isWhole } = await leadingChunks(result);
    // Only plain values can be cast back from their JSON text when a later cell reads them.
    if (isWhole && typeNames.every((type) => kindOf(type) !== "other")) {
      const { rows, clipped } = fitRows(exactRows(chunks, types), smallResult);
      if (rows.length === rowCount && !clipped)
        return { id: randomUUID(), columns, rowCount, head: rows, inFile: false };
    }

    const runsAgain = !isWhole && performance.now() - startedAt < cheapStartMs;
    if (runsAgain) result.closeSync();
    const stored = runsAgain
      ? await files.write(session, await asSubquery(session.connection, sql), types.map(storageType), values)
      : await drain(session, files, result, chunks);
    const frame = { ...stored, columns, head: [], inFile: true };
    const { rows, clipped } = await files.page(session, frame, { offset: 0, ...previewLimits });
    return { ...frame, head: rows, headIsClipped: clipped };
  } finally {
    result.closeSync();
  }
}

async function leadingChunks(result: DuckDBResult) {
  const chunks: DuckDBDataChunk[] = [];
  let rowCount = 0;
  for await (const chunk of result) {
    chunks.push(chunk);
    rowCount += chunk.rowCount;
    if (rowCount > smallResult.rows) break;
  }
  return { chunks, rowCount, isWhole: rowCount <= smallResult.rows };
}

/** Moves the rest of an open result into a file, by way of a table on a second connection. */
function drain(session: Session, files: DataframeFiles, result: DuckDBResult, read: DuckDBDataChunk[]) {
  return session.beside(async (writer) => {
    writer.discard();
    const types = result.columnTypes();
    await writer.connection.run(
      `CREATE TEMP TABLE drained (${types.map((type, index) => `c${index} ${typeName(type)}`).join(", ")})`,
    );
    const appender = await writer.connection.createAppender("drained", "main", "temp");
    try {
      for (const chunk of read) appender.appendDataChunk(chunk);
      for await (const chunk of result) appender.appendDataChunk(chunk);
    } finally {
      appender.closeSync();
    }
    return files.write(writer, "temp.drained", types.map(storageType));
  });
}
