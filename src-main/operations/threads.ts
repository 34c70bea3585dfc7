import { z } from "zod";
import { user } from "../shared/caller.ts";
import { cellText } from "../shared/cell-text.ts";
import { Uuid } from "../shared/ids.ts";
import type { Thread } from "../shared/request.ts";
import { presentBriefly } from "../threads/stored-cell.ts";
import { operation } from "./operation.ts";
import { requestText } from "./request-text.ts";

const threadLine = ({ title, uuid, smartbook_uuid }: Thread) =>
  `${title} (thread_uuid ${uuid}${smartbook_uuid ? `, smartbook_uuid ${smartbook_uuid}` : ""})`;

/** What a client's reply may spend on requests, and again on cells, for each unit of its limit. */
const bytesPerItem = 1000;

/** The last items, up to `limit` and as many as fit in `bytes`, but at least one. */
function latest<Stored, Shown>(items: Stored[], present: (item: Stored) => Shown, limit: number, bytes: number) {
  const shown: Shown[] = [];
  let spent = 0;
  for (const item of items.slice(-limit).toReversed()) {
    const next = present(item);
    if (bytes < Infinity) spent += Buffer.byteLength(JSON.stringify(next));
    if (spent > bytes && shown.length > 0) break;
    shown.push(next);
  }
  return { shown: shown.toReversed(), isCut: shown.length < items.length };
}

export const threadOperations = {
  create_thread: operation({
    scope: "query",
    tool: { description: "Starts an analysis thread. Then ask questions in it with submit_chat." },
    input: z.object({ title: z.string().trim().max(200).nullish() }),
    run: ({ title }, { services, caller }) => services.threads.create(caller, title ?? ""),
    toText: (thread) => `Created ${threadLine(thread)}. Next: call submit_chat with this thread_uuid and a message.`,
  }),

  list_threads: operation({
    scope: "query",
    tool: {
      description: "Lists threads and their Smartbooks, newest first. query searches titles and questions.",
      readOnly: true,
    },
    input: z.object({ query: z.string().max(500).default(""), limit: z.int().min(1).max(1000).default(50) }),
    run({ query, limit }, { services, caller }) {
      const threads = services.threads.list(caller, query, limit + 1);
      return { threads: threads.slice(0, limit), truncated: threads.length > limit };
    },
    toText: ({ threads, truncated }) =>
      [...threads.map(threadLine), truncated ? "There are more: narrow the query." : `${threads.length} threads.`].join(
        "\n",
      ),
  }),

  get_thread: operation({
    scope: "query",
    tool: {
      description: "A thread's latest requests and cells, with a few rows of each, to resume work in it.",
      readOnly: true,
    },
    input: z.object({ thread_uuid: Uuid, limit: z.int().min(1).max(1000).default(50) }),
    run({ thread_uuid, limit }, { services, caller }) {
      const thread = services.threads.get(caller, thread_uuid);
      // A client's reply goes into a model's context; the window's does not.
      const bytes = caller.id === user.id ? Infinity : Math.max(limit, 20) * bytesPerItem;
      const asked = services.requests.inThread(thread_uuid, limit + 1);
      const requests = latest(asked, (request) => services.requests.present(request, 0), limit, bytes);
      const cells = latest(services.cells.in(thread_uuid, limit + 1), presentBriefly, limit, bytes);
      return { ...thread, requests: requests.shown, cells: cells.shown, truncated: requests.isCut || cells.isCut };
    },
    toText(thread) {
      const asked = new Set(thread.requests.flatMap(({ cells }) => cells.map(({ uuid }) => uuid)));
      return [
        threadLine(thread),
        ...(thread.truncated ? ["Earlier turns are left out; raise limit to see them."] : []),
        ...thread.requests.map((request) => `Question: ${request.message}\n${requestText(request)}`),
        ...thread.cells.filter(({ uuid }) => !asked.has(uuid)).map((cell) => `${cell.code}\n${cellText(cell)}`),
      ].join("\n\n");
    },
  }),
};
