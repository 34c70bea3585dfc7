import { z } from "zod";
import { pluginInstructions } from "../../plugins/instructions.ts";
import { callAsCell } from "../../plugins/tool-cell.ts";
import { outputText } from "../../plugins/tool-output.ts";
import type { Model } from "../../models/model.ts";
import type { PluginTool } from "../../shared/plugin.ts";
import { stemsOf } from "../../shared/words.ts";
import type { AnalystServices } from "../analyst.ts";
import type { Inquiry } from "../inquiry.ts";
import { type AgentTool, agentTool, showCell } from "./session.ts";

// Providers take at most 128 tools, and a small model chooses well only among a few.
const maxTools = { large: 64, small: 3 };
const maxEvidenceLength = 50_000;

/** The plugins' tools that the asker may use, and what those plugins tell a model. */
export async function pluginOffer(
  { plugins }: AnalystServices,
  model: Model,
  { workspace: { caller }, message }: Inquiry,
) {
  const installed = caller.scopes.includes("plugins") && !caller.privacy?.schemaOnly ? await plugins.current() : [];
  const all = installed.flatMap(({ tools }) => tools);
  const asked = new Set(stemsOf(message).filter((stem) => stem.length > 3));
  const fit = new Map(
    all.map((tool) => [tool, new Set(stemsOf(`${tool.name} ${tool.description}`)).intersection(asked).size]),
  );
  const ranked = all.toSorted((a, b) => (fit.get(b) ?? 0) - (fit.get(a) ?? 0));
  const chosen = new Set(
    model.votes
      ? ranked.filter((tool) => (fit.get(tool) ?? 0) > 1).slice(0, maxTools.small)
      : ranked.slice(0, maxTools.large),
  );
  return {
    // In their own order, which keeps the prompt the same from one question to the next.
    tools: all.filter((tool) => chosen.has(tool)).map(asAgentTool),
    instructions: pluginInstructions(installed.filter(({ tools }) => tools.some((tool) => chosen.has(tool)))),
  };
}

function asAgentTool({ name, description, input_schema }: PluginTool): AgentTool {
  return agentTool({
    name,
    description,
    // The model is shown the plugin's schema, and the plugin checks the arguments.
    input: z.looseObject({}).meta({ ...input_schema }),
    async run(input, session) {
      const { services, inquiry, evidence } = session;
      const { workspace, language } = inquiry;
      inquiry.step({ kind: "run", detail: name });
      const { output, cell } = await callAsCell(services, { name, input, caller: workspace.caller, language }, inquiry);
      evidence.give(outputText(output).slice(0, maxEvidenceLength), { isFinding: true });
      return showCell(session, workspace.keep(cell));
    },
  });
}
