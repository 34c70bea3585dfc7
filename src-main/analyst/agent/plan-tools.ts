import { z } from "zod";
import { checkChart } from "../../shared/charts/chart.ts";
import { ChartSchema } from "../../shared/charts/chart-schema.ts";
import { Plan } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import { runPlan } from "../instant/run-plan.ts";
import { agentTool, showCell } from "./session.ts";

export const planTool = agentTool({
  name: "run_plan",
  description:
    "Runs a query given as a plan, which cannot double-count across joins and knows the glossary's metrics. Prefer it for totals, shares and changes over several tables.",
  input: z.object({ plan: Plan }),
  run: async ({ plan }, session) => showCell(session, (await runPlan(plan, session.inquiry)).cell),
});

export const chartTool = agentTool({
  name: "chart",
  description:
    "Changes how a result is drawn. Every result already gets a fitting chart, so use this only when the user asks for a kind.",
  input: z.object({ result: z.string(), chart: ChartSchema }),
  async run({ result, chart }, { services: { cells, threads }, inquiry: { workspace } }) {
    const cell = workspace.findDataframe(result) && cells.named(workspace.threadUuid, result);
    if (!cell?.frame) throw new Problem("unknown-dataframe", `There is no result named "${result}".`);
    checkChart(chart, cell.frame.columns);
    // A title would be the model's own words, which nothing grounds.
    cells.save(workspace.threadUuid, { ...cell, chart: { ...chart, title: undefined } });
    threads.touch(workspace.threadUuid);
    return "The chart is shown with the result.";
  },
});
