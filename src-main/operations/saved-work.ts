import { z } from "zod";
import { Uuid } from "../shared/ids.ts";
import { fold } from "../shared/words.ts";
import { operation } from "./operation.ts";

export interface SavedItem {
  kind: "thread" | "smartbook";
  uuid: string;
  title: string;
  pinned: boolean;
}

/** Threads and Smartbooks together, as the window's sidebar and search show them. */
export const savedWorkOperations = {
  /** Pinned items first, then the newest of each kind. The query is looked for in titles, questions and cells. */
  find_saved: operation({
    scope: "manage",
    input: z.object({ query: z.string().max(500).default(""), limit: z.int().min(1).max(200).default(30) }),
    run({ query, limit }, { services: { store, threads, settings }, caller }) {
      const pins = new Set(settings().pinned);
      const smartbooks = store.all<{ uuid: string; title: string }>(
        `SELECT uuid, title FROM smartbooks WHERE trashed_at IS NULL AND (?1 = '' OR instr(fold(title), ?1)
           OR EXISTS (SELECT 1 FROM json_tree(document, '$.cells') WHERE key IN ('name', 'code', 'title') AND instr(fold(atom), ?1)))
         ORDER BY updated_at DESC`,
        fold(query),
      );
      const pinnedThreads = query === "" ? threads.among([...pins]) : [];
      const listed = new Map(
        [...pinnedThreads, ...threads.list(caller, query, limit)].map((thread) => [thread.uuid, thread]),
      );
      const itemOf = (kind: SavedItem["kind"], { uuid, title }: { uuid: string; title: string }): SavedItem => ({
        kind,
        uuid,
        title,
        pinned: pins.has(uuid),
      });
      const items = [
        ...smartbooks
          .filter(({ uuid }, index) => index < limit || pins.has(uuid))
          .map((smartbook) => itemOf("smartbook", smartbook)),
        ...[...listed.values()].map((thread) => itemOf("thread", thread)),
      ];
      return { items: items.toSorted((a, b) => Number(b.pinned) - Number(a.pinned)) };
    },
  }),

  /** Deleting is undone by `deleted: false`. */
  change_saved: operation({
    scope: "manage",
    input: z.object({
      kind: z.enum(["thread", "smartbook"]),
      uuid: Uuid,
      title: z.string().trim().min(1).max(200).optional(),
      pinned: z.boolean().optional(),
      deleted: z.boolean().optional(),
    }),
    run({ kind, uuid, title, pinned, deleted }, { services: { threads, requests, smartbooks, preferences }, caller }) {
      const { library } = smartbooks;
      if (pinned !== undefined) {
        preferences.update({
          pinned: [...preferences.current.pinned.filter((other) => other !== uuid), ...(pinned ? [uuid] : [])],
        });
      }
      if (kind === "smartbook") {
        if (title) library.save(uuid, { ...library.document(uuid), title });
        if (deleted !== undefined) library.setTrashed(uuid, deleted);
        return {};
      }
      if (title) threads.rename(threads.get(caller, uuid).uuid, title);
      for (const request of deleted ? requests.running : [])
        if (request.thread_uuid === uuid) requests.cancel(caller, request.uuid);
      if (deleted !== undefined) threads.setDeleted(uuid, deleted);
      return {};
    },
  }),
};
