export interface LocalRequest {
  instructions: string;
  turns: { role: "user" | "model"; text: string }[];
  /** The JSON Schema that the output is held to. */
  schema?: object;
  maxTokens: number;
  sampling?: { temperature: number; seed: number };
}

export type ToLocalModel = { request: LocalRequest } | { cancel: true };

export type FromLocalModel = { text: string; inputTokens: number; outputTokens: number } | { error: string };
