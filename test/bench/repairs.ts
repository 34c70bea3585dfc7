// How many published predictions run on their database's empty schema, before and after repairs.
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { quoteText } from "../../src-main/engine/quote.ts";
import { callerFor } from "../../src-main/operations/evaluation/score.ts";
import { messageOf } from "../../src-main/shared/problem.ts";
import { evalOwner, jsonLines } from "./eval-owner.ts";

const [folder = "", list] = process.argv.slice(2);
if (!folder) throw new Error("Usage: repairs <folder with schema_only_predictions.jsonl and schemas.jsonl> [--list]");

interface Schema {
  db: string;
  tables: { name: string; columns: { name: string; type: string }[] }[];
}
type Prediction = { db: string; sql: string; sqlite_outcome: string };

const schemas = jsonLines<Schema>(path.join(folder, "schemas.jsonl"));
const predictions = jsonLines<Prediction>(path.join(folder, "schema_only_predictions.jsonl"));
const cifra = await evalOwner({});
const outcomes: string[] = [];

for (const [db, rows] of Map.groupBy(predictions, (prediction) => prediction.db)) {
  const file = path.join(cifra.scratch.folder, `${db}.sqlite`);
  const database = new DatabaseSync(file);
  for (const { name, columns } of schemas.find((schema) => schema.db === db)?.tables ?? []) {
    const fields = columns.map((column) => `${quoteText(column.name)} ${column.type}`);
    database.exec(`CREATE TABLE ${quoteText(name)} (${fields.join()})`);
  }
  database.close();
  await cifra.add(file, db);
  for (const { sql, sqlite_outcome } of rows) {
    const outcome = await cifra.call.services.runner
      .run({ sql, caller: callerFor({ db }, cifra.call) }, cifra.call)
      .then(
        ({ code }) => (code === sql ? "runs as written" : "runs once repaired"),
        (error: unknown) => {
          if (list)
            console.log(`${sqlite_outcome}: ${messageOf(error).split("\n")[0]}\n    ${sql.replace(/\s+/g, " ")}`);
          return "is refused";
        },
      );
    outcomes.push(`SQLite ${sqlite_outcome === "error" ? "rejects" : "accepts"} it; here it ${outcome}`);
  }
}
await cifra.close();
for (const [outcome, each] of Map.groupBy(outcomes.toSorted(), String)) console.log(`${outcome}: ${each.length}`);
