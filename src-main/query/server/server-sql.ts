import type { BoundValues } from "../../engine/duckdb.ts";
import { Problem } from "../../shared/problem.ts";
import type { Source, SourceTable } from "../../shared/source.ts";
import { guardStatement } from "../../sources/servers/guard.ts";
import { quoteRemote } from "../../sources/servers/spelling.ts";
import { is, isName, respell } from "../../sources/servers/tokens.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { inlinedValues } from "./inline-values.ts";
import type { Reference, Scan } from "./route.ts";

/**
 * The text to send: checked, with each table under its name on the server and each value in place. `visible` holds the
 * server's tables as the caller may see them.
 */
export function serverSql(
  scan: Scan,
  server: Source,
  visible: VisibleTable[],
  values: BoundValues | undefined,
): string {
  const { sql, tokens, references, connector } = scan;
  const { syntax } = connector;
  const columns = new Set(
    references.flatMap(({ table }) => table?.columns.map(({ name }) => name.toLowerCase()) ?? []),
  );
  guardStatement(sql, tokens, references, connector, (name) => columns.has(name));
  const shown = new Map(visible.map(({ name, columns: own }) => [name, own.length]));
  const hidden = server.tables.filter(({ name, columns: all }) => (shown.get(name) ?? 0) < all.length);
  if (hidden.length > 0) guardHidden(scan, hidden);

  const replacements = renamed(scan, (table, reference) => {
    const remote = table.remote ?? [];
    const path = quoteRemote(syntax, ...remote);
    if (hidden.some(({ name }) => name === table.name)) {
      return {
        sql: `(SELECT ${table.columns.map(({ name }) => quoteRemote(syntax, name)).join(", ")} FROM ${path})`,
        needsAlias: true,
      };
    }
    const isTwin = (other: SourceTable) =>
      other.name !== table.name && String(other.remote).toLowerCase() === String(remote).toLowerCase();
    // Where two tables differ only in case, the server's own rule decides.
    if (server.tables.some(isTwin) && remote[1]?.toLowerCase() === reference.path.at(-1)?.toLowerCase())
      return undefined;
    const last = tokens[reference.last];
    return {
      sql: path,
      needsAlias:
        last?.value !== remote[1] || (last?.kind === "word" && sql.slice(last.start, last.end) !== last.value),
    };
  });
  refuseNamesAsText(scan, columns, replacements);
  // Trino takes no closing semicolon.
  for (const [index, token] of tokens.entries()) if (is(token, ";")) replacements.set(index, "");
  return respell(sql, tokens, new Map([...replacements, ...inlinedValues(tokens, syntax, values)]));
}

/** Replaces tables in a way that keeps every `table.column` and `source.table.column` working. */
export function renamed(
  { sql, tokens, references, connector }: Scan,
  replace: (table: VisibleTable, reference: Reference) => { sql: string; needsAlias: boolean } | undefined,
): Map<number, string> {
  const replacements = new Map<number, string>();
  const prefixes = new Set<string>();
  for (const reference of references) {
    const { table, first, last, hasAlias, path } = reference;
    const replacement = table?.remote && replace(table, reference);
    if (!replacement) continue;
    const token = tokens[last];
    const alias =
      token?.kind === "word" ? sql.slice(token.start, token.end) : quoteRemote(connector.syntax, path.at(-1) ?? "");
    for (let index = first; index < last; index++) replacements.set(index, "");
    const isAliased = replacement.needsAlias && !hasAlias && !is(tokens[first - 1], "table");
    replacements.set(last, `${replacement.sql}${isAliased ? ` AS ${alias}` : ""}`);
    if (path.length > 1) prefixes.add(path.slice(-2).join(".").toLowerCase());
  }
  for (const [index, token] of tokens.entries()) {
    const isPrefix =
      isName(token) && is(tokens[index + 1], ".") && is(tokens[index + 3], ".") && !is(tokens[index - 1], ".");
    if (
      isPrefix &&
      !replacements.has(index) &&
      prefixes.has(`${token.value}.${tokens[index + 2]?.value}`.toLowerCase())
    ) {
      replacements.set(index, "").set(index + 1, "");
    }
  }
  return replacements;
}

/** To MySQL, sum("Total") is the sum of a text, which is 0, and ORDER BY "Total" does nothing. */
function refuseNamesAsText({ sql, tokens }: Scan, columns: Set<string>, replaced: Map<number, string>): void {
  const quoted = (index: number) =>
    tokens[index]?.kind === "text" ? /^"(.*)"$/s.exec(tokens[index].value)?.[1] : undefined;
  const aliases = new Set(
    tokens.flatMap((token, index) =>
      is(tokens[index - 1], "as") ? [(quoted(index) ?? token.value).toLowerCase()] : [],
    ),
  );
  for (const index of tokens.keys()) {
    const name = quoted(index);
    if (name === undefined || replaced.has(index) || is(tokens[index - 1], "as", "=", "like", "then", "else")) continue;
    const isSorted = aliases.has(name.toLowerCase()) && !is(tokens[index - 1], "(");
    if (!columns.has(name.toLowerCase()) && !isSorted) continue;
    throw new Problem(
      "syntax-error",
      `MySQL reads "${name}" as text. Write \`${name}\` for the column, or '${name}' for the text.`,
      { sql },
    );
  }
}

/** A table with hidden columns is read only through a subquery without them, and nothing unknown is read at all. */
function guardHidden({ sql, tokens, references }: Scan, hidden: SourceTable[]): void {
  const unknown = references.find(({ table }) => !table)?.path.join(".");
  const covered = new Set(references.map(({ last }) => last));
  const guarded = new Set(hidden.map(({ remote }) => remote?.[1]?.toLowerCase()));
  const stray = tokens.find(
    (token, index) =>
      isName(token) &&
      guarded.has(token.value.toLowerCase()) &&
      !covered.has(index) &&
      !is(tokens[index + 1], ".") &&
      !is(tokens[index - 1], "as"),
  );
  const refused = unknown ?? stray?.value ?? (is(tokens[0], "select", "with", "(") ? undefined : tokens[0]?.value);
  if (refused === undefined) return;
  throw new Problem(
    "not-allowed",
    `Refused: ${refused} is not available here, because some columns on this server are hidden from you. search_data lists what you can read.`,
    { sql },
  );
}
