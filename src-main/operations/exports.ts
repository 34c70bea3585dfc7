import path from "node:path";
import { z } from "zod";
import { ExportFormat } from "../shared/smartbooks/schedule.ts";
import { DashboardState } from "../shared/smartbooks/settings.ts";
import { SmartbookId } from "./notebook.ts";
import { operation } from "./operation.ts";

export const exportOperations = {
  /** Without a path, the file waits at `/api/downloads/<id>` while the user sees what it holds. */
  export_smartbook: operation({
    scope: "manage",
    input: SmartbookId.extend({
      format: z.enum(ExportFormat.options, `end the file's name in one of: .${ExportFormat.options.join(", .")}`),
      path: z
        .string()
        .refine((file) => path.isAbsolute(file), "give the whole path")
        .optional(),
      detail: z.boolean().optional(),
      max_states: z.int().min(1).max(10_000).optional(),
      state: DashboardState.optional(),
      cell: z.string().optional(),
    }),
    async run({ path: target, ...request }, call) {
      const draft = await call.services.exports.ofSmartbook(request, call);
      if (target) await call.services.exports.saveAs(draft.id, target);
      return { ...draft, path: target };
    },
    toText({ path: file, name, bytes, holdings }) {
      const count = (number: number) => number.toLocaleString("en");
      const lines = holdings && [
        `It holds the figures for ${count(holdings.state_count)} of ${count(holdings.possible_states)} states of its filters, and ${count(holdings.detail_row_count)} detail rows.`,
        ...holdings.left_out.map(
          (title) => `Left out, because it shows single rows: ${title}. Add --detail to include it.`,
        ),
        ...holdings.sources.map((source) => `Source: ${source.name}, read ${source.read_at}`),
      ];
      return [`Wrote ${file ?? name} (${count(Math.ceil(bytes / 1000))} kB).`, ...(lines ?? [])].join("\n");
    },
  }),

  import_smartbook: operation({
    scope: "manage",
    input: z.object({ text: z.string().max(4_000_000) }),
    async run({ text }, { services }) {
      const { readTextFile } = await import("../smartbooks/export/text-file.ts");
      const document = await readTextFile(services.engine, text);
      const smartbook_uuid = services.smartbooks.library.create(document);
      const python_cells = document.cells.filter(({ unapproved }) => unapproved).length;
      return { smartbook_uuid, python_cells, url: services.host.linkTo(`/smartbook/${smartbook_uuid}`) };
    },
    toText: ({ smartbook_uuid, python_cells, url }) =>
      `Imported as ${smartbook_uuid}. Open it at ${url}${python_cells > 0 ? "\nIts Python and plugin calls do not run until you allow it there." : ""}`,
  }),
};
