import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Engine } from "../engine/engine.ts";
import { type Caller, canReach } from "../shared/caller.ts";
import type { Events, Job } from "../shared/events.ts";
import { noPrivacy } from "../shared/privacy.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import type { ReadSettings } from "../shared/read-settings.ts";
import type { Origin, PluginOrigin, Source } from "../shared/source.ts";
import { freeName, slug } from "../shared/words.ts";
import type { Store } from "../store/store.ts";
import { requireFit } from "./conflicts.ts";
import { fileReader, urlsOf } from "./file-reader.ts";
import { Downloads } from "./files/downloads.ts";
import { importInto } from "./importer.ts";
import type { Reader, ServerReaders } from "./reader.ts";
import { throwAsRefreshProblem } from "./refresh-problem.ts";
import { sampleReader } from "./sample-shop.ts";
import { SourceView } from "./source-view.ts";
import { Watcher } from "./watcher.ts";

interface Effects {
  store: Store;
  engine: Engine;
  events: Events;
  now: () => Date;
  servers: ServerReaders;
  readPlugin: (origin: PluginOrigin) => Reader;
}

type Outline = Pick<Source, "id" | "name" | "origin" | "settings">;

export interface ReadOptions {
  settings?: ReadSettings;
  /** Goes on although the files do not fit together. */
  force?: boolean;
}

// DuckDB keeps these for its own databases and schemas.
export const reservedNames = new Set(["main", "memory", "system", "temp", "information_schema", "pg_catalog"]);

/** The user's sources. Each is read into a typed cache, which can always be rebuilt. */
export class Sources {
  readonly downloads: Downloads;
  readonly watcher: Watcher;
  private readonly effects: Effects;
  private readonly cacheFolder: string;
  private readonly views = new Map<string, SourceView>();
  private readonly changes = new KeyedQueue();
  private sources: Source[];

  constructor(homeFolder: string, effects: Effects) {
    this.effects = effects;
    this.downloads = new Downloads(homeFolder, effects.now);
    this.watcher = new Watcher(effects.events, {
      list: () => this.sources,
      fingerprint: (source) => this.readerFor(source).fingerprint(),
      refresh: (source, job) => this.refresh(source, job),
    });
    this.cacheFolder = path.join(homeFolder, "cache");
    this.sources = effects.store.documents<Source>("SELECT document FROM sources ORDER BY rowid");
    mkdirSync(this.cacheFolder, { recursive: true });
    const inUse = new Set(this.sources.map((source) => this.cacheFileOf(source)));
    const files = readdirSync(this.cacheFolder).map((name) => path.join(this.cacheFolder, name));
    for (const file of files) if (!inUse.has(file)) rmSync(file, { recursive: true, force: true });
  }

  viewFor(caller: Caller): SourceView {
    const key = JSON.stringify([caller.sourceIds, caller.privacy ?? noPrivacy]);
    const visible = () => this.list(caller).filter((source) => existsSync(this.cacheFileOf(source)));
    const view = this.views.get(key) ?? new SourceView(visible(), (source) => this.cacheFileOf(source), caller.privacy);
    this.views.set(key, view);
    return view;
  }

  list(caller: Caller): Source[] {
    return this.sources.filter(({ id }) => canReach(caller, id));
  }

  named(caller: Caller, name: string): Source {
    const visible = this.list(caller);
    const source = visible.find((candidate) => candidate.name === slug(name, ""));
    if (source) return source;
    const known = visible.map((candidate) => candidate.name).join(", ") || "none";
    throw new Problem("unknown-source", `There is no source named "${name}". The sources are: ${known}.`);
  }

  /** Adding the same origin again gives the source that is already there, brought up to date. */
  add(origin: Origin, name: string | undefined, job: Job, { settings, force }: ReadOptions = {}): Promise<Source> {
    const reader = this.readerFor({ origin });
    const wanted = name === undefined ? undefined : slug(name, "data");
    return this.changes.run("add", async () => {
      const same = this.sources.find(
        (source) => isDeepStrictEqual(source.origin, origin) && (wanted ?? source.name) === source.name,
      );
      if (same && (settings ?? force))
        return this.revise(same, () => ({ settings: { ...same.settings, ...settings } }), job, { force });
      await reader.fetch?.(job, true);
      if (same) return this.refresh(same, job);
      const isTaken = (candidate: string) =>
        reservedNames.has(candidate) || this.sources.some((source) => source.name === candidate);
      if (wanted && isTaken(wanted)) throw new Problem("name-taken", `The name "${wanted}" is in use. Choose another.`);
      const outline = { id: randomUUID(), name: wanted ?? freeName(reader.defaultName, isTaken), origin, settings };
      return this.read(outline, job, { force });
    });
  }

  /** Reads the source again if its data has changed, or if `force` is set. */
  refresh({ id }: Source, job: Job, force = false): Promise<Source> {
    return this.changes.run(id, async () => {
      const source = this.byId(id);
      await this.readerFor(source).fetch?.(job, force);
      return force || this.isStale(source) ? this.read(source, job) : source;
    });
  }

