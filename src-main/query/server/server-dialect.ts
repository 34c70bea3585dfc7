import { quoteName } from "../../engine/quote.ts";
import { connectorFor } from "../../sources/servers/connectors.ts";
import { quoteRemote } from "../../sources/servers/spelling.ts";
import type { Dialect } from "../dialect.ts";

/** A table keeps Cifra's name, which is what sends the SQL to its server, where it gets the server's own. */
export function serverDialect(server: { source: string; dialect: string }): Dialect {
  const { syntax, planSql } = connectorFor(server.dialect);
  return {
    ...planSql,
    name: (identifier) => quoteRemote(syntax, identifier),
    text: (value) => syntax.quoteText(value),
    table: ({ name, sqlName }) => quoteRemote(syntax, ...(sqlName === quoteName(name) ? [] : [server.source]), name),
  };
}
