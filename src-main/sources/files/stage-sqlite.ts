import { closeSync, existsSync, openSync, readSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { pathToFileURL } from "node:url";
import type { ReportProgress } from "../../shared/events.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { SourceTable } from "../../shared/source.ts";
import { LineWriter } from "./line-writer.ts";

export interface StagedColumn {
  name: string;
  declared: string;
  /** SQLite's names for the kinds of value that it holds, such as "integer" and "text". */
  holds: string[];
}

/** A table written out as lines of SQL literals. */
interface StagedTable extends Pick<SourceTable, "name" | "primary_key" | "foreign_keys"> {
  file: string;
  longestLine: number;
  columns: StagedColumn[];
}

interface StagedDatabase {
  tables: StagedTable[];
  /** Views and virtual tables that need something which only their own application has. */
  unreadable: { name: string; cause: string }[];
}

const sqliteBusy = 5;
const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

export function stageSqlite(
  { file, folder }: { file: string; folder: string },
  progress: ReportProgress,
): StagedDatabase {
  const database = new DatabaseSync(addressOf(file), { readOnly: true, timeout: 2000 });
  try {
    return stageDatabase(database, folder, progress);
  } catch (error) {
    if ((error as { errcode?: number }).errcode !== sqliteBusy) throw error;
    throw new Problem("file-locked", "Another program has locked it. Try again when that program has saved.");
  } finally {
    database.close();
  }
}

/** Even a reader leaves -wal and -shm files beside a closed WAL database, unless it is opened as immutable. */
function addressOf(file: string): URL {
  const address = pathToFileURL(file);
  const descriptor = openSync(file, "r");
  const formatVersion = Buffer.alloc(1);
  readSync(descriptor, formatVersion, 0, 1, 18);
  closeSync(descriptor);
  if (formatVersion[0] === 2 && !existsSync(`${file}-wal`)) address.search = "immutable=1";
  return address;
}

function stageDatabase(database: DatabaseSync, folder: string, progress: ReportProgress): StagedDatabase {
  // One transaction, so that the tables agree with each other while another program writes.
  database.exec("BEGIN");
  const listed = database
    .prepare(
      String.raw`SELECT l.name, l.type FROM pragma_table_list l JOIN sqlite_schema s ON s.name = l.name AND s.type IN ('table', 'view')
       WHERE l.type <> 'shadow' AND l.name NOT LIKE 'sqlite\_%' ESCAPE '\' ORDER BY s.rowid`,
    )
    .all() as { name: string; type: string }[];
  const staged: StagedDatabase = { tables: [], unreadable: [] };
  for (const [index, { name, type }] of listed.entries()) {
    progress({ message: `Reading ${name}`, fraction: index / listed.length });
    try {
      staged.tables.push(stageTable(database, name, path.join(folder, `table-${index}.csv`)));
    } catch (error) {
      if (type === "table") throw error;
      staged.unreadable.push({ name, cause: messageOf(error) });
    }
  }
  for (const table of staged.tables) table.foreign_keys = foreignKeys(database, table, staged.tables);
  return staged;
}

function stageTable(database: DatabaseSync, name: string, file: string): StagedTable {
  const fields = database.prepare("SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden <> 1").all(name) as {
    name: string;
    type: string;
    pk: number;
  }[];
  const select = (each: (column: string) => string) => {
    const list = fields.map((field) => each(quoted(field.name))).join(", ");
    const statement = database.prepare(`SELECT ${list} FROM ${quoted(name)}`);
    statement.setReturnArrays(true);
    return statement.iterate() as Iterable<unknown> as Iterable<(string | null)[]>;
  };
  const [kinds = []] = select((column) => `group_concat(DISTINCT nullif(typeof(${column}), 'null'))`);
  const writer = new LineWriter(file);
  // quote() would cut a text short at its first zero byte.
  const literal = (column: string) =>
    `iif(typeof(${column}) = 'text', '''' || replace(${column}, '''', '''''') || '''', quote(${column}))`;
  for (const row of select(literal)) writer.write(row.join(","));
  writer.close();
  const key = fields.filter(({ pk }) => pk > 0).toSorted((a, b) => a.pk - b.pk);
  return {
    name,
    file,
    longestLine: writer.longestLine,
    columns: fields.map((field, index) => ({
      name: field.name,
      declared: field.type,
      holds: kinds[index]?.split(",") ?? [],
    })),
    primary_key: key.length > 0 ? key.map((field) => field.name) : undefined,
  };
}

/** SQLite keeps a key as it was typed: in any case, and even if it points at nothing. */
function foreignKeys(database: DatabaseSync, table: StagedTable, tables: StagedTable[]): SourceTable["foreign_keys"] {
  const named = <T extends { name: string }>(items: T[] | undefined, name: string | undefined) =>
    items?.find((item) => item.name.toLowerCase() === name?.toLowerCase());
  const parts = database.prepare("SELECT * FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq").all(table.name) as {
    id: number;
    table: string;
    from: string;
    to: string | null;
  }[];
  const keys = [...Map.groupBy(parts, ({ id }) => id).values()].flatMap((key) => {
    const parent = named(tables, key[0]?.table);
    const columns = key.flatMap(({ from }) => named(table.columns, from)?.name ?? []);
    const references = key.flatMap(({ to }, at) => named(parent?.columns, to ?? parent?.primary_key?.[at])?.name ?? []);
    return parent && references.length === columns.length ? [{ columns, table: parent.name, references }] : [];
  });
  return keys.length > 0 ? keys : undefined;
}
