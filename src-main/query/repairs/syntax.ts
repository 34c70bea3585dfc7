import type { Connection } from "../../engine/duckdb.ts";
import { quoteName } from "../../engine/quote.ts";
import { type Token, tokenize } from "../../engine/syntax-tree.ts";
import type { SourceView } from "../../sources/source-view.ts";
import { depthChange, type Span, textAt, tokenSpan } from "../sql/edits.ts";
import type { Repair } from "./repair.ts";

/** Repairs of SQL that does not parse, which can only go by its tokens. */
export async function syntaxRepairs(connection: Connection, sql: string, view: SourceView): Promise<Repair[]> {
  const textual = [...codeFence(sql), ...curlyQuotes(sql)].slice(0, 1);
  if (textual.length > 0) return textual;
  const tokens = await tokenize(connection, sql).catch(() => []);
  for (const rule of [closingRemarks, sqliteDates, rowLimits, joinsWithoutCondition, unquotedNames]) {
    const repairs = [...rule(tokens, sql, view)];
    if (repairs.length > 0) return repairs;
  }
  return [];
}

const whole = (sql: string, text: string) => [{ start: 0, end: Buffer.byteLength(sql), text }];
const is = (token: Token | undefined, pattern: RegExp) => pattern.test(token?.word ?? "");
const between = (first: Token, last: Token): Span => ({ start: first.start, end: tokenSpan(last).end });

