import { z } from "zod";
import { outputText, type ToolOutput } from "../plugins/tool-output.ts";
import { requireScope } from "../shared/caller.ts";
import { Uuid } from "../shared/ids.ts";
import { faultText, type Plugin } from "../shared/plugin.ts";
import { presentCell } from "../threads/stored-cell.ts";
import { Workspace } from "../threads/workspace.ts";
import { operation } from "./operation.ts";
import { addSmartbookTool, smartbookOrigin } from "./smartbook-tools.ts";

const toolCalls = () => import("../plugins/call-tool.ts");
const toolCells = () => import("../plugins/tool-cell.ts");

const name = z.string().trim().min(1).max(200);
const ToolInput = z.object({
  name,
  arguments: z.record(z.string(), z.unknown()).default({}),
  language: z.string().max(35).optional(),
});

function pluginText({ name: pluginName, kind, origin, tools, faults }: Plugin): string {
  return [
    `${pluginName} (${kind}, from ${origin})`,
    ...tools.map((tool) => `  ${tool.name}: ${tool.description.split("\n")[0]}`),
    ...faults.map((fault) => `  Warning: ${faultText(fault)}`),
  ].join("\n");
}

export const pluginOperations = {
  add_plugin: operation({
    scope: "manage",
    input: z.object({
      origin: z.string().trim().min(1).max(4000),
      name: name.optional(),
      /** For a Smartbook: what the AI reads. */
      description: z.string().trim().min(1).max(4000).optional(),
      time_limit_seconds: z.number().positive().max(3600).default(30),
    }),
    async run({ origin, name: alias, description, time_limit_seconds }, call) {
      const { plugins } = call.services;
      const options = { alias, time_limit_seconds };
      const adding = origin.startsWith(smartbookOrigin)
        ? addSmartbookTool(call.services, origin, { ...options, description }, call)
        : plugins.add(origin, options, call);
      return plugins.present(await adding);
    },
    toText: (plugin) => `Added ${pluginText(plugin)}`,
  }),

  list_plugins: operation({
    scope: "manage",
    input: z.object({}),
    run: async (_, { services: { plugins } }) => ({
      plugins: (await plugins.current()).map((plugin) => plugins.present(plugin)),
    }),
    toText: ({ plugins }) =>
      plugins.map(pluginText).join("\n\n") || "There are no plugins. Add one with `cifra plugin add`.",
  }),

  remove_plugin: operation({
    scope: "manage",
    input: z.object({ name }),
    async run(input, { services: { plugins } }) {
      await plugins.remove(plugins.named(input.name));
      return { removed: input.name };
    },
    toText: ({ removed }) => `Removed ${removed}.`,
  }),

  /** What every plugin tool is over MCP. */
  call_plugin_tool: operation({
    scope: "plugins",
    input: ToolInput.extend({ thread_uuid: Uuid.optional() }),
    async run({ name: tool, arguments: input, language, thread_uuid }, call): Promise<ToolOutput> {
      const { services, caller } = call;
      if (thread_uuid) requireScope(caller, "query");
      const workspace = thread_uuid ? new Workspace(services, caller, thread_uuid) : undefined;
      const request = { name: tool, input, caller, language };
      if (!workspace) return (await (await toolCalls()).callTool(services, request, call)).output;
      const { output, cell: made } = await (await toolCells()).callAsCell(services, request, call);
      const cell = workspace.keep(made);
      return { ...output, cell_uuid: cell.uuid, cell_name: cell.name };
    },
    toText: outputText,
  }),

  /** For the window's form: the result as a cell outside any thread. */
  try_plugin_tool: operation({
    scope: "manage",
    input: ToolInput,
    async run({ name: tool, arguments: input, language }, call) {
      const { services, caller } = call;
      const request = { name: tool, input, caller, language };
      const { cell } = await (await toolCells()).callAsCell(services, request, call);
      services.cells.keepLoose(cell);
      return presentCell(cell);
    },
  }),
};
