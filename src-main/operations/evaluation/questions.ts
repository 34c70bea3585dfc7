import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { Value } from "../../shared/cell.ts";
import { messageOf, Problem } from "../../shared/problem.ts";

const Rows = z.array(z.array(z.custom<Value>()));

// `gold_rows`, `alt_gold` and `db` are the names that public text-to-SQL sets use.
const Question = z
  .object({
    id: z.union([z.string(), z.number()]).nullish(),
    question: z.string().trim().min(1),
    instructions: z.string().nullish(),
    expected_rows: Rows.optional(),
    expected_sql: z.string().optional(),
    gold_rows: Rows.optional(),
    alt_gold: z.array(z.object({ rows: Rows })).nullish(),
    ordered: z.boolean().default(false),
    ties: z.enum(["none", "order", "rows"]).default("none"),
    source: z.string().optional(),
    db: z.string().optional(),
    set: z.string().nullish(),
    lang: z.string().nullish(),
    hardness: z.string().nullish(),
  })
  .refine(
    ({ expected_rows, gold_rows, expected_sql }) => expected_rows ?? gold_rows ?? expected_sql,
    "give expected_rows or expected_sql",
  );

export type Question = z.output<typeof Question> & { id: string };

/** Reads a file with one JSON object a line. */
export async function readQuestions(file: string): Promise<Question[]> {
  const bytes = await readFile(file).catch((cause: unknown) => {
    throw new Problem("unreadable-file", `${file} cannot be read. Check its path.`, { cause });
  });
  const lines = new TextDecoder().decode(bytes).split("\n");
  const questions = lines.flatMap((line, index) => (line.trim() ? [parseLine(line, index + 1)] : []));
  if (questions.length === 0) throw new Problem("invalid-questions", `${file} has no questions. ${formatAdvice}`);
  return questions;
}

const formatAdvice = `Write one object a line, such as {"question": "How many orders?", "expected_rows": [[42]]}.`;

function parseLine(line: string, lineNumber: number): Question {
  try {
    const question = Question.parse(JSON.parse(line));
    return { ...question, id: String(question.id ?? `line ${lineNumber}`) };
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new Problem("invalid-questions", `Line ${lineNumber} is not a question: ${reason}\n${formatAdvice}`, {
      cause,
    });
  }
}
