import type { Outcome } from "../../shared/request.ts";
import type { Inquiry } from "../inquiry.ts";
import { describePlan, describeResult, nameFor } from "./describe.ts";
import { readQuestion } from "./read-question.ts";

export type InstantOutcome = Extract<Outcome, { status: "completed" }> | { status: "passed"; reason: string };

/** Answers with no model, or passes. A question that comes with dataframes is read against those alone. */
export async function answerInstantly(inquiry: Inquiry): Promise<InstantOutcome> {
  const schema = inquiry.context.cells.length > 0 ? inquiry.context.schema : inquiry.schema;
  const understanding = readQuestion(inquiry.message, schema, inquiry.today);
  if ("reason" in understanding) return { status: "passed", reason: understanding.reason };
  const { plan, sql } = understanding;
  const reading = describePlan(plan);
  inquiry.step({ kind: "read", detail: reading });
  inquiry.step({ kind: "run" });
  const cell = await inquiry.workspace.runSql(sql, inquiry, { name: nameFor(plan), plan });
  inquiry.step({ kind: "reply" });
  const { text, figures } = describeResult(plan, cell);
  return {
    status: "completed",
    answered_by: "instant",
    answer: `${text} I read the question as: ${reading}.`,
    figures,
  };
}
