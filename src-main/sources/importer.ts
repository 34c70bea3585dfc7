import { mkdir, rm } from "node:fs/promises";
import { type Connection, interruptible, openDuckDb, selectRows } from "../engine/duckdb.ts";
import { problemFromDuckDb } from "../engine/errors.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import type { SourceTable } from "../shared/source.ts";
import type { Reader } from "./reader.ts";

/** Fills a new cache file. The importer is the one DuckDB instance that may open the user's files. */
export async function importInto(
  cacheFile: string,
  reader: Reader,
  sourceName: string,
  memoryLimitMb: number,
  job: Job,
) {
  const folder = `${cacheFile}.staging`;
  await mkdir(folder);
  const instance = await openDuckDb(cacheFile, { memory_limit: `${memoryLimitMb}MiB` });
  const connection = await instance.connect();
  let tables: SourceTable[] | undefined;
  try {
    tables = await interruptible(connection, job.signal, async () => {
      const details = (await reader.load(connection, sourceName, { ...job, folder })) ?? [];
      await connection.run("CHECKPOINT");
      return (await describeTables(connection)).map((table) => ({
        ...table,
        ...details.find(({ name }) => name === table.name),
      }));
    });
    return tables;
  } catch (error) {
    const problem = problemFromDuckDb(error);
    if (problem === error || !(problem instanceof Problem)) throw error;
    const cause = problem.message.split(/\n\s*(?:\n|Possible)/)[0];
    throw new Problem("unreadable-source", `${reader.citation} could not be read. ${cause}`, { cause: error });
  } finally {
    connection.closeSync();
    instance.closeSync();
    await rm(folder, { recursive: true, force: true });
    if (!tables) await rm(cacheFile, { force: true });
  }
}

async function describeTables(connection: Connection): Promise<SourceTable[]> {
  const rows = await selectRows<[string, number, { name: string; type: string }[]]>(
    connection,
    `SELECT t.table_name, t.estimated_size, list({name: c.column_name, type: c.data_type} ORDER BY c.column_index)
     FROM duckdb_tables() t JOIN duckdb_columns() c USING (database_name, table_oid)
     WHERE NOT t.temporary GROUP BY t.table_oid, 1, 2 ORDER BY t.table_oid`,
  );
  // The size is exact, because a cache's tables never have rows deleted.
  return rows.map(([name, row_count, columns]) => ({ name, row_count, columns }));
}
