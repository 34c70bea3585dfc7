import { hash } from "node:crypto";
import { localDay } from "../../shared/calendar.ts";
import { user } from "../../shared/caller.ts";
import type { CellRun, CellSpec } from "../../shared/smartbook.ts";
import type { SmartbookServices } from "../services.ts";
import type { CellGraph } from "./cell-graph.ts";
import type { Basis, CellResult, Results } from "./cell-result.ts";
import { hasRelativePeriod } from "./run-cell.ts";

/** A server or a plugin does not say when its data changes, so it is asked again once its result is this old. */
const outsideResultLifeMs = 5 * 60_000;
const clockWords = /\b(current_(date|timestamp|localtimestamp)|now|today|localtimestamp)\b/i;

/** How each cell stands. */
export function runsOf(services: SmartbookServices, graph: CellGraph, results: Results): Map<CellSpec, CellRun> {
  const judge = new Judge(services, graph, results);
  const runs = new Map<CellSpec, CellRun>();
  for (const cell of graph.order) runs.set(cell, judge.runOf(cell, runs));
  return runs;
}

/** Tells whether a cell's result still follows from its code, the cells that it reads, the data and the date. */
export class Judge {
  private readonly services: SmartbookServices;
  private readonly graph: CellGraph;
  private readonly results: Results;

  constructor(services: SmartbookServices, graph: CellGraph, results: Results) {
    this.services = services;
    this.graph = graph;
    this.results = results;
  }

  digestOf(cell: CellSpec): string {
    const parents = this.graph.parentsOf(cell).map(({ uuid }) => this.results.get(uuid)?.runId);
    const day = hasRelativePeriod(cell.plan) || clockWords.test(cell.code) ? localDay(this.services.now()) : "";
    return hash("sha1", JSON.stringify([cell.kind, cell.code, cell.source, parents, day]));
  }

  runOf(cell: CellSpec, earlier: ReadonlyMap<CellSpec, CellRun>): CellRun {
    const cycle = this.graph.cycleOf(cell);
    if (cycle) return { status: "cycle", through: cycle.map(({ name }) => name) };
    if (cell.unapproved) return { status: "unapproved" };
    const parents = this.graph.parentsOf(cell).map((parent) => ({ parent, run: earlier.get(parent) }));
    for (const { parent, run } of parents) {
      if (run?.status !== "done" && run?.status !== "stale") {
        return { status: "blocked", by: run?.status === "blocked" ? run.by : parent.name };
      }
    }
    const result = this.results.get(cell.uuid);
    if (!result || parents.some(({ run }) => run?.status === "stale")) return { status: "stale" };
    const ranAt = Date.parse(result.failure?.at ?? result.created_at);
    if (readsOutside(cell, result) && this.services.now().getTime() - ranAt > outsideResultLifeMs)
      return { status: "stale" };
    const current = sourceVersions(this.services);
    const holds = (basis: Basis | undefined, ids = Object.keys(basis?.versions ?? {})) =>
      basis?.digest === this.digestOf(cell) && ids.every((id) => basis.versions[id] === current[id]);
    if (!result.failure) return { status: holds(result.basis) ? "done" : "stale" };
    // Any source may mend a failure, even one that the cell has never read.
    const { basis, error } = result.failure;
    return holds(basis, Object.keys({ ...basis.versions, ...current }))
      ? { status: "failed", error }
      : { status: "stale" };
  }
}

export function readsOutside({ kind }: CellSpec, result: CellResult | undefined): boolean {
  return kind === "tool" || result?.source !== undefined;
}

export function sourceVersions({ sources }: SmartbookServices): Record<string, string> {
  return Object.fromEntries(sources.list(user).map(({ id, version }) => [id, version]));
}
