import { isDeepStrictEqual } from "node:util";
import { messageOf } from "../../shared/problem.ts";
import type { Home } from "../../store/home.ts";
import { bridgeEntry } from "./bridge-entry.ts";
import type { KnownApp } from "./known-apps.ts";
import { addEntry, entryIn } from "./settings-file.ts";

export type AppStatus = KnownApp &
  (
    | { state: "not-set-up" | "set-up" }
    /** It has an entry for Cifra, but not the one that this installation would write. */
    | { state: "different"; entry: unknown }
    | { state: "unreadable"; reason: string }
  );

export function statusOf(app: KnownApp, home: Home): AppStatus {
  try {
    const entry = entryIn(app);
    if (entry === undefined) return { ...app, state: "not-set-up" };
    return isDeepStrictEqual(entry, entryFor(app, home))
      ? { ...app, state: "set-up" }
      : { ...app, state: "different", entry };
  } catch (error) {
    return { ...app, state: "unreadable", reason: messageOf(error) };
  }
}

export function setUp(app: KnownApp, home: Home): string | undefined {
  return addEntry(app, entryFor(app, home));
}

function entryFor({ id, name }: KnownApp, home: Home): object {
  return { ...(id !== "claude-desktop" && { type: "stdio" }), ...bridgeEntry(home, name) };
}
