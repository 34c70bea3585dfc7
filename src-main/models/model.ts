import type { ModelMessage } from "ai";
import type { z } from "zod";

export interface ToolSpec {
  name: string;
  description: string;
  input: z.ZodType;
}

export interface Prompt {
  instructions: string;
  messages: ModelMessage[];
  tools: ToolSpec[];
  /** Holds the whole reply to this shape. Only for a model that has `votes`. */
  output?: z.ZodType;
  /** Without it, the model gives its likeliest reply. */
  sampling?: { temperature: number; seed: number };
}

export interface ToolCall {
  id: string;
  name: string;
  /** As the model wrote it: not yet checked against the tool's schema. */
  input: unknown;
}

export interface Reply {
  text: string;
  calls: ToolCall[];
  /** The reply as data, when the prompt asked for that and the model finished it. */
  output?: unknown;
  /** The reply as it must be sent back in the next prompt, with whatever the provider attached to it. */
  messages: ModelMessage[];
  usage: { inputTokens: number; outputTokens: number };
}

export interface ModelCall {
  signal: AbortSignal;
  /** Gets the reply's text so far, as it streams. */
  onText?: (textSoFar: string) => void;
  /** Gets exactly what is sent, each time that it is. */
  onSend: (body: string) => void;
}

/** One step of a conversation. The loop is the agent's, so it is the same for every model. */
export interface Model {
  name: string;
  /** How many drafts of a query to put to a vote. Set for a model whose calls cost nothing but time. */
  votes?: number;
  respond(prompt: Prompt, call: ModelCall): Promise<Reply>;
}
