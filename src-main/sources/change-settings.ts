import { Problem } from "../shared/problem.ts";
import type { ReadSettings, TableSettings } from "../shared/read-settings.ts";
import { type ColumnReading, isSameKind } from "../shared/readings.ts";
import type { Source, SourceTable } from "../shared/source.ts";

export function tableNamed({ name: source, tables }: Source, name: string | undefined): SourceTable {
  const table =
    name === undefined && tables.length === 1
      ? tables[0]
      : tables.find((one) => one.name.toLowerCase() === name?.toLowerCase());
  if (table) return table;
  const fault = name === undefined ? `Say which table of "${source}" is meant` : `"${source}" has no table "${name}"`;
  throw new Problem("unknown-table", `${fault}. Its tables are: ${tables.map((one) => one.name).join(", ")}.`);
}

export function columnNamed({ name: table, columns }: SourceTable, name: string): string {
  const column = columns.find((one) => one.name.toLowerCase() === name.toLowerCase());
  if (column) return column.name;
  throw new Problem(
    "unknown-column",
    `"${table}" has no column "${name}". Its columns are: ${columns.map((one) => one.name).join(", ")}.`,
  );
}

export function withTableSettings(
  settings: ReadSettings | undefined,
  table: string,
  change: (current: TableSettings) => TableSettings,
): ReadSettings {
  return { ...settings, tables: { ...settings?.tables, [table]: change(settings?.tables?.[table] ?? {}) } };
}

export function withReadings(
  settings: ReadSettings | undefined,
  chosen: Omit<ColumnReading, "basis">[],
): ReadSettings | undefined {
  return chosen.reduce(
    (result, { table, column, reading }) =>
      withTableSettings(result, table, (current) => {
        const others = (current.readings ?? []).filter(
          (other) => other.column !== column || !isSameKind(other.reading, reading),
        );
        return { ...current, readings: [...others, { column, reading }] };
      }),
    settings,
  );
}
