// Checks the readers against files and databases whose contents are known: node test/bench/files.ts <folder> [--show]
// The folder holds files/expected.json beside the files that it describes, and databases/*.sqlite.
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { parseArgs } from "node:util";
import { quoteName, quoteText } from "../../src-main/engine/quote.ts";
import { operations } from "../../src-main/operations/index.ts";
import { reportText } from "../../src-main/operations/source-text.ts";
import { messageOf } from "../../src-main/shared/problem.ts";
import { uniqueNames } from "../../src-main/shared/words.ts";
import { evalOwner } from "./eval-owner.ts";

interface Expected {
  file: string;
  row_count: number;
  columns: string[];
  aggregate: { column: string; op: string; value: number; equals?: string; numeric_cells?: number; tolerance?: number };
}

const { positionals, values: flags } = parseArgs({
  allowPositionals: true,
  options: { show: { type: "boolean" }, only: { type: "string" } },
});
const [folder = ""] = positionals;
const cifra = await evalOwner({});
const add = async (file: string) => operations.add_source.run({ path: path.resolve(file) }, cifra.call);

async function fileFaults({ file, row_count, columns, aggregate }: Expected): Promise<string[]> {
  const source = await add(path.join(folder, "files", file));
  if (flags.show) console.log(reportText(source));
  const [table] = source.tables;
  if (!table) return ["no table"];
  const column = quoteName(aggregate.column);
  const expression =
    { sum: `sum(${column})`, count_equal: `count_if(${column} = ${quoteText(aggregate.equals ?? "")})` }[
      aggregate.op
    ] ?? `count(${column})`;
  const [[value, count] = []] =
    (await operations.run_sql.run({ sql: `SELECT ${expression}, count(${column}) FROM ${table.sql_name}` }, cifra.call))
      .rows ?? [];
  const wanted = uniqueNames(columns).filter((_, index) => columns[index] !== "");
  const named = table.columns.map(({ name }) => name).filter((name) => wanted.includes(name));
  const extra = table.columns.filter(({ name }) => !uniqueNames(columns).includes(name));
  if (extra.length > 0) console.log(`${file} has added columns: ${extra.map(({ name }) => name).join(", ")}`);
  return [
    table.row_count !== row_count && `${table.row_count} rows, not ${row_count}`,
    named.join() !== wanted.join() && `columns ${named.join()}`,
    Math.abs(Number(value) - aggregate.value) > (aggregate.tolerance ?? 0) && `${expression} is ${Number(value)}`,
    count !== (aggregate.numeric_cells ?? count) && `${Number(count)} numbers`,
  ].filter((fault) => fault !== false);
}

async function databaseFaults(file: string): Promise<string[]> {
  const source = await add(file);
  if (flags.show)
    for (const entry of source.report)
      console.log(path.basename(file), entry.table, entry.column, entry.code, entry.examples);
  using database = new DatabaseSync(file, { readOnly: true });
  const names = database
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    .all();
  return names.flatMap(({ name }) => {
    const expected = database.prepare(`SELECT count(*) AS n FROM "${String(name)}"`).get()?.n;
    return source.tables.find((table) => table.name === name)?.row_count === expected
      ? []
      : `${String(name)} lacks rows`;
  });
}

async function score<Item>(
  title: string,
  items: Item[],
  nameOf: (item: Item) => string,
  faultsOf: (item: Item) => Promise<string[]>,
) {
  if (flags.only && flags.only !== title) return;
  let right = 0;
  for (const item of items) {
    const faults = await faultsOf(item).catch((error: unknown) => [messageOf(error)]);
    if (faults.length === 0) right++;
    else console.log(`${nameOf(item)}: ${faults.join("; ")}`);
    const { sources } = cifra.call.services;
    for (const source of sources.list(cifra.call.caller)) await sources.remove(source);
  }
  console.log(`${title}: ${right} of ${items.length}`);
}

const expected = JSON.parse(readFileSync(path.join(folder, "files/expected.json"), "utf8")) as Expected[];
await score("files", expected, ({ file }) => file, fileFaults);
await score("databases", globSync(path.join(folder, "databases/*.sqlite")), String, databaseFaults);
await cifra.close();
