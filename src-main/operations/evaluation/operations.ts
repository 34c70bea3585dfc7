import path from "node:path";
import { z } from "zod";
import { operation } from "../operation.ts";
import { type Question, readQuestions } from "./questions.ts";
import { reportOn, reportText } from "./report.ts";
import { callerFor, expectedRows, type Score, scoreQuestion } from "./score.ts";

export const evaluationOperations = {
  evaluate: operation({
    scope: "manage",
    input: z.object({ path: z.string().refine((file) => path.isAbsolute(file), "give the file's full path") }),
    async run(input, call) {
      // A missing source or a broken expected_sql is reported before any tokens are spent.
      const questions: Question[] = [];
      for (const question of await readQuestions(input.path))
        questions.push({ ...question, expected_rows: await expectedRows(question, callerFor(question, call), call) });
      const scores: Score[] = [];
      for (const question of questions) {
        call.progress({ message: `Asking ${question.id}`, fraction: scores.length / questions.length });
        scores.push(await scoreQuestion(question, call));
      }
      return reportOn(scores);
    },
    toText: (report) => reportText(report, ["wrong", "passed", "failed"]),
  }),
};
