import { randomUUID } from "node:crypto";
import { sourceIdOf } from "../../shared/caller.ts";
import { reportOf } from "../../shared/problem.ts";
import type { CellRun, CellSpec } from "../../shared/smartbook.ts";
import type { CellGraph } from "./cell-graph.ts";
import type { CellResult, Results } from "./cell-result.ts";
import { runCell, type Upstream } from "./run-cell.ts";
import type { RunContext } from "./run-context.ts";
import { Judge, sourceVersions } from "./staleness.ts";

export interface Evaluation extends RunContext {
  /** The cells to run even though nothing that they read has changed. */
  force?: (cell: CellSpec) => boolean;
  onStart?: (cell: CellSpec) => void;
  onResult?: (result: CellResult) => void;
}

const maxRunningCells = 4;

/** Runs the cells that are out of date, each after those that it reads, and returns every cell's result. */
export async function evaluate(context: Evaluation, graph: CellGraph, previous: Results): Promise<Results> {
  const { services, job } = context;
  const unreadable = await freshenSources(context, graph, previous);
  const results = new Map(previous);
  const runs = new Map<CellSpec, CellRun>();
  const judge = new Judge(services, graph, results);
  const finished = new Map<CellSpec, Promise<void>>();
  const running = new Set<Promise<unknown>>();

  async function settle(cell: CellSpec): Promise<void> {
    await Promise.all(graph.parentsOf(cell).flatMap((parent) => finished.get(parent) ?? []));
    const { status } = judge.runOf(cell, runs);
    const last = results.get(cell.uuid);
    const isWanted = context.force?.(cell) || last?.sourceIds.some((mark) => unreadable.has(sourceIdOf(mark)));
    if (status === "stale" || ((status === "done" || status === "failed") && isWanted)) {
      while (running.size >= maxRunningCells) await Promise.race(running);
      job.signal.throwIfAborted();
      const work = run(cell, last);
      const slot = work.catch(() => {}).finally(() => running.delete(slot));
      running.add(slot);
      await work;
    }
    // A source that changed during the run leaves the cell stale, but those that read it must still follow it.
    const after = judge.runOf(cell, runs);
    const failure = results.get(cell.uuid)?.failure;
    runs.set(
      cell,
      after.status !== "stale" ? after : failure ? { status: "failed", error: failure.error } : { status: "done" },
    );
  }

  async function run(cell: CellSpec, last: CellResult | undefined): Promise<void> {
    const { uuid, kind, name, code } = cell;
    const own = { uuid, kind, name, code, created_at: services.now().toISOString() };
    const basis = { digest: judge.digestOf(cell), versions: sourceVersions(services) };
    context.onStart?.(cell);
    job.progress({ message: `Running ${name}` });
    let result: CellResult;
    try {
      const output = await runCell(context, cell, upstreamOf(graph, cell, results));
      own.created_at = services.now().toISOString();
      const versions = Object.fromEntries(output.sourceIds.map(sourceIdOf).map((id) => [id, basis.versions[id] ?? ""]));
      result = { ...output, ...own, runId: randomUUID(), basis: { ...basis, versions } };
    } catch (error) {
      job.signal.throwIfAborted();
      const blank = { ...own, warnings: [], sources: [], sourceIds: [], inputs: [] };
      result = { ...(last ?? blank), failure: { at: own.created_at, basis, error: reportOf(error) } };
    }
    results.set(uuid, result);
    context.onResult?.(result);
  }

  for (const cell of graph.order) finished.set(cell, settle(cell));
  // Every cell has stopped before this returns, even when it was cancelled.
  const outcomes = await Promise.allSettled(finished.values());
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  return results;
}

export function upstreamOf(graph: CellGraph, cell: CellSpec, results: Results): Upstream {
  const resultsOf = (cells: readonly CellSpec[]) => cells.flatMap(({ uuid }) => results.get(uuid) ?? []);
  const ancestors = cell.kind === "python" ? graph.ancestorsOf([cell]) : new Set();
  return {
    parents: resultsOf(graph.parentsOf(cell)),
    ancestors: resultsOf(graph.cells.filter((other) => ancestors.has(other))),
  };
}

/** Reads again the files that have changed. Returns the sources that cannot be read, whose cells must run to say so. */
async function freshenSources({ services, caller, job }: RunContext, graph: CellGraph, previous: Results) {
  const names = new Set(graph.cells.flatMap(({ reads }) => reads.map((name) => name.split(".").at(-1)?.toLowerCase())));
  const ids = new Set([...previous.values()].flatMap(({ sourceIds }) => sourceIds.map(sourceIdOf)));
  const unreadable = new Set<string>();
  for (const source of services.sources.list(caller)) {
    if (!ids.has(source.id) && !source.tables.some(({ name }) => names.has(name.toLowerCase()))) continue;
    await services.sources.freshen([source], job).catch(() => unreadable.add(source.id));
  }
  job.signal.throwIfAborted();
  return unreadable;
}