  /** Reads the source from other files, or in another way. It keeps its id and name, and stays as it was on failure. */
  revise(
    { id }: Source,
    change: (current: Source) => Partial<Outline>,
    job: Job,
    { force }: ReadOptions = {},
  ): Promise<Source> {
    return this.changes.run(id, async () => {
      const source = this.byId(id);
      const outline = { ...source, ...change(source) };
      const hasNewFiles = outline.origin !== source.origin;
      await this.readerFor(outline).fetch?.(job, hasNewFiles);
      const revised = await this.read(outline, job, { force, hasNewFiles });
      await this.forgetDownloads(source);
      return revised;
    });
  }

  /** Changes what is recorded of a source, where that leaves its data as it is. */
  annotate({ id }: Source, change: (current: Source) => Pick<Source, "settings" | "readings">): Promise<Source> {
    return this.changes.run(id, async () => this.save({ ...this.byId(id), ...change(this.byId(id)) }));
  }

  /** Brings these sources up to date, and says whether any had changed. */
  async freshen(sources: Iterable<Source>, job: Job): Promise<boolean> {
    const unique = [...new Set(sources)];
    for (const source of unique) if (urlsOf(source).length > 0) await this.readerFor(source).fetch?.(job, false);
    const stale = unique.filter((source) => this.isStale(source));
    for (const source of stale) await unlessAborted(this.refresh(source, job).catch(throwAsRefreshProblem), job.signal);
    return stale.length > 0;
  }

  /** Rebuilds the caches that have been deleted. A source that cannot be read stays out of views. */
  async restoreCaches(job: Job): Promise<void> {
    const missing = this.sources.filter((source) => !existsSync(this.cacheFileOf(source)));
    await Promise.allSettled(missing.map((source) => this.refresh(source, job)));
  }

  remove({ id }: Source): Promise<void> {
    return this.changes.run(id, async () => {
      const source = this.byId(id);
      this.effects.store.run("DELETE FROM sources WHERE id = ?", id);
      this.publish(
        this.sources.filter((other) => other !== source),
        source,
      );
      await this.effects.servers.forget(source);
      await this.forgetDownloads(source);
    });
  }

  private byId(id: string): Source {
    const source = this.sources.find((candidate) => candidate.id === id);
    if (!source) throw new Problem("unknown-source", "That source has been removed. Add it again to use it.");
    return source;
  }

  private isStale(source: Source): boolean {
    return this.readerFor(source).fingerprint() !== source.fingerprint || !existsSync(this.cacheFileOf(source));
  }

  private async read(
    { id, name, origin, settings }: Outline,
    job: Job,
    { force = false, hasNewFiles = false } = {},
  ): Promise<Source> {
    const { engine, now } = this.effects;
    const previous = this.sources.find((other) => other.id === id);
    const reader = this.readerFor({ origin, settings }, previous);
    // Taken first: if the data changes during the read, the next query reads it again.
    const fingerprint = reader.fingerprint();
    const version = randomUUID();
    const tables = await importInto(this.cacheFileOf({ version }), reader, name, engine.memoryLimitMb, job);
    const source = {
      id,
      name,
      origin,
      settings,
      citation: reader.citation,
      tables,
      fingerprint,
      version,
      read_at: now().toISOString(),
      ...reader.details?.(),
    };
    try {
      if (!force) requireFit(source, previous, hasNewFiles);
    } catch (error) {
      rmSync(this.cacheFileOf(source));
      throw error;
    }
    return this.save(source);
  }

  private save(source: Source): Source {
    const { id, name, version } = source;
    this.effects.store.run(
      "INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET document = excluded.document",
      id,
      name,
      JSON.stringify(source),
    );
    const previous = this.sources.find((other) => other.id === id);
    this.publish(
      previous ? this.sources.map((other) => (other === previous ? source : other)) : [...this.sources, source],
      previous?.version === version ? undefined : previous,
    );
    return source;
  }

  private publish(sources: Source[], outdated: Source | undefined): void {
    const { store, engine, events } = this.effects;
    this.sources = sources;
    this.views.clear();
    events.emit({ topic: "sources" });
    if (!outdated) return;
    store.run("DELETE FROM catalog_facts WHERE source_version = ?", outdated.version);
    engine.deleteWhenUnused(this.cacheFileOf(outdated));
  }

  private async forgetDownloads(source: Source): Promise<void> {
    const inUse = new Set(this.sources.flatMap(urlsOf));
    for (const url of urlsOf(source)) if (!inUse.has(url)) await this.downloads.forget(url);
  }

  private readerFor({ origin, settings }: Pick<Source, "origin" | "settings">, previous?: Source): Reader {
    if (origin.kind === "server") return this.effects.servers.readerFor(origin);
    if (origin.kind === "plugin") return this.effects.readPlugin(origin);
    return origin.kind === "sample"
      ? sampleReader(this.effects.now)
      : fileReader({ origin, settings, previous }, this.downloads);
  }

  private cacheFileOf({ version }: Pick<Source, "version">): string {
    return path.join(this.cacheFolder, `${version}.duckdb`);
  }
}
