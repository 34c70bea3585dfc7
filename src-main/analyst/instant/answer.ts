import type { Schema } from "../../catalog/schema.ts";
import type { Plan } from "../../shared/plan.ts";
import type { Outcome } from "../../shared/request.ts";
import type { Exchange, Inquiry } from "../inquiry.ts";
import { readWithReply } from "./clarify.ts";
import { type Misreading, type Reading, readQuestion } from "./read-question.ts";
import { runPlan } from "./run-plan.ts";
import { suggestQuestions } from "./suggestions.ts";
import { describeDoubt } from "./wording/doubt-words.ts";

export type InstantOutcome =
  | Extract<Outcome, { status: "completed" }>
  /** `suggestions` are the nearest questions that it can answer. They are found only when asked for. */
  | { status: "passed"; reason: string; suggestions: () => string[] };

/** A plan that keeps the messages that it answers, so that the next one can follow them. */
type AskedPlan = Plan & { asked?: string[] };

const maxFollowUps = 30;

/** Answers with no model, or passes. A question that comes with dataframes is read against those alone. */
export async function answerInstantly(inquiry: Inquiry): Promise<InstantOutcome> {
  const schema = inquiry.context.cells.length > 0 ? inquiry.context.schema : inquiry.schema;
  const reading = readInThread(inquiry, schema);
  if ("doubt" in reading) {
    const suggestions = () => suggestQuestions(schema, inquiry.today, reading.language, inquiry.message);
    return { status: "passed", reason: describeDoubt(reading), suggestions };
  }
  const plan: AskedPlan = { ...reading.plan, asked: reading.asked };
  const { answer, figures } = await runPlan(plan, { ...inquiry, language: reading.language }, schema, reading.sql);
  inquiry.step({ kind: "reply" });
  return { status: "completed", answered_by: "instant", answer, figures };
}

function readInThread({ message, today, history }: Inquiry, schema: Schema): Reading | Misreading {
  const last = history.at(-1);
  if (!last || last.cells.length > 0) return readQuestion(message, schema, today, askedIn(last));
  const earlier = askedIn(history.findLast(({ cells }) => cells.length > 0));
  const alone = readQuestion(message, schema, today);
  // A bare name is a question too, but after a question was asked back it is the answer to that.
  const isName =
    "plan" in alone &&
    alone.plan.filters.length === 0 &&
    alone.plan.measures.length + alone.plan.groupings.length === 1;
  if ("plan" in alone && !isName) return alone;
  return readWithReply(last.message, message, schema, today, earlier) ?? readQuestion(message, schema, today, earlier);
}

function askedIn(exchange: Exchange | undefined): string[] {
  const plan: AskedPlan | undefined = exchange?.cells.findLast(({ frame }) => frame)?.plan;
  return plan?.asked && plan.asked.length < maxFollowUps ? plan.asked : [];
}
