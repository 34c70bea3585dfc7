import type { Prompt } from "../../models/model.ts";
import { Problem } from "../../shared/problem.ts";
import type { Outcome } from "../../shared/request.ts";
import { ground, type Grounded } from "../grounding/ground.ts";
import { summarise } from "../summarise.ts";
import { consult, type Session } from "./session.ts";

/** Grounds the model's answer. It gets one chance to restate what was dropped; what is still unsupported stays out. */
export async function conclude(session: Session, prompt: Prompt, draft: string): Promise<Outcome> {
  const { inquiry, evidence } = session;
  inquiry.step({ kind: "reply" });
  const first = ground(draft, evidence, inquiry.language);
  const best = first.faults.length > 0 ? await restated(session, prompt, first) : first;
  const main = evidence.witnesses.find(({ cell }) => session.cells.includes(cell) && !cell.isAside);
  if (best.text) return { status: "completed", answered_by: "model", answer: best.text, figures: best.figures };
  if (main)
    return {
      status: "completed",
      answered_by: "model",
      ...summarise(
        main.cell,
        inquiry.language,
        main.columns.every(({ origin }) => origin !== "invented"),
      ),
    };
  throw new Problem(
    "ungrounded-answer",
    "The model gave no answer that the data supports. Reword the question, or choose a stronger model.",
  );
}

async function restated(session: Session, prompt: Prompt, first: Grounded): Promise<Grounded> {
  const content = `Parts of that answer were withheld:\n${first.faults.join("\n")}\nWrite the whole answer again, citing only values from the results as {{name[row].column}}.`;
  try {
    const reply = await consult(session, { ...prompt, messages: [...prompt.messages, { role: "user", content }] });
    const second = ground(reply.text, session.evidence, session.inquiry.language);
    return reply.calls.length === 0 &&
      second.faults.length < first.faults.length &&
      second.figures.length >= first.figures.length
      ? second
      : first;
  } catch (error) {
    if (error instanceof Problem && !session.inquiry.signal.aborted) return first;
    throw error;
  }
}

/** Shows the answer as it streams, a sentence at a time, because only a whole sentence can be grounded. */
export function draftShower({ inquiry, evidence, cells }: Session): (textSoFar: string) => void {
  let shownLength = 0;
  return (text) => {
    const length = Math.max(text.lastIndexOf(". "), text.lastIndexOf("\n")) + 1;
    if (length <= shownLength || cells.length === 0) return;
    shownLength = length;
    inquiry.draft(ground(text.slice(0, length), evidence, inquiry.language).text);
  };
}
