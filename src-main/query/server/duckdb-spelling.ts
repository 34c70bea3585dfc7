import { quoteText } from "../../engine/quote.ts";
import type { Connector } from "../../sources/servers/connector.ts";
import { postgresql } from "../../sources/servers/connectors/postgresql.ts";
import { quoteRemote } from "../../sources/servers/spelling.ts";
import { respell, tokenize } from "../../sources/servers/tokens.ts";
import type { Scan } from "./route.ts";
import { renamed } from "./server-sql.ts";

/** The same statement with DuckDB's quotes and Cifra's names for its tables, so that DuckDB's parser can try it. */
export function toDuckDbSpelling(scan: Scan): string {
  const { sql, tokens, connector } = scan;
  const replacements = renamed(scan, ({ name }, { path }) => ({
    sql: quoteRemote(connector.syntax, name),
    needsAlias: path.at(-1)?.toLowerCase() !== name.toLowerCase(),
  }));
  const named = respell(sql, tokens, replacements);
  const { readText } = connector.syntax;
  if (!readText) return named;
  const own = tokenize(named, connector.syntax);
  // Its comments go too, since DuckDB would read some of them as code.
  return own
    .map(({ kind, value, start, end }, index) => {
      const gap = named.slice(own[index - 1]?.end ?? start, start);
      const written =
        kind === "text"
          ? quoteText(readText(value))
          : kind === "name"
            ? quoteRemote(postgresql.syntax, value)
            : named.slice(start, end);
      return (gap.trim() ? "\n" : gap) + written;
    })
    .join("");
}

/** The way back, for a statement that a check has changed or written. */
export function toServerSpelling(sql: string, { syntax }: Connector): string {
  if (!syntax.readText) return sql;
  const tokens = tokenize(sql, postgresql.syntax);
  const replacements = tokens.flatMap(({ kind, value }, index): [number, string][] => {
    if (kind === "text") return [[index, syntax.quoteText(value.slice(1, -1).replaceAll("''", "'"))]];
    return kind === "name" ? [[index, quoteRemote(syntax, value)]] : [];
  });
  return respell(sql, tokens, new Map(replacements));
}
