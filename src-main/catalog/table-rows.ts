import type { Connection } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import type { Session } from "../engine/query-database.ts";
import { Problem } from "../shared/problem.ts";
import { qualifiedName, type SourceView, type VisibleTable } from "../sources/source-view.ts";

/** What to write after FROM to read a table. */
export interface Rows {
  /** Missing for a large table on a server, which is never read whole. */
  whole?: string;
  /** A bounded number of rows: the same as `whole` for all but large tables. */
  sample: string;
}

export interface Reading {
  connection: Connection;
  rowsOf: (table: VisibleTable) => Promise<Rows>;
}

/** Copies a bounded part of a server's table into the session. */
export type SampleServer = (
  session: Session,
  table: VisibleTable,
  signal: AbortSignal,
) => Promise<{ relation: string; isWhole: boolean }>;

/** How long a question waits for what the catalog wants from a server. */
export const serverPatienceMs = 3000;
const maxWholeRows = 1_000_000;
const sampleRows = 200_000;
const serverRestMs = 30_000;

/** The one way in which the catalog reads data. */
export class TableRows {
  private readonly engine: Engine;
  private readonly sampleServer: SampleServer | undefined;
  private readonly failures = new Map<string, { problem: unknown; at: number }>();

  constructor(engine: Engine, sampleServer?: SampleServer) {
    this.engine = engine;
    this.sampleServer = sampleServer;
  }

  read<T>(view: SourceView, signal: AbortSignal, work: (reading: Reading) => Promise<T>): Promise<T> {
    return this.engine.use(view.attachments, signal, (session) =>
      work({
        connection: session.connection,
        rowsOf: async (table) => (table.remote ? this.serverRows(session, table, signal) : localRows(table)),
      }),
    );
  }

  private async serverRows(session: Session, table: VisibleTable, signal: AbortSignal): Promise<Rows> {
    if (!this.sampleServer) throw new Problem("no-profile", `${table.sqlName} is on a server, and has no profile.`);
    // A server that is down would otherwise be waited for once for each of its tables.
    const failure = this.failures.get(table.source.version);
    if (failure && performance.now() - failure.at < serverRestMs) throw failure.problem;
    try {
      const { relation, isWhole } = await this.sampleServer(session, table, signal);
      return { sample: relation, whole: isWhole ? relation : undefined };
    } catch (problem) {
      const isDown = problem instanceof Problem && problem.code === "server-unreachable";
      if (isDown) this.failures.set(table.source.version, { problem, at: performance.now() });
      throw problem;
    }
  }
}

function localRows(table: VisibleTable): Rows {
  const whole = qualifiedName(table);
  if (table.row_count <= maxWholeRows) return { whole, sample: whole };
  // System sampling skips whole blocks, so its cost does not grow with the table.
  const percent = ((100 * sampleRows) / table.row_count).toFixed(8);
  return { whole, sample: `(FROM ${whole} USING SAMPLE ${percent}% (system, 1))` };
}

/** The result, or undefined if the data cannot be read now: one table's trouble must not stop a search. */
export async function unlessUnreadable<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Problem && !signal.aborted) return undefined;
    throw error;
  }
}
