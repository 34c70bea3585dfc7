import { Problem } from "../../shared/problem.ts";
import type { Connector } from "./connector.ts";
import type { TableReference } from "./table-references.ts";
import { is, isName, type Token } from "./tokens.ts";

const readOpeners = ["select", "with", "values", "table", "("];

/**
 * Refuses what a read-only transaction would let through: a second statement, one that ends the transaction, a
 * result sent to a file, and the functions and tables that reach beyond the data. Writes are the server's to refuse.
 */
export function guardStatement(
  sql: string,
  tokens: Token[],
  references: TableReference[],
  connector: Connector,
  isColumn: (name: string) => boolean,
): void {
  const { syntax, title } = connector;
  const refusal = (reason: string) =>
    new Problem("not-allowed", `Refused: Cifra runs one read-only query on ${title}. ${reason}`, { sql });
  // The protocols would end the text there, and run a different statement from the one checked.
  if (sql.includes("\0")) throw new Problem("syntax-error", "The SQL holds a NUL character. Remove it.");
  if (tokens.every((token) => is(token, ";")))
    throw new Problem("syntax-error", "The SQL is empty. Write one SELECT statement.");
  const tableTokens = new Set(references.map(({ last }) => last));

  for (const [index, token] of tokens.entries()) {
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    if (token.kind === "unclosed")
      throw new Problem("syntax-error", `A ${token.value} in the SQL is never closed.`, { sql });
    if (token.kind === "obscure") throw refusal(`Write it without ${token.value}.`);
    if (is(token, ";") && next && !is(next, ";"))
      throw refusal("There is more than one statement here. Send them one at a time.");
    // PostgreSQL would read the second piece by the first one's rules for backslashes.
    if (token.kind === "text" && /^e/i.test(token.value) && next?.kind === "text")
      throw refusal("Write each text in one piece.");
    if (
      is(token, "outfile", "dumpfile") ? is(previous, "into") : is(token, "into") && !is(previous, "insert", "merge")
    ) {
      throw refusal("INTO would write the result somewhere.");
    }
    if (is(token, "lock") && is(next, "in")) throw refusal("It would lock rows.");
    if (!isName(token)) continue;

    const name = token.value.toLowerCase();
    // PostgreSQL also calls f(x) when it is written x.f.
    const isCall = is(next, "(") || (is(previous, ".") && !tableTokens.has(index) && !isColumn(name));
    if (isCall && syntax.refusesFunction(name))
      throw refusal(`${name}() reaches the server's files or administers it.`);
    const qualified = is(previous, ".") ? `${tokens[index - 2]?.value.toLowerCase()}.${name}` : name;
    if (syntax.secretTables.some((secret) => secret === name || secret === qualified)) {
      throw refusal(`${qualified} holds credentials or files.`);
    }
  }
  if (!isRead(tokens))
    throw refusal(`It must start with SELECT or WITH, not ${tokens[0]?.value.toUpperCase().slice(0, 40)}.`);
}

function isRead([first, ...rest]: Token[]): boolean {
  // Some listings of users show their passwords' hashes.
  if (is(first, "show")) return !rest.some((token) => is(token, "grants", "user"));
  if (is(first, "explain")) return is(rest[0], "select", "with");
  if (is(first, "describe"))
    return rest.every((token, index) => is(token, ";") || (index % 2 === 0 ? isName(token) : is(token, ".")));
  return is(first, ...readOpeners);
}
