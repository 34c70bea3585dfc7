/** What changed in the owner. Listeners fetch the new state themselves, so a missed event loses nothing. */
export type AppEvent =
  | { topic: "thread"; uuid: string }
  | { topic: "smartbook"; uuid: string }
  | { topic: "sources" }
  | { topic: "plugins" }
  | { topic: "plugin-faults" }
  | { topic: "memory" }
  | { topic: "answered"; threadUuid: string; question: string; isCompleted: boolean; elapsedMs: number }
  | { topic: "saved"; threadUuid: string }
  | { topic: "notification"; title: string; body: string; route: string }
  | { topic: "glossary" }
  | { topic: "clients" }
  | { topic: "consents" }
  | { topic: "activity" }
  | { topic: "settings" }
  | { topic: "navigate"; route: string };

export interface Progress {
  message: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

export type ReportProgress = (progress: Progress) => void;

/** What slow work is given, so that it can be cancelled and followed. */
export interface Job {
  signal: AbortSignal;
  progress: ReportProgress;
}

export class Events {
  private readonly listeners = new Set<(event: AppEvent) => void>();

  emit(event: AppEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  /** Returns the function that ends the subscription. */
  subscribe(listener: (event: AppEvent) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
