import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import { fold } from "../shared/words.ts";
import { migrate, refuseNewerFolder, storeFileIn } from "./migrate.ts";
import { migrations } from "./migrations.ts";

/** Saved state: one SQLite file in the data folder. */
export class Store {
  private readonly db: DatabaseSync;
  private readonly statements = new Map<string, StatementSync>();

  constructor(folder: string, steps = migrations) {
    refuseNewerFolder(folder, steps);
    this.db = new DatabaseSync(storeFileIn(folder));
    try {
      // FULL, so that a commit also outlives a power cut.
      this.db.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
      this.db.function("fold", { deterministic: true }, (text) => fold(String(text)));
      migrate(this.db, folder, steps);
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.prepare(sql).run(...values).changes);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.prepare(sql).all(...values) as Row[];
  }

  iterate<Row>(sql: string, ...values: SQLInputValue[]): IteratorObject<Row> {
    return Iterator.from(this.prepare(sql).iterate(...values) as Iterator<Row>);
  }

  /** For a query that selects a JSON column named `document`. */
  documents<Document>(sql: string, ...values: SQLInputValue[]): Document[] {
    return this.all<{ document: string }>(sql, ...values).map((row) => JSON.parse(row.document) as Document);
  }

  transaction<T>(work: () => T): T {
    if (this.db.isTransaction) return work();
    this.run("BEGIN");
    try {
      const result = work();
      this.run("COMMIT");
      return result;
    } catch (error) {
      // SQLite rolls back by itself on some failures, such as a full disk.
      if (this.db.isTransaction) this.run("ROLLBACK");
      throw error;
    }
  }

  close(): void {
    this.db.close();
  }

  private prepare(sql: string): StatementSync {
    const statement = this.statements.get(sql) ?? this.db.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
