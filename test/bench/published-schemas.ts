import { readFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { TableEntry } from "../../src-main/shared/glossary.ts";

interface Named {
  name: string;
  label?: string;
  description?: string;
}

export interface PublishedSchema {
  db: string;
  has_data: boolean;
  tables: (Named & { columns: (Named & { type: string })[]; primary_key: string[] })[];
  foreign_keys: { table: string; column: string; ref_table: string; ref_column: string }[];
}

export interface RetrievalQuestion {
  set: string;
  db: string;
  question: string;
  gold_tables: string[];
  /** Set on a rewording or a translation. */
  variant_of?: string;
}

export function readPublished(folder: string) {
  const lines = <Line>(name: string) =>
    readFileSync(path.join(folder, name), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as Line);
  return {
    schemas: lines<PublishedSchema>("schemas.jsonl"),
    questions: ["questions.jsonl", "retrieval_questions.jsonl"].flatMap((name) => lines<RetrievalQuestion>(name)),
  };
}

/** Writes the schema as a SQLite database with no rows. */
export function writeEmptyDatabase({ tables, foreign_keys }: PublishedSchema, file: string): void {
  const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
  const db = new DatabaseSync(file);
  db.exec("BEGIN");
  for (const { name, columns, primary_key } of tables.filter((table) => !table.name.startsWith("sqlite_"))) {
    const parts = [
      ...columns.map((column) => `${quoted(column.name)} ${/number|integer/.test(column.type) ? "INTEGER" : "TEXT"}`),
      ...(primary_key.length > 0 ? [`PRIMARY KEY (${primary_key.map(quoted).join()})`] : []),
      ...foreign_keys
        .filter(({ table }) => table === name)
        .map(
          (key) =>
            `FOREIGN KEY (${quoted(key.column)}) REFERENCES ${quoted(key.ref_table)} (${quoted(key.ref_column)})`,
        ),
    ];
    db.exec(`CREATE TABLE ${quoted(name)} (${parts.join()})`);
  }
  db.exec("COMMIT");
  db.close();
}

/** The publishers' labels and descriptions of a table's columns, as a glossary entry. */
export function glossaryEntry({ name, columns }: PublishedSchema["tables"][number]): TableEntry {
  const notes = columns.map((column) => ({
    name: column.name.trim(),
    synonyms: column.label ? [column.label] : [],
    description: column.description,
  }));
  return { name, columns: notes };
}
