import { LRUCache } from "lru-cache";
import { randomBytes, randomUUID } from "node:crypto";
import { type Caller, canSee, sourceIdOf, user } from "../../shared/caller.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import { KeyedQueue, remember } from "../../shared/promises.ts";
import type { CellRun, CellSpec } from "../../shared/smartbook.ts";
import type { CellResult, Results } from "../notebook/cell-result.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import { evaluate } from "../notebook/evaluate.ts";
import { faultOf } from "../notebook/present.ts";
import { sourceVersions } from "../notebook/staleness.ts";
import type { SmartbookServices } from "../services.ts";
import type { Inputs, Smartbooks, Snapshot } from "../smartbooks.ts";
import { frozenName } from "../sql/freeze.ts";
import { Board } from "./board.ts";
import { type DataModel, dataModelOf } from "./data-model.ts";
import { tilesOf } from "./layout.ts";
import { type Publication, Publications } from "./publications.ts";

export interface PublishOptions {
  inputs: Inputs;
  frozen: boolean;
  drill: boolean;
}

/** Draft and published dashboards, each open over its current data. */
export class Dashboards {
  readonly publications: Publications;
  private readonly services: SmartbookServices;
  private readonly smartbooks: Smartbooks;
  private readonly callerWithId: (id: string) => Caller | undefined;
  private readonly refreshes = new KeyedQueue();
  private readonly boards = new LRUCache<string, Promise<Board>>({
    max: 6,
    dispose: (board) =>
      void board.then(
        (opened) => opened.close(),
        () => {},
      ),
  });
  /** The last run of a live version, while it is one that failed. */
  private readonly failedRuns = new LRUCache<string, Results>({ max: 20 });

  constructor(services: SmartbookServices, smartbooks: Smartbooks, callerWithId: Dashboards["callerWithId"]) {
    this.services = services;
    this.smartbooks = smartbooks;
    this.callerWithId = callerWithId;
    this.publications = new Publications(services, smartbooks.results);
  }

  /** The Smartbook as it stands, on current data. */
  async draft(uuid: string, job: Job): Promise<Board> {
    const snapshot = await this.smartbooks.refresh(user, uuid, job);
    const key = JSON.stringify([
      uuid,
      snapshot.document,
      signatureOf(snapshot),
      sourceVersions(this.services),
      [...snapshot.runs.values()],
    ]);
    return remember(this.boards, key, () => this.open(user, uuid, snapshot));
  }

  /** A new version at the publisher's address for this Smartbook, which stays the same until it is revoked. */
  async publish(caller: Caller, uuid: string, options: PublishOptions, job: Job): Promise<Publication> {
    const { store, now } = this.services;
    const snapshot = await this.smartbooks.runAside(caller, uuid, options.inputs, job);
    const fault = firstFault(snapshot);
    if (fault)
      throw new Problem("cell-failed", `Nothing was published. ${fault} Mend the cell, or hide it from the dashboard.`);
    const board = await this.open(caller, uuid, snapshot);
    if (board.shownTiles.length === 0)
      throw new Problem("nothing-to-publish", "The dashboard has no tiles. Add a cell, or show a hidden one.");

    const needed = neededCells(snapshot);
    const copies = needed.map((cell) => ({
      ...withInput(cell, options.inputs),
      uuid: randomUUID(),
      tile: board.tiles.find((tile) => tile.cell === cell)?.outline.hidden
        ? { hidden: true }
        : { ...cell.tile, hidden: false },
    }));
    const results = needed.flatMap(({ uuid: from }, index) => {
      const result = snapshot.results.get(from);
      return result ? [{ ...result, uuid: copies[index]?.uuid ?? "" }] : [];
    });
    const { model, sources } = board.setup;
    const tables = options.frozen ? await this.copyTables(caller, model, job) : [];
    return store.transaction(() => {
      const earlier = this.publications.of(uuid).find(({ publisher }) => publisher.id === caller.id);
      const publication: Publication = {
        uuid: randomUUID(),
        smartbook_uuid: uuid,
        address: earlier?.address ?? randomBytes(24).toString("base64url"),
        publisher: { id: caller.id, name: caller.name },
        published_at: now().toISOString(),
        document: { title: snapshot.document.title, cells: copies, filters: board.filters.targets },
        canDrill: options.drill,
        sources,
        frozenModel: options.frozen ? model : undefined,
      };
      if (earlier) this.publications.remove(earlier);
      this.publications.save(publication);
      for (const result of [...results, ...tables]) this.smartbooks.results.put(publication.uuid, result);
      return publication;
    });
  }

