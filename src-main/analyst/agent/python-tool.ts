import { z } from "zod";
import type { Caller } from "../../shared/caller.ts";
import { type AgentTool, agentTool, showCell } from "./session.ts";

export function pythonToolsFor({ scopes, privacy }: Caller): AgentTool[] {
  return scopes.includes("python") && !privacy?.schemaOnly ? [runPython] : [];
}

const runPython = agentTool({
  name: "run_python",
  description:
    "Runs Python for what SQL cannot do, such as a regression, a test or a forecast. It has pandas (pd), NumPy (np), SciPy, statsmodels and matplotlib (plt), and no network. Earlier results are DataFrames under their names. End with an expression: its value is the result, and only that can be cited, not what is printed.",
  input: z.object({ code: z.string(), name: z.string().optional() }),
  async run({ code, name = "python" }, session) {
    const { services, inquiry } = session;
    const { workspace } = inquiry;
    inquiry.step({ kind: "run" });
    const request = { code, name, caller: workspace.caller, containerUuid: workspace.threadUuid };
    return showCell(session, workspace.keep(await services.python.cell(request, inquiry)));
  },
});
