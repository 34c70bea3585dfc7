import { z } from "zod";
import type { ToolSpec } from "../../models/model.ts";
import { cellText } from "../../shared/cell-text.ts";
import { presentCell, type StoredCell } from "../../threads/stored-cell.ts";
import type { AnalystServices } from "../analyst.ts";
import type { Inquiry } from "../inquiry.ts";
import { schemaText } from "./prompt.ts";

/** The state of one run of the agent. */
export interface Session {
  services: AnalystServices;
  inquiry: Inquiry;
  cells: StoredCell[];
  /** Set when the model asks the user something, which ends the run. */
  question?: { question: string; suggestions: string[] };
}

export interface AgentTool<Input = unknown> extends ToolSpec {
  input: z.ZodType<Input>;
  /** Returns what the model reads. */
  run(input: Input, session: Session): Promise<string>;
}

const agentTool = <Input>(tool: AgentTool<Input>): AgentTool => tool;

const rowsShown = 40;

export const builtInTools: AgentTool[] = [
  agentTool({
    name: "run_sql",
    description:
      "Runs one read-only DuckDB query. Its result is shown to the user, and later queries can read it by its name.",
    input: z.object({ sql: z.string(), name: z.string().optional() }),
    async run({ sql, name = "result" }, { inquiry, cells }) {
      inquiry.step({ kind: "run" });
      const cell = await inquiry.workspace.runSql(sql, inquiry, { name });
      cells.push(cell);
      return cellText(presentCell(cell, { maxRows: rowsShown }));
    },
  }),
  agentTool({
    name: "search_data",
    description: "Finds more tables, with their columns, sample values and joins.",
    input: z.object({ query: z.string() }),
    async run({ query }, { services, inquiry }) {
      inquiry.step({ kind: "search", detail: query });
      const { caller, threadUuid } = inquiry.workspace;
      const schema = await services.catalog.retrieve(services.sources.viewFor(caller), query, 6, inquiry.signal);
      services.threads.touch(threadUuid, { sourceIds: schema.found.map(({ source }) => source.id) });
      return schemaText(schema);
    },
  }),
  agentTool({
    name: "ask_user",
    description: "Asks the user a question. Use it only when different readings would give different answers.",
    input: z.object({ question: z.string(), suggestions: z.array(z.string()).max(5).default([]) }),
    async run(question, session) {
      session.question = question;
      return "";
    },
  }),
];
