import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { Problem } from "../shared/problem.ts";
import type { Settings } from "../shared/settings.ts";
import { problemFromDuckDb } from "./errors.ts";
import { PartialCaches } from "./partial-caches.ts";
import { type Attachment, QueryDatabase, type Session } from "./query-database.ts";

interface OpenDatabase {
  database: Promise<QueryDatabase>;
  files: string[];
  running: Set<Promise<unknown>>;
  idleTimer: NodeJS.Timeout;
}

const maxOpenDatabases = 6;
/** An open database holds the blocks that it has read in memory, which an idle tray app should give back. */
const idleDatabaseLifeMs = 10 * 60_000;
const outdatedCacheLifeMs = 60_000;

/** Keeps one locked-down database for each set of visible sources, and holds queries to the limits. */
export class Engine {
  private readonly folder: string;
  private readonly settings: () => Settings;
  private readonly partialCaches: PartialCaches;
  private readonly open = new Map<string, OpenDatabase>();
  private readonly stoppers = new Set<AbortController>();
  private isClosed = false;

  constructor(homeFolder: string, settings: () => Settings) {
    this.folder = path.join(homeFolder, "scratch");
    this.settings = settings;
    this.partialCaches = new PartialCaches(path.join(this.folder, "partial"));
    rmSync(this.folder, { recursive: true, force: true });
  }

  get memoryLimitMb(): number {
    const machineBytes = Math.min(os.totalmem(), process.constrainedMemory() || Infinity);
    return this.settings().memoryLimitMb || Math.floor(machineBytes / 2 / 2 ** 20);
  }

  /** Runs `work` on a connection that sees exactly these sources. DuckDB's errors become Problems. */
  async use<T>(
    attachments: readonly Attachment[],
    signal: AbortSignal | undefined,
    work: (session: Session) => Promise<T>,
  ): Promise<T> {
    signal?.throwIfAborted();
    if (this.isClosed) throw new Problem("owner-stopped", "Cifra is stopping.");
    const { database, running, idleTimer } = this.databaseFor(attachments);
    const stopper = new AbortController();
    const stop = () => stopper.abort(signal?.reason);
    const seconds = this.settings().queryTimeoutSeconds;
    const timer = setTimeout(() => stopper.abort(timeLimit(seconds)), seconds * 1000);
    signal?.addEventListener("abort", stop, { once: true });
    const result = database.then((opened) => opened.use(stopper.signal, work));
    running.add(result);
    this.stoppers.add(stopper);
    try {
      return await result;
    } catch (error) {
      throw problemFromDuckDb(error);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      running.delete(result);
      idleTimer.refresh();
      this.stoppers.delete(stopper);
    }
  }

  /** Deletes an outdated cache file later, because a request under way may still hold a view that names it. */
  deleteWhenUnused(file: string): void {
    // Whatever is left behind is swept up at the next start.
    setTimeout(
      () =>
        void this.release(file)
          .then(() => rm(file, { force: true }))
          .catch(() => {}),
      outdatedCacheLifeMs,
    ).unref();
  }

  private async release(file: string): Promise<void> {
    const keys = [...this.open].filter(([, { files }]) => files.includes(file)).map(([key]) => key);
    await Promise.all(keys.map((key) => this.retire(key)));
    await this.partialCaches.deleteCopiesOf(file);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const stopper of this.stoppers) stopper.abort();
    await Promise.all([...this.open.keys()].map((key) => this.retire(key)));
  }

  private databaseFor(attachments: readonly Attachment[]): OpenDatabase {
    const key = JSON.stringify([this.settings().memoryLimitMb, attachments]);
    let entry = this.open.get(key);
    if (!entry) {
      const database = Promise.all(
        attachments.map((each) => this.partialCaches.resolve(each, this.memoryLimitMb)),
      ).then((resolved) => QueryDatabase.open(resolved, path.join(this.folder, randomUUID()), this.memoryLimitMb));
      database.catch(() => this.open.delete(key));
      const running = new Set<Promise<unknown>>();
      const idleTimer = setTimeout(
        () => running.size === 0 && this.open.get(key)?.running === running && void this.retire(key),
        idleDatabaseLifeMs,
      ).unref();
      entry = { database, files: attachments.map(({ file }) => file), running, idleTimer };
    }
    // Setting the key again keeps the map in order of last use.
    this.open.delete(key);
    this.open.set(key, entry);
    for (const oldest of [...this.open.keys()].slice(0, -maxOpenDatabases)) void this.retire(oldest);
    return entry;
  }

  private async retire(key: string): Promise<void> {
    const entry = this.open.get(key);
    if (!entry) return;
    this.open.delete(key);
    await Promise.allSettled(entry.running);
    clearTimeout(entry.idleTimer);
    await entry.database.then((database) => database.close()).catch(() => {});
  }
}

function timeLimit(seconds: number): Problem {
  return new Problem(
    "time-limit",
    `The query was stopped at the time limit of ${seconds} seconds. Filter or aggregate more, or raise the limit in Settings.`,
  );
}
