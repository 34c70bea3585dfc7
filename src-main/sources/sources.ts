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
import type { Origin, Source } from "../shared/source.ts";
import { freeName, slug } from "../shared/words.ts";
import type { Store } from "../store/store.ts";
import { fileReader } from "./file-reader.ts";
import { importInto } from "./importer.ts";
import type { Reader, ServerReaders } from "./reader.ts";
import { sampleReader } from "./sample-shop.ts";
import { SourceView } from "./source-view.ts";

interface Effects {
  store: Store;
  engine: Engine;
  events: Events;
  now: () => Date;
  servers: ServerReaders;
}

// DuckDB keeps these for its own databases and schemas.
export const reservedNames = new Set(["main", "memory", "system", "temp", "information_schema", "pg_catalog"]);

/** The user's sources. Each is read into a typed cache, which can always be rebuilt. */
export class Sources {
  private readonly effects: Effects;
  private readonly cacheFolder: string;
  private readonly views = new Map<string, SourceView>();
  private readonly changes = new KeyedQueue();
  private sources: Source[];

  constructor(homeFolder: string, effects: Effects) {
    this.effects = effects;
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
  add(origin: Origin, name: string | undefined, job: Job): Promise<Source> {
    const reader = this.readerFor(origin);
    const wanted = name === undefined ? undefined : slug(name, "data");
    return this.changes.run("add", async () => {
      const same = this.sources.find(
        (source) => isDeepStrictEqual(source.origin, origin) && (wanted ?? source.name) === source.name,
      );
      if (same) return this.refresh(same, job);
      const isTaken = (candidate: string) =>
        reservedNames.has(candidate) || this.sources.some((source) => source.name === candidate);
      if (wanted && isTaken(wanted)) throw new Problem("name-taken", `The name "${wanted}" is in use. Choose another.`);
      return this.read({ id: randomUUID(), name: wanted ?? freeName(reader.defaultName, isTaken), origin }, job);
    });
  }

  /** Reads the source again if its data has changed, or if `force` is set. */
  refresh({ id }: Source, job: Job, force = false): Promise<Source> {
    return this.changes.run(id, async () => {
      const source = this.byId(id);
      return force || this.isStale(source) ? this.read(source, job) : source;
    });
  }

  /** Brings these sources up to date, and says whether any had changed. */
  async freshen(sources: Iterable<Source>, job: Job): Promise<boolean> {
    const stale = [...new Set(sources)].filter((source) => this.isStale(source));
    for (const source of stale) await unlessAborted(this.refresh(source, job), job.signal);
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
    });
  }

  private byId(id: string): Source {
    const source = this.sources.find((candidate) => candidate.id === id);
    if (!source) throw new Problem("unknown-source", "That source has been removed. Add it again to use it.");
    return source;
  }

  private isStale(source: Source): boolean {
    return this.readerFor(source.origin).fingerprint() !== source.fingerprint || !existsSync(this.cacheFileOf(source));
  }

  private async read({ id, name, origin }: Pick<Source, "id" | "name" | "origin">, job: Job): Promise<Source> {
    const { store, engine, now } = this.effects;
    const reader = this.readerFor(origin);
    // Taken first: if the data changes during the read, the next query reads it again.
    const fingerprint = reader.fingerprint();
    const version = randomUUID();
    job.progress({ message: `Reading ${reader.citation}` });
    const tables = await importInto(this.cacheFileOf({ version }), reader, name, engine.memoryLimitMb, job);
    const source = {
      id,
      name,
      origin,
      citation: reader.citation,
      tables,
      fingerprint,
      version,
      read_at: now().toISOString(),
      ...reader.details?.(),
    };
    store.run(
      "INSERT INTO sources VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET document = excluded.document",
      id,
      name,
      JSON.stringify(source),
    );
    const previous = this.sources.find((other) => other.id === id);
    this.publish(
      previous ? this.sources.map((other) => (other === previous ? source : other)) : [...this.sources, source],
      previous,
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

  private readerFor(origin: Origin): Reader {
    if (origin.kind === "server") return this.effects.servers.readerFor(origin);
    return origin.kind === "sample" ? sampleReader(this.effects.now) : fileReader(origin.path);
  }

  private cacheFileOf({ version }: Pick<Source, "version">): string {
    return path.join(this.cacheFolder, `${version}.duckdb`);
  }
}
