import type { Catalog } from "../catalog/catalog.ts";
import type { DataframeFiles, PageRequest } from "../engine/dataframe-files.ts";
import { type Dataframe, fitRows, type Page } from "../engine/dataframe.ts";
import type { BoundValues } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import type { Session } from "../engine/query-database.ts";
import { type ReadStatement, readStatement } from "../engine/read-statement.ts";
import type { Caller } from "../shared/caller.ts";
import type { Warning } from "../shared/cell.ts";
import type { Job } from "../shared/events.ts";
import type { Language } from "../shared/language.ts";
import type { Sources } from "../sources/sources.ts";
import { type FindDataframe, type Lineage, lineageOf, type Reads, resolveReads } from "./lineage.ts";
import { refuseOpenPivot, runPrivately } from "./private-query.ts";
import type { Reuse } from "./reuse/reuse.ts";
import { runRepairing } from "./run-repairing.ts";
import type { ServerRunner } from "./server/server-runner.ts";

export interface Query {
  sql: string;
  values?: BoundValues;
  caller: Caller;
  /** The server to run it on. Without this, SQL that names only one server's tables runs there too. */
  source?: string;
  /** The earlier results that the SQL may read by name. */
  findDataframe?: FindDataframe;
  /** Cifra's own rewriting of a query that has been checked, such as a dashboard's under a filter. It is not checked again. */
  isRewritten?: boolean;
  /** Of the warnings and notes. The default is English. */
  language?: Language;
}

export interface QueryResult extends Lineage {
  /** The SQL that really ran, after any repair. */
  code?: string;
  frame: Dataframe;
  warnings: Warning[];
  /** The server that it ran on, if any. */
  source?: string;
}

/** A checked statement, on a connection that sees current sources and the dataframes that it names. */
export interface PreparedQuery {
  session: Session;
  statement: ReadStatement;
  reads: Reads;
}

/** The one way in which SQL from a person, an agent or a model reaches DuckDB. */
export class QueryRunner {
  private readonly engine: Engine;
  private readonly sources: Sources;
  private readonly files: DataframeFiles;
  private readonly catalog: Catalog;
  private readonly servers: ServerRunner;
  private readonly reuse: Reuse;

  constructor(
    engine: Engine,
    sources: Sources,
    files: DataframeFiles,
    catalog: Catalog,
    servers: ServerRunner,
    reuse: Reuse,
  ) {
    this.reuse = reuse;
    this.servers = servers;
    this.engine = engine;
    this.sources = sources;
    this.files = files;
    this.catalog = catalog;
  }

  run(query: Query, job: Job): Promise<QueryResult> {
    const bind = async ({ session }: PreparedQuery) => void (await session.connection.prepare(query.sql));
    const attempt = { run: () => this.route(query, job), dryRun: () => this.prepared(query, job, bind) };
    return runPrivately(query.caller, attempt, job.signal);
  }

  private route(query: Query, job: Job): Promise<QueryResult> {
    return this.servers.run(query, job, async (local) => {
      const { engine, sources, files, catalog, reuse } = this;
      const effects = { engine, sources, files, catalog, reuse, runner: this };
      const { reads, code, ...result } = await runRepairing(local, job, effects);
      // SQL over copies of a server's tables has names that mean nothing afterwards.
      return { ...result, ...lineageOf(reads), code: local.sql === query.sql ? code : query.sql };
    });
  }

  async prepared<T>(query: Query, job: Job, work: (prepared: PreparedQuery) => Promise<T>): Promise<T> {
    const attempt = (mayRefresh: boolean) => {
      const view = this.sources.viewFor(query.caller);
      return this.engine.use(view.attachments, job.signal, async (session) => {
        const statement = await readStatement(session.connection, query.sql);
        // A PIVOT without an IN list leaves a temporary type behind.
        if (!statement.tree) session.discard();
        if (!statement.tree) refuseOpenPivot(query.caller);
        const reads = resolveReads(statement, view, query.findDataframe);
        if (
          mayRefresh &&
          (await this.sources.freshen(
            reads.tables.map(({ source }) => source),
            job,
          ))
        )
          return undefined;
        for (const [name, { frame }] of reads.dataframes) await this.files.expose(session, name, frame);
        return { value: await work({ session, statement, reads }) };
      });
    };
    // The second attempt does not look again, or a file that is always being written would never be queried.
    return ((await attempt(true)) ?? (await attempt(false)))?.value as T;
  }

  async page(frame: Dataframe, request: PageRequest, signal: AbortSignal): Promise<Page> {
    const isInHead =
      !frame.headIsClipped && Math.min(frame.rowCount, request.offset + request.rows) <= frame.head.length;
    if (isInHead || request.offset >= frame.rowCount) return fitRows(frame.head.slice(request.offset), request);
    return this.engine.use([], signal, (session) => this.files.page(session, frame, request));
  }
}
