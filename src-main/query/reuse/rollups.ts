import type { Engine } from "../../engine/engine.ts";
import type { KeptSession } from "../../engine/kept-session.ts";
import type { Session } from "../../engine/query-database.ts";
import { unlessAborted, within } from "../../shared/promises.ts";
import type { SourceView } from "../../sources/source-view.ts";
import { callNode, castNode, type Node, selectNode, sqlOf } from "../sql/nodes.ts";
import { BaseFacts } from "./base-facts.ts";
import { type Contents, covers, type Dimension, rollupTable, united } from "./contents.ts";
import { designRollup, guessesFor, isWorthHolding } from "./design-rollup.ts";
import type { Base } from "./split-statement.ts";

interface Rollup {
  contents: Contents;
  /** Its table is temporary, so no other connection can list or read it. */
  session: KeptSession;
  groups: number;
}

interface Miss {
  need: Contents;
  elapsedMs: number;
}

const maxRollups = 3;
const maxRecentMisses = 12;
/** For this long after a build starts, a query that it will serve waits for it instead of competing for the cores. */
const patienceMs = 2000;

/** The rollups of one base, for one view of the sources. They are built in the background, once queries show a need. */
export class Rollups {
  private readonly engine: Engine;
  private readonly view: SourceView;
  private readonly base: Base;
  private readonly facts: BaseFacts;
  private readonly stopper = new AbortController();
  /** The most recently used first. */
  private held: Rollup[] = [];
  private misses: Miss[] = [];
  private missedMs = 0;
  private spentMs = 0;
  private work: { startedAt: number; design: Promise<Contents | undefined>; done: Promise<void> } | undefined;

  constructor(engine: Engine, view: SourceView, base: Base) {
    this.engine = engine;
    this.view = view;
    this.base = base;
    this.facts = new BaseFacts(base);
  }

  /** Whether there is a rollup to look for, built or on its way. */
  get mayServe(): boolean {
    return this.held.length > 0 || this.work !== undefined;
  }

  /** The connection of the smallest rollup that has what is needed. */
  async find(need: Contents, signal: AbortSignal): Promise<KeptSession | undefined> {
    const { work } = this;
    const leftMs = work ? work.startedAt + patienceMs - performance.now() : 0;
    if (work && leftMs > 0 && !this.smallestWith(need) && this.mayHold(need)) {
      const served = work.design.then((design) => (design && covers(design, need) ? work.done : undefined));
      await within(leftMs, unlessAborted(served, signal));
    }
    const rollup = this.smallestWith(need);
    if (rollup) this.held = [rollup, ...this.held.filter((other) => other !== rollup)];
    return rollup?.session;
  }

  /** Notes a query that had to read the base. A further build waits until such queries have cost as much as the builds have. */
  missed(miss: Miss): void {
    if (miss.need.dimensions.size === 0 || !this.mayHold(miss.need) || this.smallestWith(miss.need)) return;
    this.misses = [miss, ...this.misses].slice(0, maxRecentMisses);
    this.missedMs += miss.elapsedMs;
    if (this.work || this.misses.length < 2 || this.missedMs < this.spentMs / 2) return;
    const design = Promise.withResolvers<Contents | undefined>();
    const done = this.build(design.resolve).finally(() => {
      design.resolve(undefined);
      this.work = undefined;
    });
    this.work = { startedAt: performance.now(), design: design.promise, done };
  }

  close(): void {
    this.stopper.abort();
    for (const { session } of this.held.splice(0)) session.close();
  }

  private mayHold(need: Contents): boolean {
    return !this.facts.has(need) || isWorthHolding(need, this.base, this.facts);
  }

  private smallestWith(need: Contents): Rollup | undefined {
    const fitting = this.held.filter(({ session, contents }) => session.isOpen && covers(contents, need));
    return fitting.toSorted((a, b) => a.groups - b.groups)[0];
  }

  private async build(announce: (design: Contents) => void): Promise<void> {
    const startedAt = performance.now();
    // Without the query's filter, a join may multiply its rows past all use.
    const allowedMs = 10_000 + 50 * Math.max(...this.misses.map(({ elapsedMs }) => elapsedMs));
    const signal = AbortSignal.any([this.stopper.signal, AbortSignal.timeout(Math.ceil(allowedMs))]);
    try {
      await this.engine.use(this.view.attachments, signal, async (session) => {
        const contents = await this.design(session);
        if (!contents) return;
        announce(contents);
        const select = await sqlOf(session.connection, selectOf(contents, this.base));
        session.discard();
        const { rowsChanged } = await session.connection.run(`CREATE TEMP TABLE ${rollupTable} AS ${select}`);
        signal.throwIfAborted();
        this.hold({ contents, session: session.keep(), groups: rowsChanged });
        this.spentMs += performance.now() - startedAt;
      });
    } catch {
      // Queries do without. The usual cause is an expression that fails on rows which their filters leave out.
      this.spentMs = 2 * this.spentMs + performance.now() - startedAt;
      this.misses = [];
      this.missedMs = 0;
    }
  }

  private async design({ connection }: Session): Promise<Contents | undefined> {
    const { base, facts } = this;
    const asked = this.misses;
    const guesses = guessesFor(base);
    await facts.learn(connection, asked.map(({ need }) => need).reduce(united, guesses));
    const needs = asked.map(({ need }) => need).filter((need) => isWorthHolding(need, base, facts));
    this.misses = this.misses.filter(({ need }) => this.mayHold(need));
    if (needs.length < 2) return undefined;
    return designRollup([...needs, ...this.held.map(({ contents }) => contents)], guesses, base, facts);
  }

  private hold(rollup: Rollup): void {
    const useful = this.held.filter(({ session, contents }) => session.isOpen && !covers(rollup.contents, contents));
    const kept = [rollup, ...useful].slice(0, maxRollups);
    for (const old of this.held) if (!kept.includes(old)) old.session.close();
    this.held = kept;
    this.misses = this.misses.filter(({ need }) => !covers(rollup.contents, need));
    this.missedMs = 0;
  }
}

function selectOf({ dimensions, parts }: Contents, { from }: Base): Node {
  const groups = [...dimensions].map(([alias, dimension]) => ({ ...groupOf(dimension), alias }));
  const select_list = [...groups, ...[...parts].map(([alias, call]) => ({ ...call, alias }))];
  return selectNode({ select_list, from_table: from, aggregate_handling: "FORCE_AGGREGATES" });
}

function groupOf({ reference, grain, type }: Dimension): Node {
  const unit = { class: "CONSTANT", type: "VALUE_CONSTANT", literal: { kind: "STRING", text: grain } };
  return grain === "exact" ? reference : castNode(callNode("date_trunc", unit, reference), type);
}
