import { Problem } from "../../shared/problem.ts";
import type { Syntax } from "./connector.ts";

export interface Token {
  /** A `name` is quoted; `obscure` is a spelling that the guard refuses. */
  kind: "word" | "name" | "text" | "number" | "parameter" | "symbol" | "obscure" | "unclosed";
  /** A word in lower case, a name without its quotes, anything else as written. */
  value: string;
  start: number;
  end: number;
}

const space = /[ \t\n\r\f\v]+/y;
const common: [Token["kind"], RegExp][] = [
  ["word", /[a-zA-Z_\P{ASCII}][\w$\P{ASCII}]*/uy],
  ["number", /\d+\.?\d*(?:e[+-]?\d+)?/iy],
  ["parameter", /\$\w+|\?/y],
  ["unclosed", /['"]|\/\*/y],
  ["symbol", /./sy],
];

/** Splits SQL as this server would, leaving out comments. */
export function tokenize(sql: string, syntax: Syntax): Token[] {
  const { quote } = syntax;
  const patterns: [Token["kind"], RegExp][] = [
    ["text", syntax.text],
    ["name", new RegExp(`${quote}[^${quote}]*(?:${quote}${quote}[^${quote}]*)*${quote}`, "y")],
    ...common,
  ];
  const endOf = (pattern: RegExp | undefined, start: number) => {
    if (pattern) pattern.lastIndex = start;
    return pattern?.test(sql) ? pattern.lastIndex : undefined;
  };
  const tokens: Token[] = [];
  for (let start = 0; start < sql.length;) {
    const obscureEnd = endOf(syntax.obscure, start);
    if (obscureEnd)
      return [...tokens, { kind: "obscure", value: sql.slice(start, obscureEnd), start, end: obscureEnd }];
    const skipped = endOf(space, start) ?? endOf(syntax.lineComment, start) ?? blockCommentEnd(sql, start, syntax);
    if (skipped) {
      start = skipped;
      continue;
    }
    for (const [kind, pattern] of patterns) {
      const end = endOf(pattern, start);
      if (!end) continue;
      const written = sql.slice(start, end);
      const unquoted = kind === "name" ? written.slice(1, -1).replaceAll(quote + quote, quote) : written;
      tokens.push({ kind, value: kind === "word" ? written.toLowerCase() : unquoted, start, end });
      // A dollar quote that is never closed would otherwise be searched for again at each of its repeats.
      if (kind === "unclosed" || (kind === "parameter" && sql[end] === "$"))
        return [...tokens, { kind: "unclosed", value: written, start, end }];
      start = end;
      break;
    }
  }
  return tokens;
}

function blockCommentEnd(sql: string, start: number, { nestsComments }: Syntax): number | undefined {
  if (!sql.startsWith("/*", start)) return undefined;
  const marks = nestsComments ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1, mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === "/*" ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return undefined;
}

/** Whether the token is this keyword or symbol, as opposed to a name or text that is spelled like it. */
export function is(token: Token | undefined, ...values: string[]): boolean {
  return (token?.kind === "word" || token?.kind === "symbol") && values.includes(token.value);
}

export function isName(token: Token | undefined): token is Token {
  return token?.kind === "word" || token?.kind === "name";
}

/** The SQL with some of its tokens replaced, by their index. */
export function respell(sql: string, tokens: Token[], replacements: Map<number, string>): string {
  let text = "";
  let copied = 0;
  for (const [index, replacement] of [...replacements].toSorted(([a], [b]) => a - b)) {
    const token = tokens[index];
    if (!token) throw new Problem("syntax-error", "The SQL ends too early.");
    text += sql.slice(copied, token.start) + replacement;
    copied = token.end;
  }
  return text + sql.slice(copied);
}
