import { mkdirSync, rmSync } from "node:fs";
import path from "node:path";
import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setImmediate as pause } from "node:timers/promises";
import type { VisibleTable } from "../../sources/source-view.ts";
import type { ValueTerm } from "./value-terms.ts";

export interface IndexedColumn {
  id: number;
  version: string;
  table: string;
  column: string;
  /** `oversized`: it has too many different values to index. */
  state: "started" | "indexed" | "oversized";
}

const schema = `
  PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = FAST;
  CREATE TABLE IF NOT EXISTS columns (
    id INTEGER PRIMARY KEY AUTOINCREMENT, version TEXT, "table" TEXT, "column" TEXT, state TEXT
  );
  CREATE TABLE IF NOT EXISTS terms (
    term TEXT, column_id INTEGER, value TEXT, whole INTEGER, PRIMARY KEY (term, column_id, value)
  ) WITHOUT ROWID`;
const sweptPerTurn = 5000;
const maxLonger = 50;

/** The stored text values of all sources, by their words, in a file that can always be rebuilt. */
export class ValueIndex {
  private readonly db: DatabaseSync;
  private readonly byId = new Map<number, IndexedColumn>();
  private readonly byName = new Map<string, IndexedColumn>();
  private readonly statements: Record<"insert" | "equal" | "longer", StatementSync>;

  constructor(homeFolder: string) {
    this.db = openOrRebuild(path.join(homeFolder, "catalog"));
    for (const column of this.db.prepare("SELECT * FROM columns ORDER BY id").all())
      this.remember(column as unknown as IndexedColumn);
    this.statements = {
      insert: this.db.prepare(
        "INSERT OR IGNORE INTO terms SELECT value ->> 0, ? + (value ->> 1), value ->> 2, value ->> 3 FROM json_each(?)",
      ),
      equal: this.db.prepare("SELECT * FROM terms WHERE term IN (SELECT value FROM json_each(?))"),
      longer: this.db.prepare(`SELECT * FROM terms WHERE term > ?1 || ' ' AND term < ?1 || '!' LIMIT ${maxLonger}`),
    };
  }

  stateOf({ source, name }: VisibleTable, column: string): IndexedColumn["state"] | undefined {
    return this.byName.get(nameOf({ version: source.version, table: name, column }))?.state;
  }

  /** Each batch is a JSON list of `termsSql`'s rows. They are written one at a time, so other work goes on between. */
  async add(table: VisibleTable, names: string[], batches: Generator<string> | "oversized", signal: AbortSignal) {
    const columns = this.db
      .prepare("INSERT INTO columns SELECT NULL, ?, ?, value, 'started' FROM json_each(?) ORDER BY key RETURNING *")
      .all(table.source.version, table.name, JSON.stringify(names)) as unknown as IndexedColumn[];
    const firstId = Math.min(...columns.map(({ id }) => id));
    for (const column of columns) this.remember(column);
    for (const batch of batches === "oversized" ? [] : batches) {
      this.statements.insert.run(firstId, batch);
      await pause(undefined, { signal });
    }
    const state = batches === "oversized" ? batches : "indexed";
    this.db
      .prepare("UPDATE columns SET state = ? WHERE id >= ? AND id < ?")
      .run(state, firstId, firstId + names.length);
    for (const column of columns) column.state = state;
  }

  /** The values filed under these terms, and those that begin with one of the `openings`. */
  find(terms: string[], openings: string[] = []): (ValueTerm & { column: IndexedColumn })[] {
    const rows = [
      ...this.statements.equal.all(JSON.stringify(terms)),
      ...openings.flatMap((term) => this.statements.longer.all(term).map((row) => ({ ...row, term, whole: 0 }))),
    ] as { term: string; column_id: number; value: string; whole: number }[];
    return rows.flatMap(({ term, column_id, value, whole }) => {
      const column = this.byId.get(column_id);
      return column?.state === "indexed" ? [{ term, value, isWhole: whole === 1, column }] : [];
    });
  }

  /** Erases the values of sources that were removed or read again, and of attempts that were cut short. */
  async keepOnly(versions: Set<string>, signal: AbortSignal): Promise<void> {
    const dead = [...this.byId.values()].filter(
      (column) => !versions.has(column.version) || this.byName.get(nameOf(column)) !== column,
    );
    if (dead.length === 0) return;
    const ids = JSON.stringify(dead.map(({ id }) => id));
    const next = this.db.prepare(`SELECT term FROM terms WHERE term > ? ORDER BY term LIMIT 1 OFFSET ${sweptPerTurn}`);
    const erase = this.db.prepare(
      "DELETE FROM terms WHERE term > ? AND term <= ? AND +column_id IN (SELECT value FROM json_each(?))",
    );
    const pastAll = "\u{10FFFF}";
    for (let from = ""; from !== pastAll; await pause(undefined, { signal })) {
      const to = (next.get(from)?.term as string | undefined) ?? pastAll;
      erase.run(from, to, ids);
      from = to;
    }
    this.db.prepare("DELETE FROM columns WHERE id IN (SELECT value FROM json_each(?))").run(ids);
    for (const column of dead) {
      this.byId.delete(column.id);
      if (this.byName.get(nameOf(column)) === column) this.byName.delete(nameOf(column));
    }
  }

  close(): void {
    this.db.close();
  }

  private remember(column: IndexedColumn): void {
    this.byId.set(column.id, column);
    this.byName.set(nameOf(column), column);
  }
}

function nameOf({ version, table, column }: Pick<IndexedColumn, "version" | "table" | "column">): string {
  return `${version}\0${table}\0${column}`;
}

function openOrRebuild(folder: string, isFresh = false): DatabaseSync {
  mkdirSync(folder, { recursive: true });
  const db = new DatabaseSync(path.join(folder, "values.sqlite"));
  try {
    db.exec(schema);
    return db;
  } catch (error) {
    db.close();
    if (isFresh) throw error;
    rmSync(folder, { recursive: true, force: true });
    return openOrRebuild(folder, true);
  }
}
