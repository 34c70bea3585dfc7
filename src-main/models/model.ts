import type { ModelMessage } from "ai";
import type { z } from "zod";
import type { Job } from "../shared/events.ts";

export interface ToolSpec {
  name: string;
  description: string;
  input: z.ZodType;
}

export interface Prompt {
  instructions: string;
  messages: ModelMessage[];
  tools: ToolSpec[];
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
  /** The reply as it must be sent back in the next prompt, with whatever the provider attached to it. */
  messages: ModelMessage[];
  usage: { inputTokens: number; outputTokens: number };
}

/** One step of a conversation. The loop is the agent's, so it is the same for every model. */
export interface Model {
  name: string;
  respond(prompt: Prompt, job: Job): Promise<Reply>;
}
