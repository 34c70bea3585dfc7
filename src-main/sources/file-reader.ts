import { statSync } from "node:fs";
import path from "node:path";
import type { Connection } from "../engine/duckdb.ts";
import { quoteName, quoteText } from "../engine/quote.ts";
import { Problem } from "../shared/problem.ts";
import { slug } from "../shared/words.ts";
import { loadDelimited } from "./delimited.ts";
import { loadSqlite } from "./files/sqlite.ts";
import type { Reader } from "./reader.ts";

/** `file` and `table` are ready to stand in SQL. */
type Loader = (connection: Connection, file: string, table: string) => Promise<unknown>;

const loadJson: Loader = (connection, file, table) =>
  connection.run(`CREATE TABLE ${table} AS FROM read_json(${file}, sample_size = -1, hive_partitioning = false)`);

const loaders: Record<string, Loader> = {
  ".csv": loadDelimited,
  ".tsv": loadDelimited,
  ".txt": loadDelimited,
  ".json": loadJson,
  ".jsonl": loadJson,
  ".ndjson": loadJson,
  ".parquet": (connection, file, table) =>
    connection.run(`CREATE TABLE ${table} AS FROM read_parquet(${file}, hive_partitioning = false)`),
};

export function fileReader(file: string): Reader {
  const { name, base, ext } = path.parse(file);
  return {
    defaultName: slug(name, "data"),
    citation: base,
    fingerprint() {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (!stats)
        throw new Problem("file-missing", `There is no file at ${file}. Check the path, or put the file back.`);
      if (stats.size === 0) throw new Problem("empty-file", `${base} is empty.`);
      return `${stats.size}:${stats.mtimeMs}:${stats.ino}`;
    },
    async load(connection, sourceName, job) {
      if (/^\.(sqlite3?|db3?)$/i.test(ext)) return loadSqlite(connection, file, job.folder, job);
      const loader = loaders[ext.toLowerCase()];
      if (!loader) {
        const known = Object.keys(loaders).join(", ");
        throw new Problem("unsupported-file", `Cifra cannot read ${base}. It reads these kinds of file: ${known}.`);
      }
      // DuckDB takes every path as a pattern, so "Sales [final].csv" needs its brackets escaped.
      await loader(connection, quoteText(file.replace(/[*?[]/g, "[$&]")), quoteName(sourceName));
    },
  };
}
