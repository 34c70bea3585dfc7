import type { Schema } from "../../catalog/schema.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import type { Plan } from "../../shared/plan.ts";
import type { Inquiry } from "../inquiry.ts";
import { describePlan, describeResult, nameFor } from "./describe.ts";

/** Runs a plan as a cell of the thread, on today's calendar, and words its result in the question's language. */
export async function runPlan(plan: Plan, inquiry: Inquiry, schema: Schema = inquiry.schema) {
  const sql = compilePlan(plan, schema, inquiry.today);
  const reading = describePlan(plan);
  inquiry.step({ kind: "read", detail: reading });
  inquiry.step({ kind: "run" });
  const cell = await inquiry.workspace.runSql(sql, inquiry, { name: nameFor(plan), plan });
  const { text, figures } = describeResult(plan, cell);
  return { cell, answer: `${text} I read the question as: ${reading}.`, figures };
}
