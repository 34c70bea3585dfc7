import { mkdir, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { type Connection, interruptible, openDuckDb, selectRows } from "../engine/duckdb.ts";
import { problemFromDuckDb } from "../engine/errors.ts";
import type { Job, Progress } from "../shared/events.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import type { SourceTable } from "../shared/source.ts";
import type { Reader, TableDetails } from "./reader.ts";

const usualMemoryMb = 500;
const maxThreads = 8;
const progressIntervalMs = 400;

/** Fills a new cache file. The importer is the one DuckDB instance that may open the user's files. */
export async function importInto(
  cacheFile: string,
  reader: Reader,
  sourceName: string,
  memoryLimitMb: number,
  job: Job,
): Promise<SourceTable[]> {
  // A long file spills to disk. Only a very wide one needs more memory, and then gets what a query may use.
  const limitMb = Math.min(usualMemoryMb, memoryLimitMb);
  const attempt = (mb: number) => importOnce(cacheFile, reader, sourceName, mb, job);
  try {
    return await attempt(limitMb).catch((error: unknown) => {
      if (limitMb < memoryLimitMb && /Out of Memory/.test(messageOf(error))) return attempt(memoryLimitMb);
      throw error;
    });
  } catch (error) {
    const problem = problemFromDuckDb(error);
    if (problem === error || !(problem instanceof Problem)) throw error;
    const cause = problem.message.split(/\n\s*(?:\n|Possible)/)[0];
    throw new Problem("unreadable-source", `${reader.citation} could not be read. ${cause}`, { cause: error });
  }
}

async function importOnce(cacheFile: string, reader: Reader, sourceName: string, memoryMb: number, job: Job) {
  const folder = `${cacheFile}.staging`;
  await mkdir(folder);
  const instance = await openDuckDb(cacheFile, {
    memory_limit: `${memoryMb}MiB`,
    threads: String(Math.min(maxThreads, os.availableParallelism())),
    temp_directory: path.join(folder, "spill"),
  });
  const connection = await instance.connect();
  const follower = followProgress(connection, job, `Reading ${reader.citation}`);
  let tables: SourceTable[] | undefined;
  try {
    tables = await interruptible(connection, job.signal, async () => {
      await connection.run("SET enable_progress_bar = true; SET enable_progress_bar_print = false");
      const details =
        (await reader.load(connection, sourceName, { signal: job.signal, progress: follower.progress, folder })) ?? [];
      await connection.run("CHECKPOINT");
      return (await describeTables(connection)).map((table) =>
        withDetails(
          table,
          details.find(({ name }) => name === table.name),
        ),
      );
    });
    return tables;
  } finally {
    follower.stop();
    connection.closeSync();
    instance.closeSync();
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
    if (!tables) await Promise.all([cacheFile, `${cacheFile}.wal`].map((file) => rm(file, { force: true })));
  }
}

/** Passes on the reader's latest step at a steady pace. Where the step has no fraction, DuckDB's own is given. */
function followProgress(connection: Connection, job: Job, message: string) {
  let step: Progress = { message };
  job.progress(step);
  const timer = setInterval(() => {
    const { percentage } = connection.progress;
    job.progress({ ...step, fraction: step.fraction ?? (percentage > 0 ? percentage / 100 : undefined) });
  }, progressIntervalMs);
  return { progress: (next: Progress) => void (step = next), stop: () => clearInterval(timer) };
}

function withDetails(table: SourceTable, details: TableDetails | undefined): SourceTable {
  const columns = table.columns.map((column, index) => {
    const { unit, description } = details?.columns?.[index] ?? {};
    return { ...column, ...(unit && { unit }), ...(description && { description }) };
  });
  return { ...table, ...details, columns };
}

async function describeTables(connection: Connection): Promise<SourceTable[]> {
  const rows = await selectRows<[string, number, { name: string; type: string }[]]>(
    connection,
    `SELECT t.table_name, t.estimated_size, list({name: c.column_name, type: c.data_type} ORDER BY c.column_index)
     FROM duckdb_tables() t JOIN duckdb_columns() c USING (database_name, table_oid)
     WHERE t.database_name = current_database() GROUP BY t.table_oid, 1, 2 ORDER BY t.table_oid`,
  );
  // The size is exact, because a cache's tables never have rows deleted.
  return rows.map(([name, row_count, columns]) => ({ name, row_count, columns }));
}
