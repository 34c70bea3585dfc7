import { z } from "zod";
import { quoteName } from "../../engine/quote.ts";
import type { Model } from "../../models/model.ts";
import type { Caller } from "../../shared/caller.ts";
import { Problem } from "../../shared/problem.ts";
import { sqlCell } from "../../threads/stored-cell.ts";
import { ground } from "../grounding/ground.ts";
import { calculateTool } from "./calculate-tool.ts";
import { chartTool, planTool } from "./plan-tools.ts";
import { pythonToolsFor } from "./python-tool.ts";
import { asData, mentionedValues, schemaText } from "./schema-text.ts";
import { type AgentTool, agentTool, cellAsData, showCell } from "./session.ts";

/** A small model gets fewer and simpler tools: it chooses badly among many, and a plan's schema would fill its context. */
export function toolsFor(model: Model, caller: Caller): AgentTool[] {
  const basic = [runSql, searchData, ...(caller.privacy?.schemaOnly ? [] : [lookAtValues]), askUser];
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

const lookAtValues = agentTool({
  name: "look_at_values",
  description: "Lists a column's most frequent values, or those that contain some text. The user does not see this.",
  input: z.object({ table: z.string(), column: z.string(), containing: z.string().optional() }),
  async run({ table, column, containing = "" }, { services, inquiry }) {
    inquiry.step({ kind: "search" });
    const { caller, findDataframe } = inquiry.workspace;
    const field = quoteName(column);
    const sql = `SELECT ${field} FROM ${table} WHERE contains(lower(strip_accents(${field}::VARCHAR)), lower(strip_accents($1))) GROUP BY 1 ORDER BY count(*) DESC LIMIT 30`;
    const result = await services.runner.run({ sql, values: [containing], caller, findDataframe }, inquiry);
    const cell = sqlCell("values", sql, result, services.now());
    services.cells.keepLoose(cell);
    return cellAsData(cell, inquiry);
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
