import type { Events, Job } from "../shared/events.ts";
import { messageOf } from "../shared/problem.ts";
import type { Source } from "../shared/source.ts";
import { formatOf } from "./files/formats.ts";

interface Watched {
  list(): Source[];
  fingerprint(source: Source): string;
  refresh(source: Source, job: Job): Promise<unknown>;
}

interface Sighting {
  fingerprint?: string;
  /** The reading that this was a change from. */
  version: string;
  problem?: string;
  wasTried?: boolean;
}

const intervalMs = 3000;
const maxEagerRows = 1_000_000;

/**
 * Reads changed files ahead of the next question, and notices those that have gone. It polls, because file events miss
 * network drives and editors that save by renaming. Answers do not depend on it: each query checks its own sources.
 */
export class Watcher {
  private readonly events: Events;
  private readonly sources: Watched;
  private readonly sightings = new Map<string, Sighting>();
  private readonly stopper = new AbortController();
  private readonly timer: NodeJS.Timeout;
  private round: Promise<void> | undefined;

  constructor(events: Events, sources: Watched) {
    this.events = events;
    this.sources = sources;
    this.timer = setInterval(() => void this.look(), intervalMs).unref();
  }

  /** Why the source cannot be read as its files now stand. */
  problemOf({ id, version }: Source): string | undefined {
    const sighting = this.sightings.get(id);
    return sighting?.version === version ? sighting.problem : undefined;
  }

  look(): Promise<void> {
    this.round ??= this.lookAtAll().finally(() => (this.round = undefined));
    return this.round;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    this.stopper.abort();
    await this.round;
  }

  private async lookAtAll(): Promise<void> {
    for (const source of this.sources.list()) {
      if (source.origin.kind !== "file" || this.stopper.signal.aborted) continue;
      const before = this.problemOf(source);
      // Reading a database would lock out the program that writes it.
      const isCheap =
        formatOf(source.origin.path) !== "database" &&
        source.tables.every(({ row_count }) => row_count <= maxEagerRows);
      this.sightings.set(source.id, await this.lookAt(source, isCheap));
      if (this.problemOf(source) !== before) this.events.emit({ topic: "sources" });
    }
  }

  private async lookAt(source: Source, mayRead: boolean): Promise<Sighting> {
    const sighting: Sighting = { version: source.version };
    try {
      sighting.fingerprint = this.sources.fingerprint(source);
      const last = this.sightings.get(source.id);
      // A file that differs from the last look may still be half written.
      if (!mayRead || sighting.fingerprint === source.fingerprint || sighting.fingerprint !== last?.fingerprint)
        return sighting;
      if (last.wasTried) return last;
      sighting.wasTried = true;
      await this.sources.refresh(source, { signal: this.stopper.signal, progress() {} });
    } catch (error) {
      sighting.problem = messageOf(error);
    }
    return sighting;
  }
}
