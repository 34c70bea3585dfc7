import type { ColumnRef, Relationship } from "../../shared/catalog.ts";
import { quoteName } from "../../engine/quote.ts";
import { stemsOf } from "../../shared/words.ts";
import { isSameName, type StoredField } from "../sql/scope.ts";
import type { Inspection } from "./inspection.ts";

export const refOf = ({ relation: { stored }, name }: StoredField): ColumnRef => ({
  table: stored.table?.sqlName ?? stored.sql,
  column: name,
});

export const isSameRef = (a: ColumnRef, b: ColumnRef) => a.table === b.table && isSameName(a.column, b.column);

/** The keys that the columns' databases declare, and the relationships that the catalog has found among their tables. */
export async function relationshipsOf(fields: StoredField[], inspection: Inspection): Promise<Relationship[]> {
  const sources = new Set(fields.map(({ relation }) => relation.stored.table?.source));
  const tables = inspection.reads.view.tables.filter(({ source }) => sources.has(source));
  const declared = tables.flatMap((table) =>
    (table.foreign_keys ?? []).flatMap((key) => {
      const target = tables.find(({ source, name }) => source === table.source && isSameName(name, key.table));
      return key.columns.map((column, index) => ({
        from: { table: table.sqlName, column },
        to: { table: target?.sqlName ?? key.table, column: key.references[index] ?? "" },
      }));
    }),
  );
  return [...declared, ...(await inspection.known.relationshipsAmong(fields))];
}

/** `customers.id` or `customers.customer_id`, as opposed to `orders.customer_id`. */
export function isNamedForItsTable({ name, relation }: StoredField): boolean {
  const table = stemsOf(relation.label);
  return stemsOf(name).every((word) => word === "id" || table.includes(word));
}

export interface Match {
  from: StoredField;
  to: StoredField;
}

/** A condition, on a row called `own`, that the other table has a row for it. */
export function hasMatch(matches: Match[], read = (column: string) => column): string {
  const equal = matches.map(
    ({ from, to }) => `${read(`own.${quoteName(from.name)}`)} = ${read(`other.${quoteName(to.name)}`)}`,
  );
  return `EXISTS (FROM ${matches[0]?.to.relation.stored.sql} AS other WHERE ${equal.join(" AND ")})`;
}