  /** A live version follows its sources. While a refresh fails it keeps its last good figures, and `fault` says why. */
  published(publication: Publication, job: Job, force = false): Promise<{ board: Board; fault?: string }> {
    const { uuid, document, frozenModel, canDrill, published_at } = publication;
    return this.refreshes.run(uuid, async () => {
      const caller = this.callerWithId(publication.publisher.id);
      const kept = [...this.smartbooks.results.of(uuid).values()];
      if (!caller || !kept.every(({ sourceIds }) => canSee(caller, sourceIds)))
        throw new Problem("revoked", "Whoever published this dashboard no longer has access to its data.");
      const fault = frozenModel ? undefined : await this.refresh(caller, publication, job, force);
      const saved = this.smartbooks.snapshotOf(document, this.smartbooks.results.of(uuid));
      // Only a run in which every cell succeeded is ever kept.
      const snapshot = { ...saved, runs: new Map<CellSpec, CellRun>() };
      const tables = [...saved.results.values()].filter(({ name }) => !saved.graph.named(name));
      const frozen = frozenModel && { at: published_at, tables };
      const key = JSON.stringify([
        uuid,
        caller.sourceIds,
        caller.privacy,
        caller.scopes,
        signatureOf(snapshot),
        frozen ? 0 : sourceVersions(this.services),
      ]);
      const board = await remember(this.boards, key, async () => {
        const model = frozenModel ?? (await dataModelOf(this.services, caller, document.cells, job.signal));
        const { sources } = publication;
        return Board.open(this.services, { caller, containerUuid: uuid, snapshot, model, sources, canDrill, frozen });
      });
      return { board, fault };
    });
  }

  private async refresh(
    caller: Caller,
    publication: Publication,
    job: Job,
    isForced: boolean,
  ): Promise<string | undefined> {
    const { uuid, document } = publication;
    const { graph, results: good } = this.smartbooks.snapshotOf(document, this.smartbooks.results.of(uuid));
    const previous = this.failedRuns.get(uuid) ?? good;
    const force = () => isForced;
    const results = await evaluate(
      { services: this.services, caller, job, containerUuid: uuid, force },
      graph,
      previous,
    );
    const snapshot = this.smartbooks.snapshotOf(document, results);
    const fault = firstFault(snapshot);
    this.failedRuns.set(uuid, fault ? results : undefined);
    const isNew = [...results.values()].some((result) => good.get(result.uuid) !== result);
    if (fault || !isNew || !this.publications.exists(publication)) return fault;
    this.services.store.transaction(() => {
      for (const result of results.values()) this.smartbooks.results.put(uuid, result);
      this.publications.save(Object.assign(publication, { sources: this.sourceDates(snapshot) }));
    });
    return undefined;
  }

  private async open(caller: Caller, uuid: string, snapshot: Snapshot): Promise<Board> {
    const model = await dataModelOf(this.services, caller, snapshot.document.cells, new AbortController().signal);
    return Board.open(this.services, {
      caller,
      containerUuid: uuid,
      snapshot,
      model,
      sources: this.sourceDates(snapshot),
      canDrill: true,
    });
  }

  /** A file's date is when it was read; a server's, when it was asked. */
  private sourceDates({ results }: Snapshot) {
    const cells = [...results.values()];
    return this.services.sources.list(user).flatMap(({ id, name, citation, read_at }) => {
      const asked = cells.find(({ source }) => source === name)?.created_at;
      return cells.some(({ sourceIds }) => sourceIds.map(sourceIdOf).includes(id))
        ? [{ name: citation, read_at: asked ?? read_at }]
        : [];
    });
  }

  private async copyTables(caller: Caller, model: DataModel, job: Job): Promise<CellResult[]> {
    const copies: CellResult[] = [];
    for (const { name, sqlName } of model.tables) {
      job.progress({ message: `Freezing ${name}` });
      const rows = await this.services.runner.run({ sql: `FROM ${sqlName}`, caller }, job);
      copies.push({
        ...rows,
        uuid: randomUUID(),
        kind: "sql",
        name: frozenName(model, sqlName),
        code: "",
        created_at: "",
      });
    }
    return copies;
  }
}

/** The cells that the dashboard shows, and those that they read. */
function neededCells(snapshot: Snapshot): CellSpec[] {
  const shown = tilesOf(snapshot).flatMap(({ cell, outline }) => (outline.hidden ? [] : [cell]));
  const needed = new Set([...shown, ...snapshot.graph.ancestorsOf(shown)]);
  return snapshot.graph.cells.filter((cell) => needed.has(cell));
}

export function firstFault(snapshot: Snapshot, among: readonly CellSpec[] = neededCells(snapshot)): string | undefined {
  return among
    .map((cell) => ({ cell, run: snapshot.runs.get(cell) ?? ({ status: "done" } as const) }))
    .flatMap(({ cell, run }) => (run.status === "blocked" ? [] : (faultOf(cell, run) ?? [])))[0];
}

function withInput(cell: CellSpec, inputs: Inputs): CellSpec {
  if (!Object.hasOwn(inputs, cell.name)) return cell;
  return { ...cell, code: JSON.stringify({ ...looseSettings(cell.code), value: inputs[cell.name] }) };
}

function signatureOf({ results }: Snapshot): (string | undefined)[] {
  return [...results.values()].map(({ runId }) => runId);
}
