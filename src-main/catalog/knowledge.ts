import { hash } from "node:crypto";
import { setImmediate as pause } from "node:timers/promises";
import type { Engine } from "../engine/engine.ts";
import type { ColumnProfile, Join } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";
import { remember, unlessAborted, within } from "../shared/promises.ts";
import type { Source } from "../shared/source.ts";
import type { VisibleTable } from "../sources/source-view.ts";
import type { Store } from "../store/store.ts";
import { bindDefinitions, type Definitions, hasDefinitions } from "./definitions.ts";
import { metricsOf, schemaTable, withoutValues } from "./describe-table.ts";
import { Facts } from "./facts.ts";
import type { Candidate } from "./joins/candidate.ts";
import { confirmJoin, knownJoin } from "./joins/confirm.ts";
import type { Outline } from "./outline.ts";
import { Profiles } from "./profiles.ts";
import { type SampleServer, serverPatienceMs, TableRows, unlessUnreadable } from "./table-rows.ts";
import { StoredValues } from "./values/stored-values.ts";

export interface KnowledgeEffects {
  store: Store;
  engine: Engine;
  home: { folder: string };
  sampleServer?: SampleServer;
}

const noDefinitions: Definitions = { derived: [], metrics: [], faults: [] };

/** What has been learned by reading the data. Each piece is learned when it is first needed, and kept. */
export class Knowledge {
  readonly values: StoredValues;
  private readonly engine: Engine;
  private readonly reader: { facts: Facts; rows: TableRows };
  private readonly profiles: Profiles;

  constructor({ store, engine, home, sampleServer }: KnowledgeEffects) {
    this.engine = engine;
    this.reader = { facts: new Facts(store), rows: new TableRows(engine, sampleServer) };
    this.profiles = new Profiles(this.reader.facts, this.reader.rows);
    this.values = new StoredValues(home.folder, this.reader.rows);
  }

  /** The table, with these columns profiled if its data can be read in time. */
  async table(outline: Outline, table: VisibleTable, columns: Column[], signal: AbortSignal) {
    const key = [table.sqlName, ...(columns === table.columns ? [] : ["", ...columns.map(({ name }) => name)])].join(
      "\0",
    );
    const known = outline.described.get(key);
    if (known) return known;
    const profiles = await patiently(table, unlessUnreadable(this.profilesOf(outline, table, columns, signal), signal));
    const [entry, definitions] = [outline.entryOf(table), await this.definitions(outline, table, signal)];
    const described = {
      table: schemaTable(table, profiles ?? [], entry, definitions),
      metrics: metricsOf(table, entry, definitions),
    };
    if (profiles) outline.described.set(key, described);
    return described;
  }

  async profilesOf({ view, showsValues }: Outline, table: VisibleTable, columns: Column[], signal: AbortSignal) {
    const profiles = await this.profiles.of(view, table, columns, signal);
    return showsValues ? profiles : profiles.map(withoutValues);
  }

  knownProfile({ showsValues }: Outline, table: VisibleTable, column: string): ColumnProfile | undefined {
    const profile = this.profiles.known(table, column);
    return profile && (showsValues ? profile : withoutValues(profile));
  }

  /** A change in the table's columns, or a hidden column, can break a definition that was sound when it was saved. */
  async definitions(outline: Outline, table: VisibleTable, signal: AbortSignal): Promise<Definitions> {
    const entry = outline.entryOf(table);
    if (!entry || !hasDefinitions(entry)) return noDefinitions;
    const bind = () =>
      this.reader.facts.once(table, `definitions ${hash("sha256", JSON.stringify([entry, table.columns]))}`, () =>
        this.engine.use([], undefined, ({ connection }) => bindDefinitions(connection, table.columns, entry)),
      );
    return unlessAborted(remember(outline.definitions, table.sqlName, bind), signal);
  }

  async joins({ view }: Outline, candidates: Candidate[], signal: AbortSignal): Promise<Join[]> {
    const joins = await eachInTurn(candidates, isOnServer, (candidate) => {
      const confirming = confirmJoin(this.reader, view, candidate, signal);
      return isOnServer(candidate) ? within(serverPatienceMs, confirming) : confirming;
    });
    return joins.filter((join) => join !== undefined);
  }

  knownJoins(candidates: Candidate[]): Join[] {
    return candidates.flatMap((candidate) => knownJoin(this.reader.facts, candidate) ?? []);
  }

  async keepOnly(sources: Source[], signal: AbortSignal): Promise<void> {
    this.reader.facts.keepOnly(sources);
    await this.values.keepOnly(sources, signal);
  }

  /** Learns all that is not yet known: the values first, because search needs them, and small tables before large. */
  async learnAll(outline: Outline, signal: AbortSignal): Promise<void> {
    const { view } = outline;
    const { facts } = this.reader;
    const cost = ({ remote, row_count, columns }: VisibleTable) => (remote ? 1e6 : row_count) * columns.length;
    const tables = view.tables.toSorted((a, b) => cost(a) - cost(b));
    const index = (table: VisibleTable) => this.values.indexTable(view, table, signal);
    const study = (table: VisibleTable) =>
      facts.once(table, "profiled", () => this.profiles.of(view, table, table.columns, signal).then(() => true));
    const confirm = async (table: VisibleTable) => {
      for (const join of outline.joins.get(table) ?? []) {
        if (join.from.table === table) await confirmJoin(this.reader, view, join, signal);
      }
    };
    for (const group of Map.groupBy(tables, (table) => !table.remote && this.values.isQuick(table)).values()) {
      for (const step of [index, confirm, study]) {
        for (const table of group) {
          await unlessUnreadable<unknown>(step(table), signal);
          await pause(undefined, { signal });
        }
      }
    }
  }
}

/** Local work goes one at a time, to leave the engine free. Servers are waited for all at once. */
export async function eachInTurn<Item, Result>(
  items: readonly Item[],
  isRemote: (item: Item) => unknown,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  let turn: Promise<unknown> = Promise.resolve();
  return Promise.all(
    items.map((item) => (isRemote(item) ? work(item) : ((turn = turn.then(() => work(item))) as Promise<Result>))),
  );
}

function patiently<T>({ remote }: VisibleTable, work: Promise<T>): Promise<T | undefined> {
  return remote ? within(serverPatienceMs, work) : work;
}

function isOnServer({ from, to }: Candidate): boolean {
  return Boolean(from.table.remote ?? to.table.remote);
}
