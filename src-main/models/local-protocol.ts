export interface LocalRequest {
  instructions: string;
  turns: { role: "user" | "model"; text: string }[];
  /** The JSON Schema that the output is held to. */
  schema: object;
}

export type ToLocalModel = { request: LocalRequest } | { cancel: true };

export type FromLocalModel = { text: string; inputTokens: number; outputTokens: number } | { error: string };
