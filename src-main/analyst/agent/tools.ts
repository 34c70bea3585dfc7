import { z } from "zod";
import type { Model } from "../../models/model.ts";
import type { Caller } from "../../shared/caller.ts";
import { Problem } from "../../shared/problem.ts";
import { ground } from "../grounding/ground.ts";
import { calculateTool } from "./calculate-tool.ts";
import { chartTool, planTool } from "./plan-tools.ts";
import { pythonToolsFor } from "./python-tool.ts";
import { asData, mentionedValues, schemaText } from "./schema-text.ts";
import { type AgentTool, agentTool, showCell } from "./session.ts";
import { valuesTool } from "./values-tool.ts";

/** A small model gets fewer and simpler tools: it chooses badly among many, and a plan's schema would fill its context. */
export function toolsFor(model: Model, caller: Caller): AgentTool[] {
  const basic = [runSql, searchData, ...(caller.privacy?.schemaOnly ? [] : [valuesTool]), askUser];
  return model.votes ? basic : [...basic, planTool, calculateTool, chartTool, ...pythonToolsFor(caller)];
}

const runSql = agentTool({
  name: "run_sql",
  description: "Runs one read-only query. Its result is shown to the user, and later queries can read it by its name.",
  input: z.object({ sql: z.string(), name: z.string().optional() }),
  async run({ sql, name = "result" }, session) {
    const { inquiry } = session;
    inquiry.step({ kind: "run" });
    return showCell(session, await inquiry.workspace.runSql(sql, inquiry, { name }));
  },
});

const searchData = agentTool({
  name: "search_data",
  description: "Finds more tables, with their columns, sample values and joins.",
  input: z.object({ query: z.string() }),
  async run({ query }, { services, inquiry, evidence }) {
    inquiry.step({ kind: "search" });
    const { caller } = inquiry.workspace;
    const schema = await services.catalog.retrieve(services.sources.viewFor(caller), query, 6, inquiry.signal);
    inquiry.workspace.drawOn(schema.found.map(({ source }) => source));
    for (const { name } of schema.tables.flatMap((table) => [table, ...table.columns])) evidence.names.add(name);
    return [schemaText(schema, query), ...mentionedValues(schema).map(asData)].join("\n");
  },
});

const askUser = agentTool({
  name: "ask_user",
  description: "Asks the user a question, with up to five replies for them to pick from.",
  input: z.object({ question: z.string(), suggestions: z.array(z.string()).max(5).default([]) }),
  async run({ question, suggestions }, session) {
    const faultIn = (text: string) => ground(text, session.evidence, session.inquiry.language).faults[0];
    const fault = faultIn(question);
    if (fault) throw new Problem("ungrounded-question", `Ask without figures of your own. ${fault}`);
    // The question may go back to a client that is not to see values.
    if (session.evidence.isUnseen && question.includes("{{"))
      throw new Problem("not-allowed", "Ask without citing values.");
    const asked = question.includes("{{")
      ? ground(question, session.evidence, session.inquiry.language).text
      : question;
    session.question = {
      question: asked,
      suggestions: suggestions.filter((text) => !faultIn(text) && !text.includes("{{")),
    };
    return "";
  },
});
