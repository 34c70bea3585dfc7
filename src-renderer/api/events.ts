import type { AppEvent } from "../../src-main/shared/events.ts";
import { navigate } from "../app/route.ts";
import { openStream } from "./client.ts";
import { queryClient } from "./hooks.ts";

const batchMs = 30;
const retryMs = 2000;
const changed = new Set<string>();

/** Keeps what the window shows in step with the owner, for as long as the window is open. */
export async function followEvents(): Promise<never> {
  for (;;) {
    try {
      const events = await openStream<AppEvent>("/api/events");
      // Whatever happened before the stream opened was missed.
      void queryClient.invalidateQueries({ predicate: ({ meta }) => Boolean(meta?.watches) });
      for await (const event of events) {
        if (event.topic === "navigate") navigate(event.route);
        else noteChange(event);
      }
    } catch {
      // The views show their own errors while the owner is away.
    }
    await new Promise((resolve) => setTimeout(resolve, retryMs));
  }
}

function noteChange(event: AppEvent): void {
  if (changed.size === 0) setTimeout(refresh, batchMs);
  changed.add(event.topic);
  if ("uuid" in event) changed.add(`${event.topic} ${event.uuid}`);
}

function refresh(): void {
  const watched = new Set(changed);
  changed.clear();
  void queryClient.invalidateQueries({
    predicate: ({ meta }) => ((meta?.watches ?? []) as string[]).some((watch) => watched.has(watch)),
  });
}
