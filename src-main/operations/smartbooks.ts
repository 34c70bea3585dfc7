import { z } from "zod";
import { Uuid } from "../shared/ids.ts";
import { InputValue } from "../shared/smartbooks/settings.ts";
import { faultOf, smartbookCellText } from "../smartbooks/notebook/present.ts";
import { saveThread } from "../smartbooks/save-thread.ts";
import { dashboardOperations, presentPublication } from "./dashboards.ts";
import { exportOperations } from "./exports.ts";
import { notebookOperations, SmartbookId } from "./notebook.ts";
import { operation } from "./operation.ts";
import { resultOperations } from "./results.ts";

/** Checked after it is read, so that the values' long schema stays out of the list of tools. */
const GivenInputs = z
  .record(z.string(), z.unknown())
  .describe("By input name: a value, a list, or {start, end} dates")
  .nullish()
  .transform((inputs) => inputs ?? {})
  .pipe(z.record(z.string(), InputValue));

export const smartbookOperations = {
  ...resultOperations,
  ...notebookOperations,
  ...dashboardOperations,
  ...exportOperations,

  save_to_smartbook: operation({
    scope: "save",
    tool: {
      description:
        "Saves the thread's pending results to its Smartbook, a notebook that can be run again. Returns a link to it.",
    },
    input: z.object({ thread_uuid: Uuid }),
    async run({ thread_uuid }, { services, caller }) {
      const saved = await saveThread(services, services.threads.get(caller, thread_uuid).uuid);
      if (saved.saved_cells.length > 0) services.events.emit({ topic: "saved", threadUuid: thread_uuid });
      return { ...saved, url: services.host.linkTo(`/smartbook/${saved.smartbook_uuid}`) };
    },
    toText: ({ smartbook_uuid, saved_cells, url }) =>
      `${saved_cells.length > 0 ? `Saved cells ${saved_cells.join(", ")}` : "Nothing new to save"}. smartbook_uuid ${smartbook_uuid}. The user can open it at ${url}`,
  }),

  run_smartbook: operation({
    scope: "query",
    tool: { description: "Runs a Smartbook on today's data and returns its cells. inputs apply to this run only." },
    input: SmartbookId.extend({ inputs: GivenInputs }),
    async run({ smartbook_uuid, inputs }, call) {
      const smartbook = await call.services.smartbooks.run(call.caller, smartbook_uuid, inputs, call);
      const cause = smartbook.cells.find((cell) => cell.run.status !== "blocked" && faultOf(cell, cell.run));
      const code = cause?.run.status === "failed" ? cause.run.error.code : cause?.run.status;
      const error = cause && { code, message: faultOf(cause, cause.run) };
      return { ...smartbook, smartbook_uuid, status: error ? "failed" : "completed", error };
    },
    toText: ({ title, uuid, cells }) =>
      [`${title} (smartbook_uuid ${uuid})`, ...cells.map(smartbookCellText)].join("\n\n"),
  }),

  publish_smartbook: operation({
    scope: "save",
    tool: {
      description:
        "Publishes a Smartbook as a view-only dashboard with filters, and returns its local url. frozen keeps today's data.",
    },
    input: SmartbookId.extend({
      inputs: GivenInputs,
      frozen: z.boolean().default(false),
      drill: z.boolean().default(true).describe("Viewers may see the rows behind figures"),
    }),
    async run({ smartbook_uuid, ...options }, call) {
      const publication = await call.services.dashboards.publish(call.caller, smartbook_uuid, options, call);
      return { smartbook_uuid, ...presentPublication(call.services, publication) };
    },
    toText: ({ url, frozen, smartbook_uuid }) =>
      `Published smartbook_uuid ${smartbook_uuid}, ${frozen ? "frozen with today's data" : "live"}. It opens on this computer at ${url}`,
  }),

  get_smartbook: operation({
    scope: "query",
    input: SmartbookId,
    run: ({ smartbook_uuid }, { services, caller }) => services.smartbooks.get(caller, smartbook_uuid),
  }),

  list_smartbooks: operation({
    scope: "manage",
    input: z.object({}),
    run(_, { services }) {
      const all = services.smartbooks.library.list();
      return {
        smartbooks: all.filter(({ trashed_at }) => !trashed_at),
        trash: all.filter(({ trashed_at }) => trashed_at),
      };
    },
    toText: ({ smartbooks }) =>
      smartbooks.map(({ uuid, title }) => `${uuid}  ${title}`).join("\n") || "There are no Smartbooks yet.",
  }),
};
