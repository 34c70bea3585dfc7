import { nodesOf, type Token } from "../../engine/syntax-tree.ts";
import type { Node } from "./nodes.ts";

/** A stretch of SQL, in bytes of UTF-8, as DuckDB counts. */
export interface Span {
  start: number;
  end: number;
}

export interface Edit extends Span {
  text: string;
}

/** Changes only these stretches, so that the rest stays as it was written. Of two that overlap, the first is made. */
export function edited(sql: string, edits: Edit[]): string {
  const bytes = Buffer.from(sql);
  let [text, done] = ["", 0];
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done) continue;
    text += bytes.toString("utf8", done, edit.start) + edit.text;
    done = edit.end;
  }
  return text + bytes.toString("utf8", done);
}

export const textAt = (sql: string, { start, end }: Span) => Buffer.from(sql).toString("utf8", start, end);

export const tokenSpan = ({ start, word }: Token): Span => ({ start, end: start + Buffer.byteLength(word) });

/** Where a column, a constant or a call was written. A node that the parser made up has no place. */
export function placeOf({ query_location: start = 0, query_location_length: length }: Node): Span | undefined {
  return length ? { start, end: start + length } : undefined;
}

/** Where any expression was written. Its nodes' places leave out the parentheses at its edges, which the tokens supply. */
export function spanOf(node: Node, tokens: Token[]): Span | undefined {
  const places = nodesOf(node).flatMap((each) => placeOf(each) ?? []);
  if (places.length === 0) return undefined;
  const start = places.reduce((least, place) => Math.min(least, place.start), Infinity);
  const end = places.reduce((most, place) => Math.max(most, place.end), 0);
  const first = tokens.findIndex((token) => token.start >= start);
  const last = tokens.findLastIndex((token) => token.start < end);
  let [depth, unopened] = [0, 0];
  for (const { word } of tokens.slice(first, last + 1)) {
    depth += depthChange(word);
    unopened = Math.max(unopened, -depth);
  }
  const [opening, closing] = [tokens[first - unopened], tokens[last + depth + unopened]];
  return opening && closing && { start: opening.start, end: tokenSpan(closing).end };
}

export const depthChange = (word: string) => Number(word === "(") - Number(word === ")");
