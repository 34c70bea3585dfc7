import { z } from "zod";
import { answerQuestion } from "../analyst/analyst.ts";
import { Uuid } from "../shared/ids.ts";
import { Problem } from "../shared/problem.ts";
import { Edit } from "../shared/smartbooks/edit.ts";
import { applyEdit } from "../smartbooks/notebook/apply-edit.ts";
import { saveThread } from "../smartbooks/save-thread.ts";
import { operation } from "./operation.ts";

export const SmartbookId = z.object({ smartbook_uuid: Uuid });

const maxPendingAsks = 20;

export const notebookOperations = {
  create_smartbook: operation({
    scope: "manage",
    input: z.object({ title: z.string().trim().min(1).max(200) }),
    run: ({ title }, { services }) => ({ smartbook_uuid: services.smartbooks.library.create({ title, cells: [] }) }),
  }),

  /** Without rows, which the window fetches for the cells in view. */
  get_notebook: operation({
    scope: "manage",
    input: SmartbookId,
    run({ smartbook_uuid }, { services: { smartbooks }, caller }) {
      const { undo, redo } = smartbooks.library.stepsOf(smartbook_uuid);
      const smartbook = smartbooks.get(caller, smartbook_uuid, 0);
      return { ...smartbook, can_undo: undo.length > 0, can_redo: redo.length > 0 };
    },
  }),

  /** Saves the change. The cells that it affects are stale until `refresh_smartbook`. */
  edit_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({ edit: Edit }),
    run: ({ smartbook_uuid: uuid, edit }, { services }) =>
      services.smartbooks.change(uuid, async (before) => {
        const after = await applyEdit(services, uuid, before, edit);
        if (JSON.stringify(after) !== JSON.stringify(before))
          services.smartbooks.library.save(uuid, after, edit.type === "remove");
        return { cell_uuid: edit.type === "add" ? after.cells.at(edit.index ?? -1)?.uuid : undefined };
      }),
  }),

  /** Runs the stale cells, and `cell_uuid` whether it is stale or not. */
  refresh_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({ cell_uuid: Uuid.optional(), all: z.boolean().default(false) }),
    async run({ smartbook_uuid, cell_uuid, all }, call) {
      await call.services.smartbooks.refresh(
        call.caller,
        smartbook_uuid,
        call,
        ({ uuid }) => all || uuid === cell_uuid,
      );
      return {};
    },
  }),

  undo_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({ direction: z.enum(["undo", "redo"]).default("undo") }),
    async run({ smartbook_uuid, direction }, { services: { smartbooks } }) {
      await smartbooks.change(smartbook_uuid, () => smartbooks.library.step(smartbook_uuid, direction));
      return {};
    },
  }),

  list_versions: operation({
    scope: "manage",
    input: SmartbookId,
    run: ({ smartbook_uuid }, { services }) => ({ versions: services.smartbooks.library.versions(smartbook_uuid) }),
  }),

  get_version: operation({
    scope: "manage",
    input: SmartbookId.extend({ version: z.int() }),
    run: ({ smartbook_uuid, version }, { services }) => services.smartbooks.library.version(smartbook_uuid, version),
  }),

  restore_version: operation({
    scope: "manage",
    input: SmartbookId.extend({ version: z.int() }),
    async run({ smartbook_uuid: uuid, version }, { services: { smartbooks } }) {
      await smartbooks.change(uuid, () =>
        smartbooks.library.save(uuid, smartbooks.library.version(uuid, version), true),
      );
      return {};
    },
  }),

  trash_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({ trashed: z.boolean().default(true) }),
    run({ smartbook_uuid, trashed }, { services }) {
      services.smartbooks.library.setTrashed(smartbook_uuid, trashed);
      return {};
    },
  }),

  delete_smartbook: operation({
    scope: "manage",
    input: SmartbookId,
    run({ smartbook_uuid: uuid }, { services: { smartbooks, dashboards, store } }) {
      if (!smartbooks.library.find(uuid)?.trashed_at)
        throw new Problem("not-in-trash", "Move the Smartbook to the trash first.");
      store.transaction(() => {
        for (const publication of dashboards.publications.of(uuid)) dashboards.publications.remove(publication);
        smartbooks.results.keepOnly(uuid, []);
        smartbooks.library.delete(uuid);
      });
      return {};
    },
  }),

  ask_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({ message: z.string().trim().min(1).max(20_000), cell_uuid: Uuid.optional() }),
    run({ smartbook_uuid, message, cell_uuid }, { services, caller }) {
      const { smartbooks, threads, store, requests, events } = services;
      const { title, ask_thread_uuid } = smartbooks.library.record(smartbook_uuid);
      const earlier = store.get<{ uuid: string }>("SELECT uuid FROM threads WHERE uuid = ?", ask_thread_uuid);
      const threadUuid = (earlier ?? threads.create(caller, title)).uuid;
      store.run("UPDATE threads SET smartbook_uuid = ? WHERE uuid = ?", smartbook_uuid, threadUuid);
      store.run("UPDATE smartbooks SET ask_thread_uuid = ? WHERE uuid = ?", threadUuid, smartbook_uuid);
      const about = smartbooks.results.of(smartbook_uuid).get(cell_uuid ?? "");
      const request_uuid = requests.submit(caller, threadUuid, message, (turn) =>
        answerQuestion(services, turn, about ? [about] : []),
      );
      events.emit({ topic: "smartbook", uuid: smartbook_uuid });
      return { request_uuid };
    },
  }),

  /** The questions whose cells are neither accepted nor discarded. */
  get_pending_asks: operation({
    scope: "manage",
    input: SmartbookId,
    run({ smartbook_uuid }, { services: { smartbooks, requests, store } }) {
      const asked = requests.inThread(smartbooks.library.record(smartbook_uuid).ask_thread_uuid ?? "", maxPendingAsks);
      const pending = asked.filter(({ uuid }) => !store.get("SELECT 1 FROM settled_asks WHERE request_uuid = ?", uuid));
      return { requests: pending.map((request) => requests.present(request)) };
    },
  }),

  settle_ask: operation({
    scope: "manage",
    input: SmartbookId.extend({ request_uuid: Uuid, accept: z.boolean() }),
    async run({ smartbook_uuid, request_uuid, accept }, { services, caller }) {
      const { thread_uuid } = services.requests.cancel(caller, request_uuid);
      if (services.smartbooks.library.record(smartbook_uuid).ask_thread_uuid !== thread_uuid) {
        throw new Problem("unknown-request", "That question was not asked in this Smartbook.");
      }
      if (accept) await saveThread(services, thread_uuid, request_uuid);
      services.store.run("INSERT OR IGNORE INTO settled_asks VALUES (?, ?)", request_uuid, smartbook_uuid);
      services.events.emit({ topic: "smartbook", uuid: smartbook_uuid });
      return {};
    },
  }),
};
