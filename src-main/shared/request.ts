import type { FoundTable } from "./catalog.ts";
import type { Cell } from "./cell.ts";
import type { ProblemReport } from "./problem.ts";

/** A number in an answer, and the place in a result that it was printed from. */
export interface Figure {
  text: string;
  cell_uuid: string;
  row: number;
  column: string;
}

export interface Step {
  kind: "retrieve" | "download" | "recall" | "read" | "think" | "search" | "run" | "repair" | "reply";
  detail?: string;
}

export type Answerer = "memory" | "instant" | "model";

export type Outcome =
  | { status: "completed"; answered_by: Answerer; answer: string; figures: Figure[] }
  | { status: "needs_input"; question: string; suggestions: string[]; tables: FoundTable[] }
  | { status: "failed"; error: ProblemReport }
  | { status: "cancelled" };

export type RequestState = { status: "processing"; draft?: string } | Outcome;

export type ChatRequest = RequestState & {
  uuid: string;
  request_uuid: string;
  thread_uuid: string;
  message: string;
  asked_by: string;
  created_at: string;
  steps: Step[];
  /** Present once a model has been called. */
  usage?: { model_calls: number; input_tokens: number; output_tokens: number };
  cells: Cell[];
  sources: string[];
};

export interface Thread {
  uuid: string;
  thread_uuid: string;
  title: string;
  created_by: string;
  updated_at: string;
  smartbook_uuid: string | null;
}

/** What a thread is called until its first question, in each language. */
export const untitledThread = ["New thread", "Nueva conversación", "Nova conversa"] as const;
