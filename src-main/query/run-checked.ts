import type { Catalog } from "../catalog/catalog.ts";
import { capture } from "../engine/capture.ts";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import { interruptible } from "../engine/duckdb.ts";
import { type Token, tokenize } from "../engine/syntax-tree.ts";
import { checkResult } from "./checks/check-result.ts";
import { type KnownFacts, knownFacts } from "./checks/known-facts.ts";
import type { Check, Finding, Inspection, Subject } from "./checks/inspection.ts";
import { captureLookingAhead } from "./checks/look-ahead.ts";
import { finding } from "./checks/messages.ts";
import { Prober } from "./checks/prober.ts";
import { inheritedWarnings, missingSource } from "./checks/provenance.ts";
import type { PreparedQuery, Query } from "./query-runner.ts";
import type { Reuse } from "./reuse/reuse.ts";
import { readScopes } from "./sql/read-scopes.ts";

export type CheckEffects = { files: DataframeFiles } & ({ catalog: Catalog; reuse: Reuse } | Elsewhere);

/** What stands in for DuckDB when the statement runs on a server. */
interface Elsewhere {
  capture: (sql: string) => Promise<Dataframe>;
  proberFor: (signal: AbortSignal) => Prober;
  known: KnownFacts;
  skipped: Check[];
}

/** Checks may take this long, or twice as long as the query did. */
const minCheckingMs = 5000;

/** Runs a statement and checks its result. The checks come second, because a result with rows already settles many of them. */
export async function runChecked(query: Query, prepared: PreparedQuery, signal: AbortSignal, effects: CheckEffects) {
  const { session, statement, reads } = prepared;
  const { files } = effects;
  const locale = query.language ?? "en";
  if (query.isRewritten)
    return { frame: await capture(session, files, { ...query, tree: statement.tree }), findings: [] };
  const overtime = new AbortController();
  const subject =
    reads.tables.length + reads.dataframes.size > 0 ? subjectOf(query, prepared, overtime.signal) : undefined;
  const elsewhere = "catalog" in effects ? undefined : effects;
  if (subject && elsewhere) subject.prober = elsewhere.proberFor(overtime.signal);
  const run = (sql: string) =>
    "catalog" in effects
      ? effects.reuse.capture(session, reads, { sql, values: query.values, tree: statement.tree })
      : effects.capture(sql);
  const startedAt = performance.now();
  const ranking = subject && (await captureLookingAhead(subject, run, session, files));
  const frame = ranking?.frame ?? (await run(query.sql));
  const findings: Finding[] = [
    ...missingSource(statement.tree, reads, frame, locale),
    ...inheritedWarnings(reads.dataframes, locale),
  ];
  if (!subject) return { frame, findings };

  const inspection: Inspection = {
    ...subject,
    frame,
    known: "catalog" in effects ? knownFacts(effects.catalog, reads.view, signal) : effects.known,
    resultSql: () => files.select(session, frame),
  };
  const timer = setTimeout(() => overtime.abort(), Math.max(minCheckingMs, 2 * (performance.now() - startedAt)));
  try {
    await interruptible(session.connection, overtime.signal, () =>
      checkResult(inspection, findings, elsewhere?.skipped),
    );
  } catch (error) {
    // A result is never lost to its checks, but it is not passed off as checked either.
    if (!overtime.signal.aborted && !signal.aborted) console.error(error);
    findings.push(finding("note", locale, "checks-incomplete"));
  } finally {
    clearTimeout(timer);
  }
  return { frame, findings: findings.concat(ranking?.ties ?? []) };
}

export function subjectOf(
  query: Query,
  { session, statement, reads }: PreparedQuery,
  signal: AbortSignal,
): Subject | undefined {
  const { tree } = statement;
  let tokens: Promise<Token[]> | undefined;
  return (
    tree && {
      sql: query.sql,
      tree,
      reads,
      scopes: readScopes(tree, reads),
      prober: new Prober(session.connection, reads.view, query.values, signal),
      locale: query.language ?? "en",
      isSchemaOnly: query.caller.privacy?.schemaOnly ?? false,
      tokens: () => (tokens ??= tokenize(session.connection, query.sql)),
    }
  );
}
