import type { ModelMessage } from "ai";
import { z } from "zod";
import type { QueryResult } from "../../query/query-runner.ts";
import { plainText } from "../../shared/format-value.ts";
import { translator } from "../../shared/messages.ts";
import { withoutDetails } from "../../shared/privacy.ts";
import { Problem } from "../../shared/problem.ts";
import type { Outcome } from "../../shared/request.ts";
import { fold } from "../../shared/words.ts";
import { summarise } from "../summarise.ts";
import { messagesFor, queryInstructionsFor } from "./prompt.ts";
import { consult, type Session } from "./session.ts";

const messages = {
  unsure: [
    "The built-in model wrote queries that disagree, so I have no answer to trust. Can you ask more precisely, naming the columns?",
    "El modelo integrado escribió consultas que no coinciden, así que no tengo una respuesta fiable. ¿Puedes precisar la pregunta, nombrando las columnas?",
    "O modelo integrado escreveu consultas que não coincidem, então não tenho uma resposta confiável. Pode perguntar com mais precisão, citando as colunas?",
  ],
} as const;

const Draft = z.object({ sql: z.string() });
const openQuestion = /\b(why|explain|analy[sz]e|insights?|stands out|por ?que|explica|explique|analiza|analise)\b/;
const samplingTemperature = 0.7;

/** A question with one answer is put to a vote, where the model is cheap to ask and often wrong. */
export function suitsVoting({ model, inquiry }: Session): boolean {
  return (model.votes ?? 0) > 0 && !openQuestion.test(fold(inquiry.message));
}

/** Has the model write its query several times, and answers only with a result that most drafts give and no check doubts. */
export async function answerByVote(session: Session): Promise<Outcome> {
  const { inquiry, model, evidence } = session;
  const drafts = model.votes ?? 1;
  const majority = Math.floor(drafts / 2) + 1;
  const tally = new Map<string, string[]>();
  const leader = () => [...tally.values()].toSorted((a, b) => b.length - a.length)[0] ?? [];

  for (let draft = 0; leader().length < majority && leader().length + drafts - draft >= majority; draft++) {
    inquiry.step({ kind: "think", detail: model.name });
    const vote = await castVote(session, draft);
    if (vote) tally.set(vote.result, [...(tally.get(vote.result) ?? []), vote.sql]);
  }
  const [sql] = leader();
  if (!sql || leader().length < majority) {
    return {
      status: "needs_input",
      question: translator(messages, inquiry.language)("unsure"),
      suggestions: [],
      tables: [],
    };
  }
  inquiry.step({ kind: "run" });
  const cell = await inquiry.workspace.runSql(sql, inquiry, { name: "result" });
  const isSourced = (await evidence.add(cell))?.columns.every(({ origin }) => origin !== "invented");
  inquiry.step({ kind: "reply" });
  return { status: "completed", answered_by: "model", ...summarise(cell, inquiry.language, isSourced) };
}

/** One draft, with one chance of repair. A draft that still fails, or that a check doubts, casts no vote. */
async function castVote(session: Session, draft: number): Promise<{ sql: string; result: string } | undefined> {
  const { inquiry, services } = session;
  const { caller, findDataframe } = inquiry.workspace;
  const messages: ModelMessage[] = messagesFor(inquiry);
  const sampling = draft === 0 ? undefined : { temperature: samplingTemperature, seed: draft };
  for (const mayRepair of [true, false]) {
    const reply = await consult(session, {
      instructions: queryInstructionsFor(inquiry),
      messages,
      tools: [],
      output: Draft,
      sampling,
    });
    const sql = Draft.safeParse(reply.output).data?.sql;
    if (!sql) return undefined;
    const outcome = await services.runner.run({ sql, caller, findDataframe }, inquiry).catch((error: unknown) => {
      if (error instanceof Problem && !inquiry.signal.aborted) return error;
      throw error;
    });
    if (!(outcome instanceof Problem) && outcome.frame.inFile) await services.files.remove(outcome.frame.id);
    const fault =
      outcome instanceof Problem
        ? outcome.message
        : outcome.warnings
            .map((warning) => (caller.privacy?.schemaOnly ? withoutDetails(warning) : warning))
            .find(({ severity }) => severity === "warning")?.message;
    if (!fault && !(outcome instanceof Problem))
      return outcome.sources.length > 0 ? { sql, result: signatureOf(outcome) } : undefined;
    if (mayRepair)
      messages.push(...reply.messages, { role: "user", content: `That query has a fault: ${fault}\nWrite it again.` });
  }
  return undefined;
}

/** The same for two results that differ only in the names and order of their columns, or the order of their rows. */
function signatureOf({ frame }: QueryResult): string {
  const canonical = (text: string) =>
    text !== "" && Number.isFinite(Number(text)) ? Number(text).toPrecision(12) : text;
  const rows = frame.head.map((row) => JSON.stringify(row.map((value) => canonical(plainText(value))).toSorted()));
  return `${frame.rowCount} ${rows.toSorted().join()}`;
}
