import type { ColumnProfile } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";
import type { TableEntry } from "../shared/glossary.ts";
import type { VisibleTable } from "../sources/source-view.ts";
import type { Definitions } from "./definitions.ts";
import { unprofiled } from "./profile-table.ts";
import type { Metric, SchemaColumn, SchemaTable } from "./schema.ts";
import type { ValueHit } from "./values/find-values.ts";

/** The table with its profiles, its glossary notes and its derived columns. */
export function schemaTable(
  { name, sqlName, row_count: rowCount, columns, source }: VisibleTable,
  profiles: ColumnProfile[],
  entry: TableEntry | undefined,
  { derived }: Definitions,
): SchemaTable {
  const profileOf = new Map(profiles.map((profile) => [profile.name, profile]));
  const notes = new Map(entry?.columns?.map((note) => [note.name, note]));
  const described = (column: Column & { expression?: string }): SchemaColumn => ({
    ...column,
    ...(profileOf.get(column.name) ?? unprofiled(column.name, rowCount)),
    ...notes.get(column.name),
    expression: column.expression,
  });
  return {
    name,
    sqlName,
    rowCount,
    description: entry?.description,
    synonyms: entry?.synonyms,
    server: source.origin.kind === "server" ? { source: source.name, dialect: source.origin.dialect } : undefined,
    columns: [...columns, ...derived].map(described),
  };
}

export function metricsOf(table: VisibleTable, entry: TableEntry | undefined, { metrics }: Definitions): Metric[] {
  return metrics.map((bound) => ({
    synonyms: [],
    ...entry?.metrics?.find(({ name }) => name === bound.name),
    ...bound,
    table: table.sqlName,
  }));
}

/** What may be said of a column to someone who is not to see its values. */
export function withoutValues({ name, nulls, distinct, unique }: ColumnProfile): ColumnProfile {
  return { name, nulls, distinct, unique, min: null, max: null };
}

/** The table with the values that a question names, where its profiles do not list them. */
export function withNamedValues(table: SchemaTable, hits: ValueHit[]): SchemaTable {
  const own = hits.filter((hit) => hit.table.sqlName === table.sqlName && hit.match !== "part");
  const byColumn = Map.groupBy(own, ({ column }) => column);
  const columns = table.columns.map((column) => {
    const unlisted = new Set(
      byColumn
        .get(column.name)
        ?.map(({ value }) => value)
        .filter((value) => !column.values?.includes(value)),
    );
    return unlisted.size > 0 ? { ...column, values: [...unlisted, ...(column.values ?? [])], partial: true } : column;
  });
  return columns.some((column, index) => column !== table.columns[index]) ? { ...table, columns } : table;
}
