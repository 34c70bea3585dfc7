import type { TableEntry } from "../shared/glossary.ts";
import type { Definitions } from "./definitions.ts";
import type { Metric, SchemaTable } from "./schema.ts";

/** The table as the glossary describes it, with its derived columns, and its metrics. */
export function withGlossary(table: SchemaTable, entry: TableEntry | undefined, definitions: Definitions | undefined) {
  if (!entry) return { table, metrics: [] };
  const notes = new Map(entry.columns?.map((note) => [note.name, note]));
  const unprofiled = { nulls: 0, distinct: table.rowCount, unique: false, min: null, max: null };
  const columns = [...table.columns, ...(definitions?.derived ?? []).map((column) => ({ ...unprofiled, ...column }))];
  const metrics = (definitions?.metrics ?? []).map((bound): Metric => ({
    synonyms: [],
    ...entry.metrics?.find(({ name }) => name === bound.name),
    ...bound,
    table: table.sqlName,
  }));
  return {
    table: {
      ...table,
      description: entry.description ?? table.description,
      synonyms: entry.synonyms,
      columns: columns.map((column) => ({
        ...column,
        ...notes.get(column.name),
        expression: "expression" in column ? column.expression : undefined,
      })),
    },
    metrics,
  };
}
