import type { z } from "zod";
import type { Model, Prompt, Reply, ToolSpec } from "../../models/model.ts";
import { cellText } from "../../shared/cell-text.ts";
import { disclosed } from "../../shared/privacy.ts";
import { presentCell, type StoredCell } from "../../threads/stored-cell.ts";
import type { AnalystServices } from "../analyst.ts";
import { type Evidence, rowsShown } from "../grounding/evidence.ts";
import type { Inquiry } from "../inquiry.ts";
import { asData } from "./schema-text.ts";

/** The state of one run of the agent. */
export interface Session {
  services: AnalystServices;
  /** Its workspace acts as the model, which may see less than the asker. */
  inquiry: Inquiry;
  model: Model;
  tools: AgentTool[];
  evidence: Evidence;
  /** The cells made so far. */
  cells: StoredCell[];
  tokensUsed: number;
  /** Set when the model asks the user something, which ends the run. */
  question?: { question: string; suggestions: string[] };
}

export interface AgentTool<Input = unknown> extends ToolSpec {
  input: z.ZodType<Input>;
  /** Returns what the model reads. */
  run(input: Input, session: Session): Promise<string>;
}

export const agentTool = <Input>(tool: AgentTool<Input>): AgentTool => tool;

/** Takes a new cell into the evidence, and returns it as the model reads it. */
export async function showCell(session: Session, cell: StoredCell): Promise<string> {
  session.cells.push(cell);
  const witness = await session.evidence.add(cell);
  const typed = witness?.columns.filter(({ origin }) => origin === "invented").map(({ name }) => name) ?? [];
  const caution =
    typed.length > 0
      ? `\nThese columns hold numbers typed into the code, so they cannot be quoted: ${typed.join(", ")}.`
      : "";
  return cellAsData(cell, session.inquiry, rowsShown) + caution;
}

/** The one form in which a model reads a result. */
export function cellAsData(cell: StoredCell, { workspace }: Inquiry, maxRows?: number): string {
  const { privacy } = workspace.caller;
  const advice = privacy?.schemaOnly ? "\nCite its values as usual. Cifra prints them for the user." : "";
  return asData(cellText(disclosed(presentCell(cell, { maxRows }), privacy))) + advice;
}

/** One call of the model, counted and recorded. */
export async function consult(session: Session, prompt: Prompt, onText?: (text: string) => void): Promise<Reply> {
  const { services, inquiry, model } = session;
  const onSend = (body: string) => services.modelRecords.add(inquiry.requestUuid, model.name, body);
  const reply = await model.respond(prompt, { signal: inquiry.signal, onText, onSend });
  session.tokensUsed += reply.usage.inputTokens + reply.usage.outputTokens;
  inquiry.spend(reply.usage);
  return reply;
}
