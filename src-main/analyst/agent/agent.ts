import type { ModelMessage, ToolResultPart } from "ai";
import { z } from "zod";
import type { Model, Prompt, ToolCall } from "../../models/model.ts";
import { Problem } from "../../shared/problem.ts";
import type { Outcome } from "../../shared/request.ts";
import type { AnalystServices } from "../analyst.ts";
import { Evidence } from "../grounding/evidence.ts";
import type { Inquiry } from "../inquiry.ts";
import { conclude, draftShower } from "./conclude.ts";
import { pluginOffer } from "./plugin-tools.ts";
import { instructionsFor, messagesFor } from "./prompt.ts";
import { consult, type Session } from "./session.ts";
import { toolsFor } from "./tools.ts";
import { answerByVote, suitsVoting } from "./voting.ts";

const maxSteps = 12;
const maxTokens = 400_000;
const maxCallsInAStep = 8;
const maxFailuresInARow = 4;

/** Lets a model work with tools until it answers. A failed call goes back to it as a hint for repair. */
export async function answerWithModel(services: AnalystServices, model: Model, inquiry: Inquiry): Promise<Outcome> {
  const evidence = await evidenceFor(services, inquiry);
  const plugins = await pluginOffer(services, model, inquiry);
  const tools = [...toolsFor(model, inquiry.workspace.caller), ...plugins.tools];
  const session: Session = { services, inquiry, model, evidence, tools, cells: [], tokensUsed: 0 };
  if (plugins.tools.length === 0 && suitsVoting(session)) return answerByVote(session);

  const messages: ModelMessage[] = messagesFor(inquiry);
  const instructions = [instructionsFor(inquiry), plugins.instructions].filter(Boolean).join("\n\n");
  const prompt: Prompt = { instructions, messages, tools: session.tools };
  let failures = 0;
  for (let step = 1; step <= maxSteps; step++) {
    if (session.tokensUsed > maxTokens) {
      throw new Problem(
        "token-limit",
        `The model used over ${maxTokens} tokens without reaching an answer. Ask a narrower question.`,
      );
    }
    if (step === maxSteps)
      messages.push({ role: "user", content: "No steps are left. Answer now from what you have found." });
    inquiry.step({ kind: "think", detail: model.name });
    const reply = await consult(session, prompt, draftShower(session));
    messages.push(...reply.messages);
    if (reply.calls.length === 0) return conclude(session, prompt, reply.text);
    inquiry.draft("");

    const results: ToolResultPart[] = [];
    for (const [index, call] of reply.calls.entries()) {
      const { value, failed } =
        index < maxCallsInAStep
          ? await perform(call, session)
          : { value: "Not run: too many calls at once.", failed: false };
      if (session.question) return { status: "needs_input", ...session.question, tables: [] };
      failures = failed ? failures + 1 : 0;
      if (failures >= maxFailuresInARow) {
        throw new Problem(
          "model-gave-up",
          "The model could not write a query that works. Reword the question, or choose a stronger model.",
        );
      }
      results.push({ type: "tool-result", toolCallId: call.id, toolName: call.name, output: { type: "text", value } });
    }
    messages.push({ role: "tool", content: results });
  }
  throw new Problem(
    "step-limit",
    `The model had not reached an answer after ${maxSteps} steps. Ask a narrower question.`,
  );
}

async function evidenceFor({ engine, cells }: AnalystServices, inquiry: Inquiry): Promise<Evidence> {
  const { schema, history, context, workspace } = inquiry;
  const evidence = new Evidence(engine, (name) => cells.named(workspace.threadUuid, name));
  evidence.isUnseen = workspace.caller.privacy?.schemaOnly ?? false;
  const definitions = (schema.metrics ?? []).flatMap(({ expression, filter = "" }) => [expression, filter]);
  for (const text of [
    inquiry.message,
    ...history.map(({ message }) => message),
    ...(schema.houseRules ?? []),
    ...definitions,
  ])
    evidence.give(text);
  for (const name of [
    inquiry.today,
    ...schema.tables.flatMap((table) => [table.name, ...table.columns.map((column) => column.name)]),
  ])
    evidence.names.add(name);
  for (const cell of [...history.flatMap((exchange) => exchange.cells), ...context.cells]) await evidence.add(cell);
  return evidence;
}

async function perform(call: ToolCall, session: Session): Promise<{ value: string; failed: boolean }> {
  try {
    const tool = session.tools.find(({ name }) => name === call.name);
    if (!tool)
      throw new Problem(
        "unknown-tool",
        `There is no tool "${call.name}". Use ${session.tools.map(({ name }) => name).join(", ")}.`,
      );
    const input = tool.input.safeParse(call.input);
    if (!input.success)
      throw new Problem("invalid-input", `The arguments are not valid. ${z.prettifyError(input.error)}`);
    return { value: await tool.run(input.data, session), failed: false };
  } catch (error) {
    if (!(error instanceof Problem) || session.inquiry.signal.aborted) throw error;
    // The code, not the message, which may quote what the model made up.
    session.inquiry.step({ kind: "repair", detail: error.code });
    return { value: `Error: ${error.message}`, failed: true };
  }
}
