import type { ActivityEntry } from "../../shared/client.ts";
import type { Events } from "../../shared/events.ts";
import type { Store } from "../../store/store.ts";

const maxEntries = 20_000;
const flushDelayMs = 500;

/** The latest calls by clients. They are written in batches, so that no call waits for the disk. */
export class Activity {
  private readonly store: Store;
  private readonly events: Events;
  private readonly unwritten: ActivityEntry[] = [];
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;

  constructor(store: Store, events: Events) {
    this.store = store;
    this.events = events;
  }

  record(entry: ActivityEntry): void {
    if (this.isClosed) return;
    this.unwritten.push(entry);
    this.timer ??= setTimeout(() => this.flush(), flushDelayMs).unref();
  }

  /** Newest first. */
  latest(limit: number, client?: string): ActivityEntry[] {
    this.flush();
    return this.store.documents(
      "SELECT document FROM activity WHERE ?1 IS NULL OR client = ?1 ORDER BY id DESC LIMIT ?2",
      client ?? null,
      limit,
    );
  }

  close(): void {
    this.flush();
    this.isClosed = true;
  }

  private flush(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.unwritten.length === 0) return;
    const entries = JSON.stringify(this.unwritten.splice(0));
    try {
      this.store.run(
        "INSERT INTO activity (client, document) SELECT value ->> 'client', value FROM json_each(?)",
        entries,
      );
      this.store.run("DELETE FROM activity WHERE id <= (SELECT max(id) FROM activity) - ?", maxEntries);
    } catch (error) {
      console.error(error);
    }
    this.events.emit({ topic: "activity" });
  }
}
