import type { ModelMessage } from "ai";
import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { LocalRequest } from "./local-protocol.ts";
import type { Prompt, Reply } from "./model.ts";

const maxQueryTokens = 300;
const maxTurnTokens = 700;

/** A small model's own tool-call format breaks easily, so every turn is one JSON object that a grammar enforces. */
export function requestFor({ instructions, messages, tools, output, sampling }: Prompt): LocalRequest {
  const turns = messages.map((message) => ({
    role: message.role === "assistant" ? ("model" as const) : ("user" as const),
    text: textOf(message),
  }));
  if (output)
    return {
      instructions: `${instructions}\nReply in JSON.`,
      turns,
      schema: z.toJSONSchema(output),
      maxTokens: maxQueryTokens,
      sampling,
    };
  const calls = tools.map(({ name, input }) =>
    objectOf({ tool: { const: name }, input: z.toJSONSchema(input, { io: "input" }) }),
  );
  const hasResults = messages.some(({ role }) => role === "tool");
  return {
    instructions: [
      instructions,
      'Reply with one JSON object: {"tool": name, "input": {…}} to use a tool, or {"answer": text} once you have the result.',
      ...tools.map(({ name, description }) => `- ${name}: ${description}`),
    ].join("\n"),
    turns,
    maxTokens: maxTurnTokens,
    schema: { oneOf: hasResults || calls.length === 0 ? [objectOf({ answer: { type: "string" } }), ...calls] : calls },
  };
}

function objectOf(properties: Record<string, object>) {
  return { type: "object", properties };
}

function textOf({ content }: ModelMessage): string {
  if (typeof content === "string") return content;
  return content
    .map((part) => {
      if (part.type === "tool-call") return JSON.stringify({ tool: part.toolName, input: part.input });
      if (part.type === "tool-result" && part.output.type === "text")
        return `Result of ${part.toolName}:\n${part.output.value}`;
      return part.type === "text" ? part.text : "";
    })
    .join("\n");
}

const Output = z.union([z.object({ answer: z.string() }), z.object({ tool: z.string(), input: z.unknown() })]);

export function replyFrom(text: string, prompt: Prompt): Omit<Reply, "usage"> {
  const parsed = parseWhole(text);
  const output = Output.safeParse(parsed).data;
  if (prompt.output || !output)
    return { text: "", output: parsed, calls: [], messages: [{ role: "assistant", content: text }] };
  if ("answer" in output) return { text: output.answer, calls: [], messages: [{ role: "assistant", content: text }] };
  const { tool: name, input } = output;
  const id = randomUUID();
  return {
    text: "",
    calls: [{ id, name, input }],
    messages: [{ role: "assistant", content: [{ type: "tool-call", toolCallId: id, toolName: name, input }] }],
  };
}

/** The grammar allows only valid JSON, so text that does not parse was cut off at the limit on tokens. */
function parseWhole(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