function* codeFence(sql: string): Generator<Repair> {
  const queries = sql.split(/```(?:sql\w*|duckdb)?/i).filter((part) => /^\s*(select|with|from)\s/i.test(part));
  const [query] = queries;
  if (query && queries.length === 1 && query !== sql)
    yield { kind: "repaired-wrapping", edits: whole(sql, query.trim()) };
}

/** A word processor curls the quotes of SQL that is pasted through it. */
export function* curlyQuotes(sql: string): Generator<Repair> {
  if (/['"]/.test(sql) || !/[‘“]/.test(sql)) return;
  const text = sql.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  yield { kind: "repaired-quotes", edits: whole(sql, text), values: { from: "‘…’ “…”", to: `'…' "…"` } };
}

/** A sentence on a line of its own after the semicolon. Another statement or clause is never dropped. */
function* closingRemarks(tokens: Token[], sql: string): Generator<Repair> {
  const index = tokens.findIndex(({ word }) => word === ";");
  const [end, next] = [tokens[index], tokens[index + 1]];
  if (!end || !next || next.type === "KEYWORD") return;
  const rest = { start: end.start + 1, end: Buffer.byteLength(sql) };
  const remarks = textAt(sql, rest);
  if (/^\s*\n\s*\p{Lu}\p{Ll}/u.test(remarks) && !remarks.includes(";"))
    yield { kind: "repaired-wrapping", edits: [{ ...rest, text: "" }] };
}

/** `LIMIT 5, 10` and `SELECT TOP 10`. */
function* rowLimits(tokens: Token[], sql: string): Generator<Repair> {
  for (const [index, token] of tokens.entries()) {
    const [first, second, third] = tokens.slice(index + 1, index + 4);
    if (is(token, /^limit$/i) && is(first, /^\d+$/) && is(second, /^,$/) && third && is(third, /^\d+$/)) {
      const [span, to] = [between(token, third), `LIMIT ${third.word} OFFSET ${first?.word}`];
      yield { kind: "repaired-dialect", edits: [{ ...span, text: to }], values: { from: textAt(sql, span), to } };
    }
    if (!is(token, /^top$/i) || !is(tokens[index - 1], /^(select|distinct)$/i)) continue;
    const [count, last] = is(first, /^\($/) ? [second, third] : [first, first];
    const rest = tokens.slice(index + 1, endOf(tokens, index, /^;$/));
    const isPlain = !rest.some((each) => is(each, /^(union|intersect|except|percent|ties)$/i));
    const final = rest.at(-1);
    if (!last || !final || !is(count, /^\d+$/) || !isPlain) continue;
    const [span, to, { end }] = [between(token, last), `LIMIT ${count?.word}`, tokenSpan(final)];
    const edits = [
      { ...span, text: "" },
      { start: end, end, text: ` ${to}` },
    ];
    yield { kind: "repaired-dialect", edits, values: { from: textAt(sql, span), to } };
  }
}

/** DuckDB parses date() as a cast, so SQLite's 'now' and modifiers are handed on to the repair of datetime(). */
export function* sqliteDates(tokens: Token[], sql: string): Generator<Repair> {
  for (const [index, token] of tokens.entries()) {
    if (!is(token, /^date$/i) || !is(tokens[index + 1], /^\($/)) continue;
    const closing = tokens[endOf(tokens, index + 1, /^;$/)];
    const hasModifiers = is(tokens[endOf(tokens, index + 1, /^,$/)], /^,$/);
    if (!closing || !(hasModifiers || is(tokens[index + 2], /^'now'$/i))) continue;
    const span = between(token, closing);
    const from = textAt(sql, span);
    const to = `CAST(datetime${from.slice(token.word.length)} AS DATE)`;
    yield { kind: "repaired-dialect", edits: [{ ...span, text: to }], values: { from, to } };
  }
}

/** The index of the first token after `from` that matches at the same depth, or that closes its parentheses. */
function endOf(tokens: Token[], from: number, pattern: RegExp): number {
  let depth = 0;
  for (let index = from + 1; index < tokens.length; index++) {
    depth += depthChange(tokens[index]?.word ?? "");
    if (depth < 0 || (depth === 0 && is(tokens[index], pattern))) return index;
  }
  return tokens.length;
}

/** SQLite and MySQL let a JOIN leave its condition to a later ON or to WHERE. */
function* joinsWithoutCondition(tokens: Token[]): Generator<Repair> {
  const next = /^(on|using|join|where|group|order|limit|having|union|intersect|except|;)$/i;
  for (const [index, token] of tokens.entries()) {
    const before = tokens[index - 1];
    if (!before || !is(token, /^join$/i) || is(before, /^(cross|natural|positional|left|right|full|outer)$/i)) continue;
    if (is(tokens[index - 2], /^natural$/i) || is(tokens[endOf(tokens, index, next)], /^(on|using)$/i)) continue;
    const edits = [{ ...between(is(before, /^inner$/i) ? before : token, token), text: "CROSS JOIN" }];
    yield { kind: "repaired-dialect", edits, values: { from: "JOIN", to: "CROSS JOIN" } };
  }
}

const maxNameTokens = 12;

/** Names that need quotes and have none, or have another dialect's brackets. */
function* unquotedNames(tokens: Token[], sql: string, view: SourceView): Generator<Repair> {
  const lower = sql.toLowerCase();
  const tables = view.tables.filter(({ name }) => lower.includes(name.toLowerCase()));
  const names = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  const known = new Map(names.map((name) => [name.toLowerCase().replace(/\s/g, ""), name]));
  for (let index = 0; index < tokens.length; index++) {
    const [before, first] = [tokens[index - 1], tokens[index] as Token];
    const run = tokens.slice(index, index + maxNameTokens);
    const nameOf = (length: number) =>
      known.get(run.slice(0, length).reduce((text, { word }) => text + word.toLowerCase(), ""));
    const length = run.findLastIndex((_, last) => nameOf(last + 1)) + 1;
    const [name, last, after] = [nameOf(length), run[length - 1], tokens[index + length]];
    if (!name || !last) continue;
    const isBracketed = before && after && before.word === "[" && after.word === "]";
    // A reserved word is a name only where no keyword could stand.
    const standsAsName = length > 1 || is(before, /^(from|join|\.)$/i) || is(after, /^[.,]$|^from$/i);
    if (!isBracketed && (quoteName(name) === name || !standsAsName || is(before, /^(order|group)$/i))) continue;
    const span = isBracketed ? between(before, after) : between(first, last);
    const to = quoteName(name);
    yield { kind: "repaired-quotes", edits: [{ ...span, text: to }], values: { from: textAt(sql, span), to } };
    index += length - 1;
  }
}
