import { hiddenIn, hiddenKey, type Privacy, withoutEnumValues } from "../shared/privacy.ts";
import type { Source, SourceTable } from "../shared/source.ts";

/** The table with no type that lists values. */
export function withPlainTypes(table: SourceTable): SourceTable {
  return { ...table, columns: table.columns.map((column) => ({ ...column, type: withoutEnumValues(column.type) })) };
}

/** The source as if its hidden columns had never been in it. With none hidden, it is the same object. */
export function withoutHidden(source: Source, privacy: Privacy | undefined): Source {
  const hidden = new Set(hiddenIn(privacy, source.id));
  if (hidden.size === 0) return source;
  // A column's stray text is kept in another, which is hidden with it.
  for (const { code, table = "", column = "", detail = "" } of source.report ?? [])
    if (code === "text-set-aside" && hidden.has(hiddenKey(table, column))) hidden.add(hiddenKey(table, detail));
  const showsAll = (table: string, columns: string[]) => !columns.some((name) => hidden.has(hiddenKey(table, name)));
  const tables = source.tables.map(({ name, row_count, remote, columns, primary_key, foreign_keys }): SourceTable => ({
    name,
    row_count,
    remote,
    columns: columns.filter((column) => showsAll(name, [column.name])),
    primary_key: showsAll(name, primary_key ?? []) ? primary_key : undefined,
    foreign_keys: foreign_keys?.filter((key) => showsAll(name, key.columns) && showsAll(key.table, key.references)),
  }));
  const report = source.report?.map((entry) => ({ ...entry, examples: undefined }));
  return { ...source, report, tables: tables.filter(({ columns }) => columns.length > 0) };
}
