import { type Connection, describeColumns, selectRows } from "../engine/duckdb.ts";
import { problemFromDuckDb } from "../engine/errors.ts";
import { quoteName } from "../engine/quote.ts";
import { nodesOf, parseSql, type SyntaxNode, tokenize } from "../engine/syntax-tree.ts";
import type { Column } from "../shared/cell.ts";
import type { TableEntry } from "../shared/glossary.ts";
import { Problem } from "../shared/problem.ts";

/** A table's derived columns and metrics, as SQL over its stored columns alone. */
export interface Definitions {
  derived: { name: string; type: string; expression: string }[];
  metrics: { name: string; expression: string; filter?: string }[];
  /** Why the others cannot be used. */
  faults: string[];
}

export function hasDefinitions({ columns = [], metrics = [] }: TableEntry): boolean {
  return metrics.length > 0 || columns.some(({ expression }) => expression);
}

/** Binds each definition to an empty table of the same shape, so no data is read, here or on a server. */
export async function bindDefinitions(connection: Connection, stored: Column[], entry: TableEntry) {
  const definitions: Definitions = { derived: [], metrics: [], faults: [] };
  const shape = `(SELECT ${stored.map(({ name, type }) => `NULL::${type} AS ${quoteName(name)}`).join(", ")} LIMIT 0)`;
  const expand = (sql: string) => expandExpression(connection, sql, definitions.derived);
  const attempt = (what: string, bind: () => Promise<void>) =>
    bind().catch((error: unknown) => {
      const problem = problemFromDuckDb(error);
      if (!(problem instanceof Problem)) throw error;
      const reason = problem.message.split(/\s*(?:LINE \d|search_data)/)[0]?.replace(/^\w+ Error: /, "");
      definitions.faults.push(`${what} of ${entry.name} cannot be used. ${reason?.replaceAll("\n", " ")}`);
    });

  for (const { name, expression: written } of entry.columns ?? []) {
    if (!written) continue;
    await attempt(`The derived column "${name}"`, async () => {
      if (stored.some((column) => column.name.toLowerCase() === name.toLowerCase()))
        throw invalid("A stored column has that name. Choose another.");
      const expression = await expand(written);
      if (await isAggregate(connection, expression, shape))
        throw invalid("It combines many rows. Define it as a metric instead.");
      const [column] = await describeColumns(connection, `(SELECT (${expression}) FROM ${shape})`);
      definitions.derived.push({ name, type: column?.type ?? "", expression });
    });
  }
  for (const { name, ...written } of entry.metrics ?? []) {
    await attempt(`The metric "${name}"`, async () => {
      const expression = await expand(written.expression);
      const filter = written.filter && (await expand(written.filter));
      if (!(await isAggregate(connection, expression, shape)))
        throw invalid(`It must combine rows, as in sum(${written.expression}).`);
      if (filter) {
        const [column] = await describeColumns(connection, `(SELECT (${filter}) FROM ${shape} WHERE (${filter}))`);
        if (column?.type !== "BOOLEAN") throw invalid("Its filter must be a condition, as in status = 'paid'.");
      }
      definitions.metrics.push({ name, expression, filter });
    });
  }
  return definitions;
}

/** Only an aggregate makes a row out of none. */
async function isAggregate(connection: Connection, expression: string, emptyTable: string): Promise<boolean> {
  return (await selectRows(connection, `SELECT (${expression}) IS NULL FROM ${emptyTable}`)).length > 0;
}

/** Checks that the text is one expression over one row's columns, and writes out the derived columns in it. */
async function expandExpression(connection: Connection, sql: string, derived: Definitions["derived"]) {
  const opening = "SELECT ";
  // Text that parses both bare and in brackets cannot close a bracket, open a comment or add a clause.
  const bare = await parseSql(connection, opening + sql);
  const bracketed = await parseSql(connection, `${opening}(${sql}) AS value`);
  if (bare.error) throw invalid(`It is not valid SQL: ${bare.error_message}.`);
  const tree = bare.statements?.[0]?.node;
  const list = tree?.select_list as SyntaxNode[] | undefined;
  if (bracketed.error || list?.length !== 1 || sql.includes("\0"))
    throw invalid("Write one expression, with no comment, alias or clause.");
  const nodes = nodesOf(list);
  if (nodes.some((node) => ["SUBQUERY", "WINDOW", "STAR", "PARAMETER"].includes(String(node.class))))
    throw invalid("It may use only its table's columns: no subquery, window, * or parameter.");

  const tokens = await tokenize(connection, opening + sql);
  let bytes = Buffer.from(opening + sql);
  const references = nodes.filter((node) => node.class === "COLUMN_REF");
  for (const node of references.toSorted((a, b) => Number(b.query_location) - Number(a.query_location))) {
    const [name] = node.column_names as string[];
    const column = derived.find((candidate) => candidate.name.toLowerCase() === name?.toLowerCase());
    const token = tokens.find(({ start }) => start === node.query_location);
    if (!column || !token) continue;
    const rest = bytes.subarray(token.start + Buffer.byteLength(token.word));
    bytes = Buffer.concat([bytes.subarray(0, token.start), Buffer.from(`(${column.expression})`), rest]);
  }
  return bytes.toString().slice(opening.length);
}

function invalid(reason: string): Problem {
  return new Problem("invalid-glossary", reason);
}
