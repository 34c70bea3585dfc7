import type { ModelMessage, ToolResultPart } from "ai";
import { z } from "zod";
import type { Model, ToolCall } from "../../models/model.ts";
import { Problem } from "../../shared/problem.ts";
import type { Outcome } from "../../shared/request.ts";
import type { AnalystServices } from "../analyst.ts";
import { ground } from "../grounding/ground.ts";
import type { Inquiry } from "../inquiry.ts";
import { instructionsFor, messagesFor } from "./prompt.ts";
import { type AgentTool, builtInTools, type Session } from "./tools.ts";

const maxSteps = 12;
const maxFailuresInARow = 4;

/** Lets a model work with tools until it answers. A failed call goes back to it as a hint for repair. */
export async function answerWithModel(services: AnalystServices, model: Model, inquiry: Inquiry): Promise<Outcome> {
  const session: Session = { services, inquiry, cells: [] };
  const instructions = instructionsFor(inquiry);
  const messages: ModelMessage[] = messagesFor(inquiry);
  let failures = 0;

  for (let step = 0; step < maxSteps; step++) {
    inquiry.step({ kind: "think", detail: model.name });
    const reply = await model.respond({ instructions, messages, tools: builtInTools }, inquiry);
    if (reply.calls.length === 0) return conclude(session, reply.text);

    const results: ToolResultPart[] = [];
    for (const call of reply.calls) {
      const { value, failed } = await perform(builtInTools, call, session);
      if (session.question) return { status: "needs_input", ...session.question, tables: [] };
      failures = failed ? failures + 1 : 0;
      if (failures >= maxFailuresInARow) {
        throw new Problem(
          "model-gave-up",
          `The model could not write a call that works. Reword the question, or choose a stronger model. The last error was: ${value}`,
        );
      }
      results.push({ type: "tool-result", toolCallId: call.id, toolName: call.name, output: { type: "text", value } });
    }
    messages.push(...reply.messages, { role: "tool", content: results });
  }
  throw new Problem(
    "step-limit",
    `The model had not reached an answer after ${maxSteps} steps. Ask a narrower question.`,
  );
}

async function perform(
  tools: AgentTool[],
  call: ToolCall,
  session: Session,
): Promise<{ value: string; failed: boolean }> {
  try {
    const tool = tools.find(({ name }) => name === call.name);
    if (!tool)
      throw new Problem(
        "unknown-tool",
        `There is no tool "${call.name}". Use ${tools.map(({ name }) => name).join(", ")}.`,
      );
    const input = tool.input.safeParse(call.input);
    if (!input.success)
      throw new Problem("invalid-input", `The arguments are not valid. ${z.prettifyError(input.error)}`);
    return { value: await tool.run(input.data, session), failed: false };
  } catch (error) {
    if (!(error instanceof Problem) || session.inquiry.signal.aborted) throw error;
    session.inquiry.step({ kind: "repair", detail: error.message.split("\n")[0] });
    return { value: `Error: ${error.message}`, failed: true };
  }
}

function conclude({ inquiry, cells }: Session, draft: string): Outcome {
  inquiry.step({ kind: "reply" });
  const earlier = [...inquiry.context.cells, ...inquiry.history.flatMap((exchange) => exchange.cells)];
  const { text, figures } = ground(draft, [...cells.toReversed(), ...earlier], inquiry.message);
  if (!text && cells.length === 0) {
    throw new Problem(
      "ungrounded-answer",
      "The model gave no answer that the data supports. Reword the question, or choose a stronger model.",
    );
  }
  return { status: "completed", answered_by: "model", answer: text || "The result is in the table.", figures };
}
