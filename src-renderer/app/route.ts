import { useSyncExternalStore } from "react";

export function navigate(route: string): void {
  location.hash = route;
}

/** The parts of the current route: `/thread/abc` gives `["thread", "abc"]`. */
export function useRoute(): string[] {
  return useSyncExternalStore(subscribe, () => location.hash)
    .split("/")
    .slice(1);
}

function subscribe(onChange: () => void): () => void {
  addEventListener("hashchange", onChange);
  return () => removeEventListener("hashchange", onChange);
}
