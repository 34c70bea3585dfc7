import { is, isName, type Token } from "./tokens.ts";

/** A place where a statement reads a table. */
export interface TableReference {
  /** As written, with unquoted parts in lower case. */
  path: string[];
  /** The indexes of its first and last tokens. */
  first: number;
  last: number;
  hasAlias: boolean;
}

const clausesAfterFrom = [
  "where",
  "group",
  "having",
  "window",
  "qualify",
  "order",
  "limit",
  "offset",
  "fetch",
  "for",
  "union",
  "intersect",
  "except",
  "returning",
];
const joinWords = [
  "join",
  "straight_join",
  "inner",
  "left",
  "right",
  "full",
  "cross",
  "natural",
  "asof",
  "semi",
  "anti",
  "on",
  "using",
];
const notAliases = [...clausesAfterFrom, ...joinWords, "select", "tablesample", "use", "force", "ignore", "partition"];

/** The tables that a statement reads, without the names that it defines in WITH. It needs no grammar of any dialect. */
export function tableReferences(tokens: Token[]): TableReference[] {
  const references: TableReference[] = [];
  const defined = definedNames(tokens);
  // One for each open parenthesis. Outside a query, FROM belongs to a function, as in EXTRACT(year FROM day).
  const outer: { isQuery: boolean; isInFrom: boolean }[] = [];
  let level = { isQuery: true, isInFrom: false };
  let expectsTable = false;
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const isKeyword = (...words: string[]) => is(token, ...words) && !is(tokens[index - 1], ".");
    const wasExpected: boolean = expectsTable;
    expectsTable = false;
    if (is(token, "(", "[")) {
      outer.push(level);
      level = { isQuery: wasExpected, isInFrom: wasExpected };
      expectsTable = wasExpected;
    } else if (is(token, ")", "]")) level = outer.pop() ?? level;
    else if (isKeyword("select", "values", "delete") || (wasExpected && is(token, "with")))
      level = { isQuery: true, isInFrom: false };
    else if (isKeyword("from")) {
      const isComparison = is(tokens[index - 1], "distinct") && is(tokens[index - 2], "is", "not");
      expectsTable = level.isQuery && !isComparison;
      level.isInFrom ||= expectsTable;
    } else if (isKeyword("join") || (level.isInFrom && isKeyword(",", "straight_join"))) expectsTable = true;
    else if (isKeyword("table")) expectsTable = !is(tokens[index + 1], "(");
    else if (isKeyword(...clausesAfterFrom)) level.isInFrom = false;
    else if (wasExpected && is(token, "lateral", "only")) expectsTable = true;
    else if (wasExpected && isPart(token)) {
      const reference = referenceAt(tokens, index);
      const stretches = reference.path.length === 1 ? defined.get(reference.path[0]?.toLowerCase() ?? "") : undefined;
      const isDefined = stretches?.some(({ from, to }) => from < reference.first && reference.first < to);
      index = reference.last;
      if (!isDefined && !is(tokens[index + 1], "(")) references.push(reference);
    }
  }
  return references;
}

/** Text in double quotes counts, since in a table's place it can be nothing else. */
function isPart(token: Token | undefined): boolean {
  return token?.kind === "text" ? token.value.startsWith('"') : isName(token);
}

function referenceAt(tokens: Token[], first: number): TableReference {
  let last = first;
  while (is(tokens[last + 1], ".") && isPart(tokens[last + 2])) last += 2;
  const parts = tokens.slice(first, last + 1).filter((_, index) => index % 2 === 0);
  return {
    path: parts.map(({ kind, value }) => (kind === "text" ? value.slice(1, -1).replaceAll('""', '"') : value)),
    first,
    last,
    hasAlias: isName(tokens[last + 1]) && !is(tokens[last + 1], ...notAliases),
  };
}

/** For each name that WITH defines, the stretches of tokens in which it hides a table of that name. */
function definedNames(tokens: Token[]): Map<string, { from: number; to: number }[]> {
  const closings = new Map<number, number>();
  const open: number[] = [];
  const enclosings = tokens.map((token, index) => {
    if (is(token, "(")) open.push(index);
    if (is(token, ")")) closings.set(open.pop() ?? -2, index);
    return open.at(-1) ?? -1;
  });
  const names = new Map<string, { from: number; to: number }[]>();
  for (const [start, token] of tokens.entries()) {
    if (!is(token, "with")) continue;
    const isRecursive = is(tokens[start + 1], "recursive");
    const to = closings.get(enclosings[start] ?? -1) ?? tokens.length;
    for (let at = start + (isRecursive ? 2 : 1); isName(tokens[at]);) {
      // Past the list of columns, if there is one.
      let body = (closings.get(at + 1) ?? at) + 1;
      while (is(tokens[body], "as", "not", "materialized")) body++;
      const end = closings.get(body);
      if (end === undefined) break;
      const name = tokens[at]?.value.toLowerCase() ?? "";
      const stretches = names.get(name) ?? [];
      names.set(name, stretches);
      stretches.push({ from: isRecursive ? start : end, to });
      if (!is(tokens[end + 1], ",")) break;
      at = end + 2;
    }
  }
  return names;
}
