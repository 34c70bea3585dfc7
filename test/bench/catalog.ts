// The catalog on inputs that are large in each direction: many tables, many columns, many rows, many names.
import { Command } from "commander";
import path from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { DatabaseSync } from "node:sqlite";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { quoteText } from "../../src-main/engine/quote.ts";
import { user } from "../../src-main/shared/caller.ts";
import { evalOwner } from "./eval-owner.ts";
import { median, timed } from "./measure.ts";

const command = new Command("catalog")
  .argument("[cases...]", "of tables, columns, rows and names; the default is all")
  .option("--tables <count>", "for the tables case", Number, 1000)
  .option("--rows <count>", "for the rows case", Number, 10_000_000)
  .parse();
const sizes = command.opts<{ tables: number; rows: number }>();

async function parquet(folder: string, select: string): Promise<string> {
  const file = path.join(folder, "data.parquet");
  const instance = await openDuckDb(":memory:", {});
  await (await instance.connect()).run(`COPY (${select}) TO ${quoteText(file)}`);
  instance.closeSync();
  return file;
}

function manyTables(folder: string): string {
  const db = new DatabaseSync(path.join(folder, "data.sqlite"));
  db.exec("BEGIN");
  for (let n = 1; n <= sizes.tables; n++) {
    const name = n === sizes.tables ? "zebras" : `ledger_${n}`;
    db.exec(
      `CREATE TABLE ${name} (id INTEGER, place TEXT, amount REAL); INSERT INTO ${name} VALUES (1, 'Town ${n}', 5)`,
    );
  }
  db.exec("COMMIT");
  db.close();
  return path.join(folder, "data.sqlite");
}

const wide = Array.from({ length: 2000 }, (_, n) => (n % 2 ? `i % 97 AS c${n}` : `'kind ' || i % 7 AS c${n}`));
const word = (seed: string) => `translate(md5(${seed})[:7], '0123456789', 'ghiklmnopr')`;
const cases: Record<string, { make: (folder: string) => string | Promise<string>; question: string; value: string }> = {
  tables: {
    make: manyTables,
    question: `total amount of zebras in town ${sizes.tables}`,
    value: `Town ${sizes.tables}`,
  },
  columns: {
    make: (folder) => parquet(folder, `SELECT ${wide.join()}, 'Okavango' AS river FROM range(200) t(i)`),
    question: "rows where the river is okavango",
    value: "Okavango",
  },
  rows: {
    make: (folder) =>
      parquet(
        folder,
        `SELECT i AS id, i % 1000 / 4 AS amount, DATE '2020-01-01' + (i // 100000)::INTEGER AS day,
         CASE WHEN i = 777777 THEN 'Tuvalu' ELSE ['Chile', 'Peru'][1 + i % 2] END AS country FROM range(${sizes.rows}) t(i)`,
      ),
    question: "total amount in Tuvalu",
    value: "Tuvalu",
  },
  names: {
    make: (folder) =>
      parquet(
        folder,
        `SELECT i AS id, CASE WHEN i = 777777 THEN 'Zoë Díaz' ELSE ${word("(i % 4999)::VARCHAR")} || ' ' || ${word("'s' || i % 50021")} END AS name
         FROM range(1000000) t(i)`,
      ),
    question: "what is the id of zoe diaz",
    value: "Zoë Díaz",
  },
};

for (const [name, { make, question, value }] of Object.entries(cases)) {
  if (command.args.length > 0 && !command.args.includes(name)) continue;
  const cifra = await evalOwner({});
  try {
    const { services, signal } = cifra.call;
    await cifra.add(await make(cifra.scratch.folder), "data");
    const view = services.sources.viewFor(user);
    let isFound = false;
    const retrieve = async () => {
      const { matchingValues = [] } = await services.catalog.retrieve(view, question, 15, signal);
      isFound = matchingValues.some((found) => found.value === value);
    };
    const firstMs = await timed(retrieve);
    const wasFoundAtOnce = isFound;
    const delay = monitorEventLoopDelay();
    delay.enable();
    const backgroundMs = await timed(() => services.catalog.learnAll());
    delay.disable();
    const later = { questions: [] as number[], searches: [] as number[] };
    for (let round = 0; round < 15; round++) {
      later.questions.push(await timed(retrieve));
      later.searches.push(await timed(() => services.catalog.search(view, question, 15, signal)));
    }
    console.log(
      `${name}: first retrieval ${firstMs.toFixed(0)} ms (value found: ${wasFoundAtOnce}); ` +
        `background ${(backgroundMs / 1000).toFixed(1)} s, longest pause ${(delay.max / 1e6).toFixed(0)} ms; ` +
        `then retrieval ${median(later.questions).toFixed(1)} ms, search ${median(later.searches).toFixed(1)} ms (value found: ${isFound})`,
    );
  } finally {
    await cifra.close();
  }
}
