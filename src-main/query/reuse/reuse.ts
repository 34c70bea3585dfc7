import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { setImmediate as afterTheReply } from "node:timers/promises";
import { inspect } from "node:util";
import { capture, type CheckedRead } from "../../engine/capture.ts";
import type { DataframeFiles } from "../../engine/dataframe-files.ts";
import type { Dataframe } from "../../engine/dataframe.ts";
import { shapeOf } from "../../engine/duckdb.ts";
import type { Engine } from "../../engine/engine.ts";
import { functionKinds } from "../../engine/function-kinds.ts";
import type { Session } from "../../engine/query-database.ts";
import { readStatement } from "../../engine/read-statement.ts";
import type { Events } from "../../shared/events.ts";
import { uniqueNames } from "../../shared/words.ts";
import type { SourceView } from "../../sources/source-view.ts";
import type { Reads } from "../lineage.ts";
import { sqlOf } from "../sql/nodes.ts";
import { readScopes } from "../sql/read-scopes.ts";
import { isRepeatable } from "./repeatable.ts";
import { Rollups } from "./rollups.ts";
import { isLarge, type Split, splitStatement } from "./split-statement.ts";

interface Effects {
  engine: Engine;
  files: DataframeFiles;
  events: Events;
  env: NodeJS.ProcessEnv;
}

/** All that is kept for one view, which stands for one caller's limits and one version of each source. */
interface Kept {
  results: LRUCache<string, Dataframe>;
  rollups: LRUCache<string, Rollups>;
}

const limits = { views: 4, basesEach: 4, resultBytesEach: 4 * 2 ** 20 };

/** Answers queries on large local tables from earlier results and from rollups, where that gives what running them would. */
export class Reuse {
  /** How the queries on large tables were answered. */
  readonly counts = { repeated: 0, merged: 0, fresh: 0 };
  private readonly effects: Effects;
  private readonly views = new LRUCache<SourceView, Kept>({
    max: limits.views,
    dispose: ({ rollups }) => rollups.clear(),
  });

  constructor(effects: Effects) {
    this.effects = effects;
    // Every view is replaced then, so this only frees the memory.
    effects.events.subscribe(({ topic }) => topic === "sources" && this.views.clear());
  }

  /** Stands in for `capture`. */
  async capture(session: Session, reads: Reads, read: CheckedRead): Promise<Dataframe> {
    const { engine, files, env } = this.effects;
    const { tree } = read;
    if (!tree || reads.readsCatalog || !reads.tables.some(isLarge) || env.CIFRA_REUSE === "0")
      return capture(session, files, read);

    const { results } = this.keptFor(reads.view);
    const key = keyOf(read, reads);
    const earlier = results.get(key);
    if (earlier && isRepeatable(tree, await functionKinds(engine))) {
      this.counts.repeated++;
      return { ...earlier, id: randomUUID() };
    }
    const frame = await this.compute(session, reads, read);
    if (!frame.inFile) results.set(key, frame);
    return frame;
  }

  private async compute(session: Session, reads: Reads, read: CheckedRead): Promise<Dataframe> {
    const { engine, files } = this.effects;
    const { rollups } = this.keptFor(reads.view);
    // Until a view has a rollup, splitting the statement can wait until after the reply.
    const early = rollups.find(({ mayServe }) => mayServe) && { split: await this.split(session, reads, read.sql) };
    const merged =
      early && early.split && (await this.merge(session, rollups.get(early.split.base.key), early.split, read));
    this.counts[merged ? "merged" : "fresh"]++;
    if (merged) return merged;

    const startedAt = performance.now();
    const frame = await capture(session, files, read);
    const elapsedMs = performance.now() - startedAt;
    const note = (split: Split | undefined) => {
      if (!split || !this.views.has(reads.view)) return;
      const { base, need } = split;
      const ofBase = rollups.get(base.key) ?? new Rollups(engine, reads.view, base);
      rollups.set(base.key, ofBase);
      ofBase.missed({ need, elapsedMs });
    };
    if (early) note(early.split);
    else if (mayMerge(read.sql))
      void afterTheReply()
        .then(() => engine.use(reads.view.attachments, undefined, (aside) => this.split(aside, reads, read.sql)))
        .then(note, () => {});
    return frame;
  }

  private async split({ connection }: Session, reads: Reads, sql: string): Promise<Split | undefined> {
    // An earlier result is a view on the query's own connection, which a rollup's connection cannot see.
    if (reads.dataframes.size > 0) return undefined;
    const kinds = await functionKinds(this.effects.engine);
    const { tree } = await readStatement(connection, sql);
    return tree && isRepeatable(tree, kinds) ? splitStatement(sql, tree, readScopes(tree, reads), kinds) : undefined;
  }

  private async merge(session: Session, rollups: Rollups | undefined, split: Split, { sql, values }: CheckedRead) {
    const { connection, signal } = session;
    const { files } = this.effects;
    const rollup = await rollups?.find(split.need, signal);
    if (!rollup) return undefined;
    try {
      const columns = await shapeOf(connection, sql);
      const merging = { sql: await sqlOf(connection, split.merging), values, tree: split.merging };
      const frame = await rollup.useIfFree(signal, (kept) => capture(kept, files, merging));
      const typesOf = (list: typeof columns) => list.map(({ type }) => type).join();
      if (frame && typesOf(frame.columns) === typesOf(columns)) {
        const names = uniqueNames(columns.map(({ name }) => name));
        return { ...frame, columns: columns.map(({ type }, index) => ({ name: names[index] ?? "", type })) };
      }
      if (frame?.inFile) await files.remove(frame.id);
    } catch {
      // The query then runs as it was written, and any error is in its own words.
      signal.throwIfAborted();
    }
    return undefined;
  }

  private keptFor(view: SourceView): Kept {
    const kept = this.views.get(view) ?? {
      results: new LRUCache<string, Dataframe>({
        maxSize: limits.resultBytesEach,
        sizeCalculation: (frame, key) => 2 * (key.length + JSON.stringify(frame).length),
      }),
      rollups: new LRUCache<string, Rollups>({ max: limits.basesEach, dispose: (rollups) => rollups.close() }),
    };
    this.views.set(view, kept);
    return kept;
  }
}

/** A first look, which spares other queries the loading of DuckDB's function list. */
const mayMerge = (sql: string) => /\b(group|where)\b/i.test(sql);

function keyOf({ sql, values }: CheckedRead, { dataframes }: Reads): string {
  const inputs = [...dataframes].map(([name, { frame }]) => [name, frame.id]);
  const bound = values && inspect(values, { depth: null, maxArrayLength: null, maxStringLength: null });
  return JSON.stringify([sql, inputs, bound]);
}
