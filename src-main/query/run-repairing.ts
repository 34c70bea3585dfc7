import type { Catalog } from "../catalog/catalog.ts";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import type { Engine } from "../engine/engine.ts";
import type { Warning } from "../shared/cell.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import type { Sources } from "../sources/sources.ts";
import type { Finding } from "./checks/inspection.ts";
import type { Reads } from "./lineage.ts";
import type { PreparedQuery, Query, QueryRunner } from "./query-runner.ts";
import { readingNotes } from "./reading-notes.ts";
import { precisionRepairs } from "./repairs/precision.ts";
import type { Reuse } from "./reuse/reuse.ts";
import { runChecked, subjectOf } from "./run-checked.ts";
import { edited } from "./sql/edits.ts";

export interface RunEffects {
  engine: Engine;
  sources: Sources;
  catalog: Catalog;
  files: DataframeFiles;
  reuse: Reuse;
  runner: Pick<QueryRunner, "prepared">;
}

export interface CheckedResult {
  /** The SQL that really ran. */
  code: string;
  frame: Dataframe;
  warnings: Warning[];
  reads: Reads;
}

const maxRounds = 8;
const repairable = new Set(["syntax-error", "unknown-table", "unknown-column", "query-failed"]);

/** Runs a query, mending the faults that have one certain fix. Each repaired text passes every guard again. */
export async function runRepairing(asked: Query, job: Job, effects: RunEffects): Promise<CheckedResult> {
  const notes: Finding[] = [];
  let query = asked;
  let firstFailure: Problem | undefined;
  for (let round = 1; ; round++) {
    const current = query;
    let repairs: Finding[];
    try {
      const { frame, findings, reads, statement } = await effects.runner.prepared(current, job, async (prepared) => ({
        ...(await attempt(current, prepared, job, effects)),
        reads: prepared.reads,
        statement: prepared.statement,
      }));
      repairs = findings.filter(({ edits }) => edits);
      if (frame && repairs.length === 0) {
        const assumed = readingNotes(statement, reads, effects.sources.downloads, query.language);
        return { code: current.sql, frame, reads, warnings: distinct([...findings, ...notes, ...assumed]) };
      }
      if (frame?.inFile) await effects.files.remove(frame.id);
      if (round > maxRounds)
        throw new Problem("query-failed", "The query's filter values could not be matched to the data.");
    } catch (error) {
      if (!(error instanceof Problem) || !repairable.has(error.code)) throw error;
      firstFailure ??= error;
      repairs = round > maxRounds ? [] : await repairsFor(current, error, job, effects);
      // A later error is nearer the real fault, unless it is about syntax that the caller may never have written.
      if (repairs.length === 0) throw error.code === "syntax-error" ? firstFailure : error;
    }
    const edits = repairs.flatMap((repair) => repair.edits ?? []);
    query = { ...current, sql: edited(current.sql, edits) };
    notes.push(...repairs);
  }
}

/** A loss of precision raises no error and shows in the syntax, so it is repaired before anything runs. */
async function attempt(
  query: Query,
  prepared: PreparedQuery,
  { signal }: Job,
  effects: RunEffects,
): Promise<{ frame?: Dataframe; findings: Finding[] }> {
  const subject =
    /\b(real|float)\b/i.test(query.sql) &&
    prepared.statement.references.length > 0 &&
    subjectOf(query, prepared, signal);
  const findings = subject ? precisionRepairs(subject) : [];
  return findings.length > 0 ? { findings } : runChecked(query, prepared, signal, effects);
}

async function repairsFor(query: Query, error: Problem, job: Job, effects: RunEffects): Promise<Finding[]> {
  const { failureRepairs, unparsedRepairs } = await import("./repairs/repair-failure.ts");
  if (error.code === "syntax-error") {
    const view = effects.sources.viewFor(query.caller);
    return effects.engine.use(view.attachments, job.signal, ({ connection }) =>
      unparsedRepairs(connection, query.sql, view, query.language ?? "en"),
    );
  }
  return effects.runner.prepared(query, job, async (prepared) => {
    const subject = subjectOf(query, prepared, job.signal);
    if (!subject) return [];
    const { derivedColumnRepairs } = await import("./repairs/derived-columns.ts");
    const derived = await derivedColumnRepairs(subject, error.message, effects.catalog, job.signal);
    return derived.length > 0 ? derived : failureRepairs(subject, error);
  });
}

/** Each message once, warnings before notes. */
export function distinct(findings: Finding[]): Warning[] {
  const unique = new Map(
    findings.map(({ code, severity, message }) => [severity + message, { code, severity, message }]),
  );
  return [...unique.values()].toSorted((a, b) => b.severity.localeCompare(a.severity));
}
