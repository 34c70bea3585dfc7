import { rm } from "node:fs/promises";
import { within } from "../shared/promises.ts";
import { type Connection, interruptible } from "./duckdb.ts";
import type { Session } from "./query-database.ts";

const maxWaitMs = 250;

/** A connection taken out of its database's pool, so that its temporary tables last. It runs one query at a time. */
export class KeptSession {
  isOpen = true;
  private readonly connection: Connection;
  private readonly folder: string;
  private running: Promise<unknown> | undefined;

  constructor(connection: Connection, folder: string) {
    this.connection = connection;
    this.folder = folder;
  }

  /** Gives nothing if the connection has been closed, or if others keep it busy for long. */
  async useIfFree<T>(signal: AbortSignal, work: (session: Session) => Promise<T>): Promise<T | undefined> {
    const deadline = performance.now() + maxWaitMs;
    while (this.running && performance.now() < deadline) await within(deadline - performance.now(), this.running);
    if (this.running || !this.isOpen) return undefined;
    const { connection, folder } = this;
    const scratchFiles: string[] = [];
    const result = interruptible(connection, signal, () =>
      work({ connection, folder, scratchFiles, signal, discard() {}, keep: () => this }),
    );
    this.running = Promise.allSettled([result]).then(() => (this.running = undefined));
    return result.finally(() => Promise.all(scratchFiles.map((file) => rm(file, { force: true }))));
  }

  /** A query under way finishes first. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    if (this.running) void this.running.then(() => this.connection.closeSync());
    else this.connection.closeSync();
  }
}
