// Recall of tables against plain BM25, and a search's time and size, with every published schema added at once.
import { Command } from "commander";
import path from "node:path";
import { operations } from "../../src-main/operations/index.ts";
import { perform, textOf } from "../../src-main/operations/operation.ts";
import { user } from "../../src-main/shared/caller.ts";
import type { SearchResult } from "../../src-main/shared/catalog.ts";
import { slug } from "../../src-main/shared/words.ts";
import { bm25 } from "./bm25.ts";
import { evalOwner } from "./eval-owner.ts";
import { median, reportLimit, timed } from "./measure.ts";
import { glossaryEntry, readPublished, writeEmptyDatabase } from "./published-schemas.ts";

const command = new Command("search")
  .argument("<folder>", "holds schemas.jsonl, questions.jsonl and retrieval_questions.jsonl")
  .option("--data", "add the real databases, where the folder has them, in place of empty tables")
  .option("--described", "put the publishers' column descriptions in the glossary, and give them to BM25 too")
  .option("--search-model <model>", "a GGUF embedding model; see convert-embedder.py", "none")
  .option("--sets <names>", "such as spider-dev,bird-dev; the default is all", (names) => names.split(","))
  .option("--home <folder>", "keep the imported databases here, for the next run")
  .parse();
const [folder = ""] = command.args;
const options = command.opts<{
  data?: boolean;
  described?: boolean;
  searchModel: string;
  sets?: string[];
  home?: string;
}>();
const { schemas, questions } = readPublished(folder);
const top = 15;

const cifra = await evalOwner(options);
try {
  for (const schema of schemas) {
    const isReal = options.data && schema.has_data;
    const file = path.join(isReal ? path.join(folder, "databases") : cifra.scratch.folder, `${schema.db}.sqlite`);
    if (!isReal) writeEmptyDatabase(schema, file);
    await cifra.add(file, schema.db);
  }
  const { sources, catalog } = cifra.call.services;
  const view = sources.viewFor(user);
  const tables = schemas.flatMap(({ db, tables: own }) =>
    own.map((table) => ({ source: slug(db, db), ...glossaryEntry(table) })),
  );
  const entries = tables.flatMap((entry) => {
    const stored = view.resolve([entry.source, entry.name.toLowerCase()])?.columns.map(({ name }) => name);
    return stored ? [{ ...entry, columns: entry.columns?.filter(({ name }) => stored.includes(name)) }] : [];
  });
  const yaml = JSON.stringify({ tables: options.described ? entries : [] });
  await perform(operations.import_glossary, { yaml, replace: true }, cifra.call);
  await perform(operations.set_search_model, { model: options.searchModel }, cifra.call);
  const learningMs = await timed(() => catalog.learnAll());
  console.log(`${view.tables.length} tables. The background work took ${(learningMs / 1000).toFixed(1)} s more.`);

  const baseline = bm25(
    tables.map(({ source, name, columns = [] }) => {
      const notes = options.described
        ? columns.flatMap(({ synonyms = [], description = "" }) => [...synonyms, description])
        : [];
      return [source, name, ...columns.map((column) => column.name), ...notes].join(" ");
    }),
  );
  const results = [];
  for (const { set, db, question, gold_tables, variant_of } of questions) {
    if (options.sets && !options.sets.includes(set)) continue;
    const startedAt = performance.now();
    const result = (await perform(operations.search_data, { query: question, limit: top }, cifra.call)) as SearchResult;
    const text = textOf(operations.search_data, result);
    const reply = JSON.stringify({ content: [{ type: "text", text }], structuredContent: result });
    const ms = performance.now() - startedAt;
    const hasAll = (found: { source: string; name: string }[]) =>
      gold_tables.every((gold) =>
        found.some(({ source, name }) => source === slug(db, db) && name.toLowerCase() === gold.toLowerCase()),
      );
    const plain = hasAll(baseline(question, top).flatMap((place) => tables[place] ?? []));
    results.push({
      set,
      isOriginal: !variant_of,
      ours: hasAll(result.tables),
      plain,
      ms,
      bytes: Buffer.byteLength(reply),
    });
  }

  const groups = [...Map.groupBy(results, ({ set }) => set)];
  groups.push(["all English originals", results.filter(({ isOriginal }) => isOriginal)]);
  console.log(
    `All gold tables in the top ${top}. Targets: 95% on spider-dev, and 8 points above BM25 on the originals.`,
  );
  console.table(
    groups.map(([set, own]) => {
      const share = (side: "ours" | "plain") =>
        Number(((100 * own.filter((one) => one[side]).length) / own.length).toFixed(1));
      return { set, questions: own.length, "Cifra %": share("ours"), "BM25 %": share("plain") };
    }),
  );
  const times = results.map(({ ms }) => ms).toSorted((a, b) => a - b);
  reportLimit("Search, median", median(times), 20, "ms");
  reportLimit("Search, 95th percentile", times[Math.floor(times.length * 0.95)] ?? 0, 20, "ms");
  reportLimit(
    "Largest reply, text and structure together",
    Math.max(...results.map(({ bytes }) => bytes)),
    6000,
    "bytes",
  );
} finally {
  await cifra.close();
}
