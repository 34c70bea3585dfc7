import type { SchemaTable } from "../../catalog/schema.ts";
import { quoteName } from "../../engine/quote.ts";
import { dialectOf } from "../../query/dialect.ts";
import { connectorFor } from "../../sources/servers/connectors.ts";

/** How to write for the servers that these tables are on, if there are any. */
export function serverRules(tables: SchemaTable[]): string[] {
  const dialects = new Set(tables.flatMap(({ server }) => server?.dialect ?? []));
  if (dialects.size === 0) return [];
  return [
    "A query whose tables are all on one server runs there. Write it in that server's dialect, not DuckDB's.",
    ...[...dialects].map(connectorFor).map(({ title, hints }) => `- ${title}: ${hints}`),
    "To combine a server with other data, aggregate on the server first, with no LIMIT, and name the result. Then join that result to the rest in a second query, which is DuckDB's.",
  ];
}

export function placeText({ server, rowCount }: SchemaTable): string {
  if (!server) return `${rowCount} rows`;
  return `about ${rowCount} rows, on the ${connectorFor(server.dialect).title} server ${server.source}`;
}

/** A column as a query of its table must write it. On a server, capitals may need quotes too. */
export function columnSpelling(table: SchemaTable, name: string): string {
  const isPlain = quoteName(name) === name && name === name.toLowerCase();
  return isPlain ? name : dialectOf(table).name(name);
}
