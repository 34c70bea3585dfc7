import { randomUUID } from "node:crypto";
import { type Caller, canSee, isLimited } from "../shared/caller.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import type { CellRun, CellSpec, Smartbook, SmartbookDocument } from "../shared/smartbook.ts";
import type { InputValue } from "../shared/smartbooks/settings.ts";
import { Library, unknownSmartbook } from "./library.ts";
import { CellGraph } from "./notebook/cell-graph.ts";
import type { CellResult, Results } from "./notebook/cell-result.ts";
import { evaluate } from "./notebook/evaluate.ts";
import { presentSmartbookCell } from "./notebook/present.ts";
import { SavedResults } from "./notebook/saved-results.ts";
import { runsOf } from "./notebook/staleness.ts";
import type { SmartbookServices } from "./services.ts";

/** A Smartbook and the results of its cells at one moment. */
export interface Snapshot {
  document: SmartbookDocument;
  graph: CellGraph;
  results: Results;
  runs: Map<CellSpec, CellRun>;
}

export type Inputs = Record<string, InputValue>;

/** A Smartbook holds its own copies of a thread's cells, so running it never changes a result that an answer cites. */
export class Smartbooks {
  readonly library: Library;
  readonly results: SavedResults;
  private readonly services: SmartbookServices;
  private readonly changes = new KeyedQueue();
  private readonly runs = new KeyedQueue();
  private readonly graphs = new WeakMap<SmartbookDocument, CellGraph>();
  /** For each Smartbook that is running, when each of its running cells started. */
  private readonly active = new Map<string, Map<string, string>>();

  constructor(services: SmartbookServices) {
    this.services = services;
    this.library = new Library(services);
    this.results = new SavedResults(services.cells);
  }

  /** A Smartbook that drew on a source the caller cannot see is, to that caller, not there. */
  snapshot(caller: Caller, uuid: string): Snapshot {
    const results = this.results.of(uuid);
    // A saved failure is of the user's own run, and its error may quote any source.
    const isShown = ({ sourceIds, failure }: CellResult) =>
      canSee(caller, sourceIds) && !(failure && isLimited(caller));
    if (![...results.values()].every(isShown)) throw unknownSmartbook(uuid);
    return this.snapshotOf(this.library.document(uuid), results);
  }

  snapshotOf(document: SmartbookDocument, results: Results): Snapshot {
    const graph = this.graphs.get(document) ?? new CellGraph(document.cells);
    this.graphs.set(document, graph);
    return { document, graph, results: new Map(results), runs: runsOf(this.services, graph, results) };
  }

  /** The Smartbook as its notebook shows it. A cell that is out of date keeps its last result, and says so. */
  get(caller: Caller, uuid: string, maxRows?: number): Smartbook {
    const { graph, results, runs } = this.snapshot(caller, uuid);
    const started = this.active.get(uuid);
    const cells = graph.cells.map((cell) => {
      const run: CellRun = runs.get(cell) ?? { status: "stale" };
      const started_at = started?.get(cell.uuid);
      const waiting: CellRun = started && run.status === "stale" ? { status: "queued" } : run;
      const shown: CellRun = started_at ? { status: "running", started_at } : waiting;
      return presentSmartbookCell(graph, cell, results.get(cell.uuid), shown, maxRows);
    });
    const { title, updated_at } = this.library.record(uuid);
    return { uuid, title, updated_at, cells };
  }

  /** Changes to one Smartbook are made one at a time. None waits for a cell that is running. */
  change<T>(uuid: string, work: (document: SmartbookDocument) => T | Promise<T>): Promise<T> {
    return this.changes.run(uuid, async () => {
      const outcome = await work(this.library.document(uuid));
      this.results.keepOnly(uuid, this.library.document(uuid).cells);
      return outcome;
    });
  }

  /** Runs what is out of date, and what `force` names, keeping each result as it comes. */
  refresh(caller: Caller, uuid: string, job: Job, force?: (cell: CellSpec) => boolean): Promise<Snapshot> {
    const work = this.runs.run(uuid, async () => {
      const { document, graph, results } = this.snapshot(caller, uuid);
      const started = new Map<string, string>();
      const announce = () => this.services.events.emit({ topic: "smartbook", uuid });
      const onStart = (cell: CellSpec) => {
        this.active.set(uuid, started.set(cell.uuid, this.services.now().toISOString()));
        announce();
      };
      const onResult = (result: CellResult) => {
        started.delete(result.uuid);
        this.keep(uuid, result);
        announce();
      };
      try {
        const context = { services: this.services, caller, job, containerUuid: uuid, force, onStart, onResult };
        return this.snapshotOf(document, await evaluate(context, graph, results));
      } finally {
        if (this.active.delete(uuid)) announce();
      }
    });
    return unlessAborted(work, job.signal);
  }

  /** Runs every cell as this caller and with these inputs, and leaves the Smartbook as it was. */
  async runAside(caller: Caller, uuid: string, inputs: Inputs, job: Job): Promise<Snapshot> {
    const { document, graph } = this.snapshot(caller, uuid);
    const known = graph.cells.filter(({ kind }) => kind === "input").map(({ name }) => name);
    const unknown = Object.keys(inputs).find((name) => !known.includes(name));
    if (unknown !== undefined) {
      throw new Problem(
        "unknown-input",
        `This Smartbook has no input "${unknown}". Its inputs are: ${known.join(", ") || "none"}.`,
      );
    }
    const context = { services: this.services, caller, job, containerUuid: uuid, inputs };
    return this.snapshotOf(document, await evaluate(context, graph, new Map()));
  }

  /** Runs every cell on today's data. Only a run that the user's own would equal becomes the Smartbook's. */
  async run(caller: Caller, uuid: string, inputs: Inputs, job: Job): Promise<Smartbook> {
    const lacksScope = this.snapshot(caller, uuid).graph.cells.some(
      ({ kind }) =>
        (kind === "python" && !caller.scopes.includes("python")) ||
        (kind === "tool" && !caller.scopes.includes("plugins")),
    );
    const isAside = Object.keys(inputs).length > 0 || isLimited(caller) || lacksScope;
    const { graph, results, runs } = await (isAside
      ? this.runAside(caller, uuid, inputs, job)
      : this.refresh(caller, uuid, job, () => true));
    const cells = graph.cells.map((cell) => {
      const run = runs.get(cell) ?? { status: "stale" };
      // An earlier result must not pass for today's.
      let result = run.status === "done" || run.status === "stale" ? results.get(cell.uuid) : undefined;
      if (result && isAside) this.services.cells.keepLoose((result = { ...result, uuid: randomUUID() }));
      return presentSmartbookCell(graph, cell, result, run);
    });
    const { title, updated_at } = this.library.record(uuid);
    return { uuid, title, updated_at, cells };
  }

  /** The cell may have been renamed or deleted while it ran. */
  keep(uuid: string, result: CellResult): void {
    const isOpen = this.library.find(uuid)?.trashed_at === null;
    const cell = isOpen ? this.library.document(uuid).cells.find((each) => each.uuid === result.uuid) : undefined;
    if (cell) this.results.put(uuid, cell.name === result.name ? result : { ...result, name: cell.name });
    else this.services.cells.release(result.frame);
  }
}
