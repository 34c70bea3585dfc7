import path from "node:path";
import { z } from "zod";
import { operation } from "../operation.ts";
import { readQuestions } from "./questions.ts";
import { reportOn, reportText } from "./report.ts";
import { callerFor, type Score, scoreQuestion } from "./score.ts";

export const evaluationOperations = {
  evaluate: operation({
    scope: "manage",
    input: z.object({ path: z.string().refine((file) => path.isAbsolute(file), "give the file's full path") }),
    async run(input, call) {
      const questions = await readQuestions(input.path);
      // A source that is not there is reported before any tokens are spent.
      for (const question of questions) callerFor(question, call);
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
