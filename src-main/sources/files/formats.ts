import path from "node:path";

export type Format = "delimited" | "json" | "parquet" | "workbook" | "database";

const extensions: Record<Format, string[]> = {
  delimited: [".csv", ".tsv", ".tab", ".psv", ".txt", ".dat"],
  json: [".json", ".jsonl", ".ndjson", ".geojson"],
  parquet: [".parquet", ".pq"],
  workbook: [".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"],
  database: [".sqlite", ".sqlite3", ".db", ".db3", ".duckdb", ".ddb"],
};

export const knownExtensions = Object.values(extensions).flat();

/** What the name says that the file is, under any `.gz`. */
export function formatOf(file: string): Format | undefined {
  const extension = path.extname(file.toLowerCase().replace(/\.gz$/, ""));
  return (Object.keys(extensions) as Format[]).find((format) => extensions[format].includes(extension));
}

export function stemOf(file: string): string {
  return path.parse(file.replace(/\.gz$/i, "")).name;
}
