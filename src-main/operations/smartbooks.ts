import { z } from "zod";
import { cellText } from "../shared/cell-text.ts";
import { Uuid } from "../shared/ids.ts";
import { operation } from "./operation.ts";
import { resultOperations } from "./results.ts";

const SmartbookId = z.object({ smartbook_uuid: Uuid });

export const smartbookOperations = {
  ...resultOperations,

  save_to_smartbook: operation({
    scope: "save",
    tool: {
      description:
        "Saves the thread's pending results to its Smartbook, a notebook that can be run again. Returns a link to it.",
    },
    input: z.object({ thread_uuid: Uuid }),
    run({ thread_uuid }, { services, caller }) {
      const saved = services.smartbooks.saveThread(services.threads.get(caller, thread_uuid));
      if (saved.saved_cells.length > 0) services.events.emit({ topic: "saved", threadUuid: thread_uuid });
      return { ...saved, url: services.host.linkTo(`/smartbook/${saved.smartbook_uuid}`) };
    },
    toText: ({ smartbook_uuid, saved_cells, url }) =>
      `${saved_cells.length > 0 ? `Saved cells ${saved_cells.join(", ")}` : "Nothing new to save"}. smartbook_uuid ${smartbook_uuid}. The user can open it at ${url}`,
  }),

  run_smartbook: operation({
    scope: "query",
    tool: { description: "Runs a Smartbook again on today's data and returns its cells." },
    input: SmartbookId,
    run: ({ smartbook_uuid }, call) => call.services.smartbooks.run(call.caller, smartbook_uuid, call),
    toText: ({ title, uuid, cells }) => [`${title} (smartbook_uuid ${uuid})`, ...cells.map(cellText)].join("\n\n"),
  }),

  get_smartbook: operation({
    scope: "query",
    input: SmartbookId,
    run: ({ smartbook_uuid }, { services, caller }) => services.smartbooks.get(caller, smartbook_uuid),
  }),

  list_smartbooks: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ smartbooks: services.smartbooks.list() }),
  }),
};
