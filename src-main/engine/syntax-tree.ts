import type { DuckDBPreparedStatement } from "@duckdb/node-api";
import { type Connection, selectRows } from "./duckdb.ts";

/** A node of what `json_serialize_sql` returns. Null and empty fields are left out. */
export interface SyntaxNode {
  type?: string;
  [field: string]: unknown;
}

export interface Token {
  /** In bytes of UTF-8. */
  start: number;
  type: string;
  word: string;
}

export type Parse =
  | { error: false; statements?: { node: SyntaxNode }[] }
  | { error: true; error_type: string; error_message: string };

const parsers = new WeakMap<Connection, DuckDBPreparedStatement>();

export async function parseSql(connection: Connection, sql: string): Promise<Parse> {
  const parser =
    parsers.get(connection) ??
    (await connection.prepare("SELECT json_serialize_sql($1::VARCHAR, skip_null := true, skip_empty := true)"));
  parsers.set(connection, parser);
  parser.bindVarchar(1, sql);
  return JSON.parse((await parser.runAndReadAll()).value(0, 0) as string) as Parse;
}

/** The tokens as DuckDB reads them, without comments. */
export async function tokenize(connection: Connection, sql: string): Promise<Token[]> {
  const rows = await selectRows<[number, string, string]>(connection, "FROM sql_tokenize($1)", [sql]);
  return rows.map(([start, type, word]) => ({ start, type, word })).filter(({ type }) => type !== "COMMENT");
}

/** The statement without its closing semicolon, ready to stand inside another. */
export async function asSubquery(connection: Connection, sql: string): Promise<string> {
  const tokens = sql.includes(";") ? await tokenize(connection, sql) : [];
  const first = tokens.find(({ word }) => word !== ";")?.start ?? 0;
  const end = tokens.find(({ word, start }) => word === ";" && start > first)?.start;
  return `(\n${Buffer.from(sql).subarray(first, end).toString()}\n)`;
}

/** Every node at or under `root`, parents first. */
export function nodesOf(root: unknown): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const waiting = [root];
  while (waiting.length > 0) {
    const next = waiting.pop();
    if (typeof next !== "object" || next === null) continue;
    if (!Array.isArray(next)) nodes.push(next as SyntaxNode);
    for (const child of Object.values(next).toReversed()) waiting.push(child);
  }
  return nodes;
}
