// The whole pipeline on a built-in model, beside the same model given the schema in one plain prompt.
// Usage: local-model.ts <eval folder> <GGUF file> [number of questions] [plain,grammar,cifra]
import { hash } from "node:crypto";
import path from "node:path";
import { selectRows } from "../../src-main/engine/duckdb.ts";
import { quoteName } from "../../src-main/engine/quote.ts";
import { LocalModel } from "../../src-main/models/local-model.ts";
import { compareRows } from "../../src-main/operations/evaluation/compare-rows.ts";
import { type Question, readQuestions } from "../../src-main/operations/evaluation/questions.ts";
import { callerFor, scoreQuestion } from "../../src-main/operations/evaluation/score.ts";
import { evalOwner } from "./eval-owner.ts";

const [folder = "", file = "", count = "200", chosen = "plain,grammar,cifra"] = process.argv.slice(2);
const rank = ({ id }: Question) => hash("sha256", `1 ${id}`);
const questions = (await readQuestions(path.join(folder, "questions.jsonl")))
  .filter(({ set, ties }) => set === "spider-dev" && ties !== "rows")
  .toSorted((a, b) => rank(a).localeCompare(rank(b)))
  .slice(0, Number(count));

const cifra = await evalOwner({ model: `local:${file}` });
const { services, signal } = cifra.call;
services.preferences.update({ queryTimeoutSeconds: 10 });
const model = new LocalModel(file);
const sqlObject = { type: "object", properties: { sql: { type: "string" } } };

/** One prompt and one reply, run as it is written. A query that fails is no answer, so it is not counted wrong. */
async function askPlainly(question: Question, isConstrained: boolean): Promise<string> {
  const caller = callerFor(question, cifra.call);
  const tables = services.sources
    .viewFor(caller)
    .tables.map(
      ({ sqlName, columns }) =>
        `CREATE TABLE ${sqlName} (${columns.map(({ name, type }) => `${quoteName(name)} ${type}`).join(", ")});`,
    );
  const instructions = `${tables.join("\n")}\nAnswer the user's question with one DuckDB SQL query, and nothing else.`;
  const { text } = await model.complete(
    {
      instructions,
      turns: [{ role: "user", text: question.question }],
      schema: isConstrained ? sqlObject : undefined,
      maxTokens: 120,
    },
    signal,
  );
  try {
    const sql = isConstrained ? JSON.parse(text).sql : (/\b(SELECT|WITH)\s[^;`]*/.exec(text)?.[0] ?? "");
    const rows = await services.runner.prepared({ sql, caller }, cifra.call, ({ session }) =>
      selectRows(session.connection, sql),
    );
    return compareRows(rows, question.gold_rows ?? [], question.ordered && question.ties === "none") === "different"
      ? "wrong"
      : "right";
  } catch {
    return "failed";
  }
}

const tally: Record<string, Record<string, number>> = {};
function record(method: string, verdict: string): void {
  const counts = (tally[method] ??= { right: 0, wrong: 0, passed: 0, failed: 0 });
  counts[verdict] = (counts[verdict] ?? 0) + 1;
}

const methods: Record<string, (question: Question) => Promise<void>> = {
  plain: async (question) => record("one plain prompt", await askPlainly(question, false)),
  grammar: async (question) => record("the same, held to a grammar", await askPlainly(question, true)),
  async cifra(question) {
    const { verdict, answered_by } = await scoreQuestion(question, cifra.call);
    record("Cifra", verdict);
    record(answered_by === "instant" ? "  of which instant" : "  of which by vote", verdict);
  },
};

for (const [db = "", asked] of Map.groupBy(questions, (question) => question.db)) {
  await cifra.add(path.join(folder, "databases", `${db}.sqlite`), db);
  for (const method of chosen.split(",")) {
    for (const question of asked) {
      await methods[method]?.(question);
      console.error(JSON.stringify(tally));
    }
  }
}
console.table(tally);
model.stop();
await cifra.close();
