import type { DataframeFiles } from "../../engine/dataframe-files.ts";
import type { Engine } from "../../engine/engine.ts";
import { quoteName } from "../../engine/quote.ts";
import { user } from "../../shared/caller.ts";
import type { Warning } from "../../shared/cell.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { Source } from "../../shared/source.ts";
import { type Sampler, samplerOf } from "../../sources/servers/sample.ts";
import type { Servers } from "../../sources/servers/servers.ts";
import { respell } from "../../sources/servers/tokens.ts";
import type { SourceView, VisibleTable } from "../../sources/source-view.ts";
import type { Sources } from "../../sources/sources.ts";
import type { Finding } from "../checks/inspection.ts";
import type { NamedResult } from "../lineage.ts";
import type { Query, QueryResult } from "../query-runner.ts";
import { distinct } from "../run-repairing.ts";
import { routeOf, type Scan, twoSteps } from "./route.ts";
import { runCheckedOnServer } from "./server-checks.ts";
import { serverFrame } from "./server-frame.ts";
import { renamed, serverSql } from "./server-sql.ts";

interface Effects {
  engine: Engine;
  sources: Sources;
  servers: Servers;
  files: DataframeFiles;
  now: () => Date;
}

type RunLocally = (query: Query) => Promise<QueryResult>;

/** The most that is copied from one table so that it can meet other data. */
const maxCopiedRows = 100_000;
const maxRepairs = 3;
const descriptionLifeMs = 3_600_000;

/** Runs SQL on the server that holds its tables. */
export class ServerRunner {
  private readonly effects: Effects;
  private readonly sample: Sampler;
  private readonly redescribedAt = new Map<string, number>();

  constructor(effects: Effects) {
    this.effects = effects;
    this.sample = samplerOf(effects.servers);
  }

  /** SQL that touches no server goes to `runLocally` as it is. */
  async run(query: Query, job: Job, runLocally: RunLocally): Promise<QueryResult> {
    const { sources } = this.effects;
    const view = sources.viewFor(query.caller);
    const chosen = query.source ? sources.named(query.caller, query.source) : undefined;
    const route = routeOf(query.sql, view, chosen?.origin.kind === "server" ? chosen : undefined, query.findDataframe);
    if (!route) return runLocally(query);
    return route.server
      ? this.runThere(route, route.server, view, query, job)
      : this.runAcross(route, query, job, runLocally);
  }

  private async runThere(
    asked: Scan,
    server: Source,
    view: SourceView,
    query: Query,
    { signal }: Job,
  ): Promise<QueryResult> {
    const { engine, sources, files } = this.effects;
    const whole = sources.named(user, server.name);
    const visible = view.tables.filter(({ source }) => source.id === server.id);
    const scanOf = (sql: string) => (sql === asked.sql ? asked : (routeOf(sql, view, server) as Scan));
    const notes: Finding[] = [];
    const fetch = async (sql: string, until: AbortSignal, maxMs?: number) => {
      const { frame, warnings } = await this.fetch(
        server,
        serverSql(scanOf(sql), whole, visible, query.values),
        until,
        maxMs,
      );
      notes.push(...warnings);
      return frame;
    };
    // Refused SQL is refused as it was written, before any check has changed it.
    serverSql(asked, whole, visible, query.values);
    for (let scan = asked, round = 0; round <= maxRepairs; round++) {
      const check = { query, scan, server, view, files, fetch, sample: this.sample };
      const { frame, findings, repaired } = await engine.use([], signal, (session) =>
        runCheckedOnServer({ ...check, session }, signal),
      );
      notes.unshift(...findings);
      if (repaired === undefined) {
        this.redescribeIfOld(whole);
        const isTyped = findings.some(({ code }) => code === "no-source") && scan.references.length === 0;
        const lineage = { sources: isTyped ? [] : [server.citation], sourceIds: [server.id], inputs: [] };
        return { code: scan.sql, frame, warnings: distinct(notes), source: server.name, ...lineage };
      }
      if (frame.inFile) await files.remove(frame.id);
      scan = scanOf(repaired);
    }
    throw new Problem("query-failed", "The query's filter values could not be matched to the data.");
  }

  /** Copies each server's table whole and joins in DuckDB. A table that is too large for that is refused, never cut. */
  private async runAcross(scan: Scan, query: Query, job: Job, runLocally: RunLocally): Promise<QueryResult> {
    const copies = new Map<string, NamedResult>();
    const notes: Warning[] = [];
    const copyName = ({ source, name }: VisibleTable) => `${source.name}.${name}`.toLowerCase();
    try {
      for (const table of new Set(
        scan.references.flatMap((reference) => (reference.table?.remote ? [reference.table] : [])),
      )) {
        const { source } = table;
        const sql = this.effects.servers.firstRowsSql(table, maxCopiedRows + 1);
        const { frame, warnings } = await this.fetch(source, sql, job.signal);
        copies.set(copyName(table), { frame, sources: [source.citation], sourceIds: [source.id], inputs: [] });
        if (frame.rowCount > maxCopiedRows) {
          const message = `${table.name} on "${source.name}" has over ${maxCopiedRows.toLocaleString("en")} rows, too many to copy here for a join with other data. ${twoSteps}`;
          throw new Problem("table-too-large", message, { sql: query.sql });
        }
        notes.push(...warnings);
      }
      const replacements = renamed(scan, (table) => ({ sql: quoteName(copyName(table)), needsAlias: true }));
      const result = await runLocally({
        ...query,
        sql: respell(scan.sql, scan.tokens, replacements),
        findDataframe: (name) => copies.get(name) ?? query.findDataframe?.(name),
      });
      return {
        ...result,
        warnings: [...result.warnings, ...notes],
        inputs: result.inputs.filter((name) => !copies.has(name)),
      };
    } finally {
      for (const { frame } of copies.values()) if (frame.inFile) await this.effects.files.remove(frame.id);
    }
  }

  private async fetch(server: Source, sql: string, signal: AbortSignal, maxMs?: number) {
    const spool = await this.effects.servers.read(server, sql, signal, maxMs);
    return serverFrame(spool, this.effects, signal).finally(() => spool.discard());
  }

  /** Tables come and go, and profiles age. The server has just answered, so now is a good time to look again. */
  private redescribeIfOld(server: Source): void {
    const now = this.effects.now().getTime();
    if (now - Math.max(Date.parse(server.read_at), this.redescribedAt.get(server.id) ?? 0) < descriptionLifeMs) return;
    this.redescribedAt.set(server.id, now);
    // If it fails, the description that is there goes on serving.
    this.effects.sources.refresh(server, { signal: new AbortController().signal, progress() {} }, true).catch(() => {});
  }
}
