import type { Outcome } from "../../shared/request.ts";
import type { Inquiry } from "../inquiry.ts";
import { readQuestion } from "./read-question.ts";
import { runPlan } from "./run-plan.ts";

export type InstantOutcome = Extract<Outcome, { status: "completed" }> | { status: "passed"; reason: string };

/** Answers with no model, or passes. A question that comes with dataframes is read against those alone. */
export async function answerInstantly(inquiry: Inquiry): Promise<InstantOutcome> {
  const schema = inquiry.context.cells.length > 0 ? inquiry.context.schema : inquiry.schema;
  const understanding = readQuestion(inquiry.message, schema, inquiry.today);
  if ("reason" in understanding) return { status: "passed", reason: understanding.reason };
  const { answer, figures } = await runPlan(understanding.plan, inquiry, schema);
  inquiry.step({ kind: "reply" });
  return { status: "completed", answered_by: "instant", answer, figures };
}
