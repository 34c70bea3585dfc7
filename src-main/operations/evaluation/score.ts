import { answerQuestion } from "../../analyst/analyst.ts";
import type { Dataframe } from "../../engine/dataframe.ts";
import type { Caller } from "../../shared/caller.ts";
import type { Value } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { Answerer, ChatRequest } from "../../shared/request.ts";
import { slug } from "../../shared/words.ts";
import type { Call } from "../operation.ts";
import { type Agreement, compareRows } from "./compare-rows.ts";
import type { Question } from "./questions.ts";

export interface Score extends Pick<Question, "id" | "question" | "set" | "lang" | "hardness" | "ties"> {
  /** `passed` means that Cifra asked back instead of answering. */
  verdict: "right" | "wrong" | "passed" | "failed";
  answered_by?: Answerer;
  has_extra_columns: boolean;
  has_warning: boolean;
  /** The answer, the question that was asked back, or the error. */
  reply: string;
  sql?: string;
  /** The first few rows of each. */
  rows: Value[][];
  expected_rows: Value[][];
  milliseconds: number;
  tokens: number;
}

const maxComparedRows = 100_000;
const rowsReported = 5;
const waitMs = 60_000;

/** Asks one question in a thread of its own, as any caller would, and compares its main result. */
export async function scoreQuestion(question: Question, call: Call): Promise<Score> {
  const caller = callerFor(question, call);
  const expected = await expectedRows(question, caller, call);
  const startedAt = performance.now();
  const request = await ask([question.question, question.instructions].filter(Boolean).join("\n"), caller, call);
  const milliseconds = performance.now() - startedAt;

  const cell = call.services.cells
    .ofRequest(request.uuid)
    .findLast(({ frame, kind, isAside }) => frame && kind !== "chart" && !isAside);
  const rows = cell?.frame ? await rowsOf(cell.frame, call) : [];
  const isWhole = rows.length === cell?.frame?.rowCount;
  const agreements = [expected, ...(question.alt_gold ?? []).map((other) => other.rows)].map((each) =>
    isWhole ? compareRows(rows, each, question.ordered && question.ties === "none") : "different",
  );
  const { id, set, lang, hardness, ties } = question;
  return {
    id,
    question: question.question,
    set,
    lang,
    hardness,
    ties,
    ...outcomeOf(request, agreements),
    has_extra_columns: agreements.includes("wider") && !agreements.includes("same"),
    has_warning: cell?.warnings.some(({ severity }) => severity === "warning") ?? false,
    sql: cell?.code,
    rows: rows.slice(0, rowsReported),
    expected_rows: expected.slice(0, rowsReported),
    milliseconds,
    tokens: (request.usage?.input_tokens ?? 0) + (request.usage?.output_tokens ?? 0),
  };
}

/** A question that names a source sees that source alone. */
export function callerFor({ source, db }: Pick<Question, "source" | "db">, { services, caller }: Call): Caller {
  const name = source ?? db;
  return name ? { ...caller, sourceIds: [services.sources.named(caller, slug(name, name)).id] } : caller;
}

function outcomeOf(request: ChatRequest, agreements: Agreement[]): Pick<Score, "verdict" | "answered_by" | "reply"> {
  if (request.status === "needs_input") return { verdict: "passed", reply: request.question };
  if (request.status !== "completed")
    return { verdict: "failed", reply: request.status === "failed" ? request.error.message : request.status };
  const verdict = agreements.some((agreement) => agreement !== "different") ? "right" : "wrong";
  return { verdict, answered_by: request.answered_by, reply: request.answer };
}

async function ask(message: string, caller: Caller, { services, signal }: Call): Promise<ChatRequest> {
  const { threads, requests } = services;
  const thread = threads.create(caller);
  const uuid = requests.submit(caller, thread.uuid, message, (turn) => answerQuestion(services, turn, []));
  try {
    for (;;) {
      const request = await requests.wait(caller, uuid, waitMs, { signal, progress() {} });
      if (request.status !== "processing") return request;
    }
  } finally {
    requests.cancel(caller, uuid);
    threads.setDeleted(thread.uuid, true);
  }
}

export async function expectedRows(question: Question, caller: Caller, call: Call): Promise<Value[][]> {
  const rows = question.expected_rows ?? question.gold_rows;
  if (rows) return rows;
  const { frame } = await call.services.runner
    .run({ sql: question.expected_sql ?? "", caller }, call)
    .catch((cause) => {
      if (!(cause instanceof Problem)) throw cause;
      throw new Problem(cause.code, `The expected_sql of "${question.id}" failed. ${cause.message}`, { cause });
    });
  if (frame.rowCount <= maxComparedRows) return rowsOf(frame, call);
  throw new Problem("too-many-rows", `"${question.id}" expects over ${maxComparedRows} rows. Ask for a summary.`);
}

async function rowsOf(frame: Dataframe, { services, signal }: Call): Promise<Value[][]> {
  return (await services.runner.page(frame, { offset: 0, rows: maxComparedRows, bytes: Infinity }, signal)).rows;
}
