import type { DuckDBValue } from "@duckdb/node-api";
import type { BoundValues } from "../../engine/duckdb.ts";
import { duckdb } from "../../engine/library.ts";
import { Problem } from "../../shared/problem.ts";
import type { Syntax } from "../../sources/servers/connector.ts";
import type { Token } from "../../sources/servers/tokens.ts";

/** Literals for `$name`, `$1` and `?`, by token. Servers share no way to bind by name, and Trino has none at all. */
export function inlinedValues(tokens: Token[], syntax: Syntax, values: BoundValues | undefined): Map<number, string> {
  const literals = new Map<number, string>();
  if (!values || Object.keys(values).length === 0) return literals;
  let position = 0;
  for (const [index, { kind, value: written }] of tokens.entries()) {
    // With named values, a question mark can only be PostgreSQL's JSON operator.
    if (kind !== "parameter" || (written === "?" && !Array.isArray(values))) continue;
    const name = written.slice(1);
    const value = Array.isArray(values)
      ? values[name ? Number(name) - 1 : position++]
      : Object.entries(values).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
    if (value === undefined) throw new Problem("invalid-input", `No value was given for ${written}.`);
    if (tokens[index - 1]?.kind === "text") throw new Problem("syntax-error", `Put an operator before ${written}.`);
    // The spaces keep a literal from joining its neighbour, as in E'…' or --1.
    literals.set(index, ` ${literal(value, syntax)} `);
  }
  return literals;
}

function literal(value: DuckDBValue, syntax: Syntax): string {
  const { DuckDBDateValue, DuckDBDecimalValue, DuckDBListValue, DuckDBTimestampValue } = duckdb();
  if (value === null || typeof value === "boolean") return String(value).toUpperCase();
  if (typeof value === "bigint" || Number.isFinite(value) || value instanceof DuckDBDecimalValue) return String(value);
  if (value instanceof DuckDBDateValue) return `DATE ${syntax.quoteText(String(value))}`;
  if (value instanceof DuckDBTimestampValue) return `TIMESTAMP ${syntax.quoteText(String(value))}`;
  if (value instanceof DuckDBListValue)
    return `(${value.items.map((item) => literal(item, syntax)).join(", ") || "NULL"})`;
  const text = String(value);
  if (text.includes("\0")) throw new Problem("invalid-input", "A value holds a NUL character. Remove it.");
  return syntax.quoteText(text);
}
