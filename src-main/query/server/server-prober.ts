import { LRUCache } from "lru-cache";
import type { BoundValues } from "../../engine/duckdb.ts";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import type { Value } from "../../shared/cell.ts";
import { postgresql } from "../../sources/servers/connectors/postgresql.ts";
import { tableReferences } from "../../sources/servers/table-references.ts";
import { tokenize } from "../../sources/servers/tokens.ts";
import type { SourceView } from "../../sources/source-view.ts";
import { Prober } from "../checks/prober.ts";
import type { Node } from "../sql/nodes.ts";
import type { Scope, Stored } from "../sql/scope.ts";

export interface ServerAccess {
  /** Whether a table, by its lower-case name, is too large to be copied whole. */
  isLarge(name: string): boolean;
  /** Copies a table, or its first rows, into the session under its own name, and says whether that was all of it. */
  copy(name: string, signal: AbortSignal): Promise<boolean>;
  /** Whether a short query on the server, spelled as for DuckDB, finds a row. */
  finds(sql: string, signal: AbortSignal): Promise<boolean | undefined>;
}

/** A server's data changes without notice. */
const factLifeMs = 30_000;
const facts = new WeakMap<SourceView, LRUCache<string, { rows: Value[][] | undefined; wasUnsure: boolean }>>();

/**
 * Answers the checks' questions from copies of a server's tables, made only when a question needs them. A large
 * table's first rows can show that something is there, but never that it is not.
 */
export class ServerProber extends Prober {
  /** How many questions got no certain answer. */
  doubts = 0;
  /** Whether a value's absence could not be established. */
  missedValues = false;
  private readonly copies = new Map<string, Promise<boolean>>();
  private readonly access: ServerAccess;
  private readonly stopSignal: AbortSignal;
  private readonly known: NonNullable<ReturnType<typeof facts.get>>;

  constructor(
    session: Session,
    view: SourceView,
    values: BoundValues | undefined,
    signal: AbortSignal,
    access: ServerAccess,
  ) {
    super(session.connection, view, values, signal);
    this.access = access;
    this.stopSignal = signal;
    this.known = facts.get(view) ?? new LRUCache({ max: 500, ttl: factLifeMs });
    facts.set(view, this.known);
  }

  override async rows(sql: string): Promise<Value[][] | undefined> {
    let isWhole = true;
    for (const name of tablesIn(sql)) {
      const copy = this.copies.get(name) ?? this.access.copy(name, this.stopSignal);
      this.copies.set(name, copy);
      if (await copy) continue;
      // The table has outgrown its estimate, and so checks that need all of it are running.
      if (!this.access.isLarge(name)) return void this.doubts++;
      isWhole = false;
    }
    const rows = await super.rows(sql);
    if (!rows || (!isWhole && rows.length === 0)) this.doubts++;
    return rows;
  }

  override reads(scope: Scope, condition: string, clauses?: Node): Promise<boolean | undefined> {
    return this.ifCertain(() => super.reads(scope, condition, clauses));
  }

  override fact(_: Stored[], sql: string): Promise<Value[][] | undefined> {
    return this.recall(sql, () => this.ifCertain(() => this.rows(sql)));
  }

  override async holds(stored: Stored, condition: string): Promise<boolean | undefined> {
    const name = stored.table?.name ?? "";
    const doubts = this.doubts;
    const inCopy = await super.holds(stored, condition);
    if (inCopy !== undefined) return inCopy;
    const sql = `SELECT 1 FROM ${quoteName(name)} WHERE ${condition} LIMIT 1`;
    const rows = await this.recall(sql, async () => {
      const isFound = await this.access.finds(sql, this.stopSignal);
      return isFound === undefined ? undefined : isFound ? [[1]] : [];
    });
    if (rows) this.doubts = doubts;
    else this.missedValues = true;
    return rows && rows.length > 0;
  }

  /** Where the filter leaves nothing of the copies, or only the server can run it, a join is judged without it. */
  override async over(scope: Scope, columns: string, clauses: Node = {}): Promise<string> {
    const filtered = await super.over(scope, columns, clauses);
    if (!columns.includes(" AS k0") || !clauses.where_clause) return filtered;
    return (await this.rows(`FROM (${filtered}) LIMIT 1`))?.length
      ? filtered
      : super.over(scope, columns, { ...clauses, where_clause: undefined });
  }

  private async ifCertain<T>(ask: () => Promise<T>): Promise<T | undefined> {
    const doubts = this.doubts;
    const answer = await ask();
    return this.doubts === doubts ? answer : undefined;
  }

  private async recall(key: string, ask: () => Promise<Value[][] | undefined>): Promise<Value[][] | undefined> {
    const kept = this.known.get(key);
    if (kept?.wasUnsure) this.doubts++;
    if (kept) return kept.rows;
    const doubts = this.doubts;
    const rows = await ask();
    this.known.set(key, { rows, wasUnsure: this.doubts > doubts });
    return rows;
  }
}

function tablesIn(sql: string): string[] {
  return tableReferences(tokenize(sql, postgresql.syntax)).map(({ path }) => path.at(-1)?.toLowerCase() ?? "");
}
