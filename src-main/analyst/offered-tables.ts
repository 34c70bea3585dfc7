import type { FoundTable } from "../shared/catalog.ts";
import { stemsOf } from "../shared/words.ts";
import { summaryOf, type VisibleTable } from "../sources/source-view.ts";

const maxColumnsInAll = 300;

/** The tables that go with a question that is asked back. A wide one keeps the columns that the message names. */
export function offeredTables(tables: VisibleTable[], message: string): FoundTable[] {
  const limit = Math.floor(maxColumnsInAll / tables.length);
  return tables.map((table) => {
    const more = table.columns.length - limit;
    if (more <= 0) return summaryOf(table);
    return { ...summaryOf(table), columns: namedFirst(table.columns, message).slice(0, limit), more_columns: more };
  });
}

/** The columns that share the most words with the message, then the rest in their order. */
export function namedFirst<Named extends { name: string }>(columns: Named[], message: string): Named[] {
  const asked = new Set(stemsOf(message));
  return columns
    .map((column) => ({ column, shared: stemsOf(column.name).filter((word) => asked.has(word)).length }))
    .toSorted((a, b) => b.shared - a.shared)
    .map(({ column }) => column);
}
