import type { Events } from "../shared/events.ts";
import { reportOf } from "../shared/problem.ts";

// Sources tend to arrive together, and the first question right after them.
const settleMs = 1000;

/** Runs a task once the sources, glossary and settings have stopped changing, and starts it over when they change. */
export class Background {
  private readonly task: (signal: AbortSignal) => Promise<void>;
  private readonly unsubscribe: () => void;
  private timer: NodeJS.Timeout | undefined;
  private stopper = new AbortController();
  private running: Promise<void> = Promise.resolve();

  constructor(events: Events, task: (signal: AbortSignal) => Promise<void>) {
    this.task = task;
    this.unsubscribe = events.subscribe(({ topic }) => {
      if (topic === "sources" || topic === "glossary" || topic === "settings") this.schedule();
    });
    this.schedule();
  }

  /** Runs it at once, and waits for it to end. */
  runNow(): Promise<void> {
    clearTimeout(this.timer);
    const { signal } = this.stopper;
    this.running = this.running
      .then(() => (signal.aborted ? undefined : this.task(signal)))
      .catch((error: unknown) => void (signal.aborted || reportOf(error)));
    return this.running;
  }

  close(): Promise<void> {
    this.unsubscribe();
    this.stop();
    return this.running;
  }

  private schedule(): void {
    this.stop();
    this.stopper = new AbortController();
    this.timer = setTimeout(() => void this.runNow(), settleMs).unref();
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.stopper.abort();
  }
}
