// Scores public text-to-SQL questions through the whole pipeline.
import { Command } from "commander";
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { readQuestions } from "../../src-main/operations/evaluation/questions.ts";
import { reportOn, reportText } from "../../src-main/operations/evaluation/report.ts";
import { type Score, scoreQuestion } from "../../src-main/operations/evaluation/score.ts";
import { evalOwner } from "./eval-owner.ts";

const list = (text: string) => text.split(",");
const command = new Command("questions")
  .argument("<folder>", "holds questions.jsonl and databases/<db>.sqlite")
  .option("--sets <names>", "such as spider-dev,spider-pt-dev; the default is all", list)
  .option("--match <pattern>", "only the questions whose id, database or text matches")
  .option("--sample <count>", "a seeded sample of this many", Number)
  .option("--seed <seed>", "picks the sample", "1")
  .option("--model <choice>", "as in CIFRA_MODEL", "none")
  .option("--list <verdicts>", "print the questions that were right, wrong, passed or failed", list, [])
  .option("--home <folder>", "keep the imported databases here, for the next run")
  .option("--out <file>", "write the whole report as JSON")
  .parse();
const [folder = ""] = command.args;
const options = command.opts<{
  sets?: string[];
  match?: string;
  sample?: number;
  seed: string;
  model: string;
  list: string[];
  home?: string;
  out?: string;
}>();

const all = await readQuestions(path.join(folder, "questions.jsonl"));
const pattern = new RegExp(options.match ?? "", "i");
const sampled = new Set(
  all
    .filter(({ set }) => options.sets?.includes(set ?? "") ?? true)
    .filter(({ id, db, question }) => pattern.test(`${id} ${db} ${question}`))
    .map(({ id }) => ({ id, rank: hash("sha256", `${options.seed} ${id}`) }))
    .toSorted((a, b) => a.rank.localeCompare(b.rank))
    .slice(0, options.sample)
    .map(({ id }) => id),
);

const cifra = await evalOwner(options);
const scores: Score[] = [];
const startedAt = performance.now();
try {
  const chosen = all.filter(({ id }) => sampled.has(id));
  for (const [db = "", questions] of Map.groupBy(chosen, (question) => question.db)) {
    await cifra.add(path.join(folder, "databases", `${db}.sqlite`), db);
    for (const question of questions) scores.push(await scoreQuestion(question, cifra.call));
    if (options.model !== "none") console.error(`${scores.length} of ${chosen.length}`);
  }
} finally {
  await cifra.close();
}
const report = reportOn(scores);
if (options.out) writeFileSync(options.out, JSON.stringify(report));
console.log(reportText(report, options.list));
console.log(`Model: ${options.model}. ${((performance.now() - startedAt) / 1000).toFixed(0)} s with imports.`);
