import { randomUUID } from "node:crypto";
import { capture, smallResult } from "../../engine/capture.ts";
import type { DataframeFiles } from "../../engine/dataframe-files.ts";
import { type Dataframe, fitRows } from "../../engine/dataframe.ts";
import type { Engine } from "../../engine/engine.ts";
import type { Warning } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { Spool } from "../../sources/servers/spool.ts";
import { plainRows, typedRows } from "../../sources/servers/typed-rows.ts";

/** A server's whole result as a dataframe. A small, plain one never touches DuckDB. */
export async function serverFrame(
  spool: Spool,
  { engine, files }: { engine: Engine; files: DataframeFiles },
  signal: AbortSignal,
): Promise<{ frame: Dataframe; warnings: Warning[] }> {
  const { columns, rowCount } = spool;
  if (columns.length === 0)
    throw new Problem("query-failed", "The statement returned no columns. Select at least one.");
  const plain = rowCount <= smallResult.rows ? plainRows(spool) : undefined;
  const page = plain && fitRows(plain, smallResult);
  if (page?.rows.length === rowCount && !page.clipped) {
    return { frame: { id: randomUUID(), columns, rowCount, head: page.rows, inFile: false }, warnings: [] };
  }
  return engine.use([], signal, async (session) => {
    const { sql, warnings } = await typedRows(session, spool);
    return { frame: await capture(session, files, { sql }), warnings };
  });
}
