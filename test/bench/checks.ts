// Runs published text-to-SQL predictions through the checks and repairs.
import { Command } from "commander";
import path from "node:path";
import { capture } from "../../src-main/engine/capture.ts";
import { compareRows } from "../../src-main/operations/evaluation/compare-rows.ts";
import { type Question, readQuestions } from "../../src-main/operations/evaluation/questions.ts";
import { callerFor } from "../../src-main/operations/evaluation/score.ts";
import { messageOf } from "../../src-main/shared/problem.ts";
import { evalOwner, jsonLines } from "./eval-owner.ts";

const command = new Command("checks")
  .argument("<folder>", "holds predictions.jsonl, questions.jsonl and databases/<db>.sqlite")
  .option("--list <pattern>", "print the rows whose outcome matches")
  .option("--home <folder>", "keep the imported databases here, for the next run")
  .option("--gold <sets>", "check these sets' gold SQL instead, as rows that are right")
  .parse();
const [folder = ""] = command.args;
const options = command.opts<{ list?: string; home?: string; gold?: string }>();

interface Prediction {
  id: string;
  sql: string;
  sqlite_outcome: string;
}

const questionsFile = path.join(folder, "questions.jsonl");
const questions = new Map((await readQuestions(questionsFile)).map((question) => [question.id, question]));
const golds = jsonLines<{ id: string; set: string; gold_sql: string }>(questionsFile);
const goldSql = new Map(golds.map(({ id, gold_sql }) => [id, gold_sql]));
const predictions = options.gold
  ? golds
      .filter(({ set }) => options.gold?.split(",").includes(set))
      .map(({ id, gold_sql }) => ({ id, sql: gold_sql, sqlite_outcome: "match" }))
  : jsonLines<Prediction>(path.join(folder, "predictions.jsonl"));

const cifra = await evalOwner(options);
const { runner, files } = cifra.call.services;

async function outcomeOf(sql: string, question: Question) {
  const query = { sql, caller: callerFor(question, cifra.call) };
  try {
    const { frame, warnings, code } = await runner.run(query, cifra.call);
    const { rows } = await runner.page(frame, { offset: 0, rows: 1000, bytes: Infinity }, cifra.call.signal);
    return {
      isRight: compareRows(rows, question.gold_rows ?? [], false) === "same",
      isRepaired: code !== sql,
      faults: warnings.filter(({ severity }) => severity === "warning").map((warning) => warning.code),
      codes: warnings.map((warning) => warning.code),
      detail: warnings.map(({ message }) => message).join(" "),
    };
  } catch (error) {
    return {
      isRight: false,
      isRepaired: false,
      faults: ["error"],
      codes: ["error"],
      detail: messageOf(error).split("\n")[0],
    };
  }
}

/** Whether bare DuckDB already refuses it or finds no rows. */
function failsUnchecked(sql: string, question: Question): Promise<boolean> {
  return runner
    .prepared({ sql, caller: callerFor(question, cifra.call) }, cifra.call, ({ session, statement }) =>
      capture(session, files, { sql, tree: statement.tree }),
    )
    .then(
      ({ rowCount }) => rowCount === 0,
      () => true,
    );
}

async function judge({ id, sql, sqlite_outcome }: Prediction, question: Question) {
  const outcome = await outcomeOf(sql, question);
  const { isRight, isRepaired, faults, codes } = outcome;
  if (sqlite_outcome !== "match") {
    const isCaught = faults.length > 0 || (isRight && isRepaired);
    const how =
      isRight && isRepaired ? "repaired" : (await failsUnchecked(sql, question)) ? "error or empty" : "warned";
    return { ...outcome, verdict: `wrong: ${isCaught ? `caught, ${how}` : "missed"}` };
  }
  if (faults.length === 0 && (isRight || question.ties === "rows")) return { ...outcome, verdict: "right: left right" };
  const gold = options.gold ? undefined : await outcomeOf(goldSql.get(id) ?? "", question);
  const marks = faults.length > 0 ? faults : codes.filter((code) => code === "value-matched");
  const isShared = marks.length > 0 && marks.every((code) => gold?.codes.includes(code));
  const harm = faults.includes("error") ? "refused" : faults.length > 0 ? "warned" : "other rows";
  return { ...outcome, verdict: `right: harmed, ${isShared ? "gold has the same fault" : harm}` };
}

const verdicts: { verdict: string; isTie: boolean; faults: string[] }[] = [];
const judged = new Map<string, Awaited<ReturnType<typeof judge>>>();
for (const prediction of predictions) {
  const question = questions.get(prediction.id) as Question;
  await cifra.add(path.join(folder, "databases", `${question.db}.sqlite`), question.db ?? "");
  const key = `${prediction.id} ${prediction.sql}`;
  const result = judged.get(key) ?? (await judge(prediction, question));
  if (options.list && !judged.has(key) && new RegExp(options.list).test(`${result.verdict} ${result.faults.join()}`))
    console.log(`${result.verdict} (${prediction.id}): ${prediction.sql.replace(/\s+/g, " ")}\n    ${result.detail}`);
  judged.set(key, result);
  verdicts.push({ ...result, isTie: question.ties === "rows" });
}
await cifra.close();

for (const isTie of [false, true]) {
  console.log(isTie ? "\nQuestions with a tie at a LIMIT" : "\nQuestions without a tie");
  const rows = verdicts.filter((row) => row.isTie === isTie);
  const headings = new Set(["wrong: caught", "right: harmed", ...rows.map(({ verdict }) => verdict)]);
  for (const heading of [...headings].toSorted()) {
    const [part = [], whole = []] = [heading, heading.slice(0, 5)].map((start) =>
      rows.filter(({ verdict }) => verdict.startsWith(start)),
    );
    const byCode = Map.groupBy(
      part.flatMap(({ faults }) => [...new Set(faults)]),
      (code) => code,
    );
    const codes = heading.includes(",") ? [...byCode].map(([code, each]) => `${code} ${each.length}`).join(", ") : "";
    console.log(
      `  ${heading}: ${part.length} of ${whole.length}, ${((100 * part.length) / (whole.length || 1)).toFixed(1)}%  ${codes}`,
    );
  }
}
