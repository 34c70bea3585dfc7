import { describeColumns, selectRows } from "../../engine/duckdb.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { freeName, uniqueNames } from "../../shared/words.ts";
import type { Import, Piece } from "../piece.ts";
import { pathSql } from "./load-grid.ts";

export async function readParquet(run: Import, file: string): Promise<Piece[]> {
  const [[tooLong] = []] = await selectRows<string[]>(
    run.connection,
    `SELECT name FROM parquet_schema(${pathSql(file)}) WHERE precision > 38`,
  );
  if (tooLong)
    throw new Problem(
      "too-large",
      `"${tooLong}" is a decimal of over 38 digits, which would be rounded. Export it as text.`,
    );
  return [await typedPiece(run, run.sourceName, `read_parquet(${pathSql(file)}, hive_partitioning = false)`)];
}

/** The file is attached only while it is copied, because even a reader locks its writers out. */
export async function readDuckDb(run: Import, file: string): Promise<Piece[]> {
  const { connection } = run;
  await connection.run(`ATTACH ${quoteText(file)} AS original (READ_ONLY)`).catch((error: unknown) => {
    if (!/lock|being used by another process/i.test(messageOf(error))) throw error;
    throw new Problem("file-locked", "Another program has it open for writing. Close it there and try again.", {
      cause: error,
    });
  });
  // A view is someone else's SQL, and must not reach this machine's other files.
  await connection.run("SET enable_external_access = false");
  const listed = await selectRows<[string, string, boolean]>(
    connection,
    `SELECT table_schema, table_name, table_type = 'VIEW' FROM information_schema.tables WHERE table_catalog = 'original' ORDER BY table_schema <> 'main', 3, 1, 2`,
  );
  const names = new Map<string, string>();
  for (const [schema, name] of listed) {
    const isTaken = (candidate: string) =>
      [...names.values()].some((other) => other.toLowerCase() === candidate.toLowerCase());
    names.set(`${schema}.${name}`, isTaken(name) ? freeName(`${schema}_${name}`, isTaken) : name);
  }
  const keys = await selectRows<[string, string, string[], string | null, string[]]>(
    connection,
    `SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names FROM duckdb_constraints()
     WHERE database_name = 'original' AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')`,
  );
  const pieces: Piece[] = [];
  for (const [schema, table, isView] of listed) {
    const name = names.get(`${schema}.${table}`) ?? table;
    const relation = `original.${quoteName(schema)}.${quoteName(table)}`;
    const from = isView ? await materialise(run, name, relation) : relation;
    if (!from) continue;
    const own = keys.filter((key) => key[0] === schema && key[1] === table);
    const foreignKeys = own.flatMap(([, , columns, parent, references]) =>
      parent ? { columns, table: names.get(`${schema}.${parent}`) ?? parent, references } : [],
    );
    pieces.push({
      ...(await typedPiece(run, name, from)),
      primary_key: own.find((key) => !key[3])?.[2],
      foreign_keys: foreignKeys.length > 0 ? foreignKeys : undefined,
    });
  }
  return pieces;
}

async function materialise(run: Import, name: string, view: string): Promise<string | undefined> {
  const table = run.scratchName();
  try {
    await run.connection.run(`CREATE TEMP TABLE ${table} AS FROM ${view}`);
    return table;
  } catch (error) {
    run.job.signal.throwIfAborted();
    run.report({ code: "unreadable-view", table: name, detail: messageOf(error).split("\n")[0] });
    return undefined;
  }
}

async function typedPiece(run: Import, name: string, from: string): Promise<Piece> {
  const columns = await describeColumns(run.connection, from);
  const names = uniqueNames(columns.map((column) => column.name));
  return {
    name,
    from,
    columns: columns.map((column, index) => ({
      name: names[index] ?? column.name,
      sql: quoteName(column.name),
      isTyped: true,
    })),
  };
}
