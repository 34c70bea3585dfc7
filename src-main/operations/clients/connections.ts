import type { Events } from "../../shared/events.ts";

interface Open {
  clientId: string;
  /** A stream or a bridge, as opposed to one call. */
  isLasting: boolean;
  end(): void;
}

/** What each client has open, so that the window can show who is connected and a revocation can end it at once. */
export class Connections {
  private readonly events: Events;
  private readonly open = new Set<Open>();

  constructor(events: Events) {
    this.events = events;
  }

  /** Returns the function to call when it has closed. */
  add(open: Open): () => void {
    const announce = () => void (open.isLasting && this.events.emit({ topic: "clients" }));
    this.open.add(open);
    announce();
    return () => void (this.open.delete(open) && announce());
  }

  isConnected(clientId: string): boolean {
    return [...this.open].some((open) => open.clientId === clientId);
  }

  cut(clientId: string): void {
    for (const open of this.open) if (open.clientId === clientId) open.end();
  }
}
