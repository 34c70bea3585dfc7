import { translator } from "../../shared/messages.ts";
import { Problem } from "../../shared/problem.ts";
import type { Outcome } from "../../shared/request.ts";
import type { VerifiedQuery } from "../../shared/verified-query.ts";
import type { Inquiry } from "../inquiry.ts";
import { runPlan } from "../instant/run-plan.ts";
import { summarise } from "../summarise.ts";

const messages = {
  recalled: [
    "This is the query that you confirmed, run on today’s data.",
    "Es la consulta que confirmaste, ejecutada con los datos de hoy.",
    "Esta é a consulta que você confirmou, executada com os dados de hoje.",
  ],
} as const;

const misfits = new Set(["unknown-table", "unknown-column", "ambiguous-table", "invalid-plan"]);

/**
 * Runs a verified query on today's data. If it does not run, the question goes on to the next answerer. It stays
 * verified, because the cause may pass: another source may have a table of the same name for a while.
 */
export async function recall(verified: VerifiedQuery, inquiry: Inquiry): Promise<Outcome | undefined> {
  inquiry.step({ kind: "recall" });
  try {
    const { answer, figures } = verified.plan
      ? await runPlan(verified.plan, inquiry)
      : summarise(await inquiry.workspace.runSql(verified.sql, inquiry, { name: "result" }), inquiry.language);
    return {
      status: "completed",
      answered_by: "memory",
      answer: `${answer} ${translator(messages, inquiry.language)("recalled")}`,
      figures,
    };
  } catch (error) {
    if (!(error instanceof Problem && misfits.has(error.code))) throw error;
    return undefined;
  }
}
