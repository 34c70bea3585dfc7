import { LRUCache } from "lru-cache";
import { Problem } from "../shared/problem.ts";
import type { Connection } from "./duckdb.ts";
import { nodesOf, parseSql, type SyntaxNode, type Token, tokenize } from "./syntax-tree.ts";

/** One statement that only reads. */
export interface ReadStatement {
  /** Missing for a PIVOT without an IN list, which DuckDB cannot serialise. */
  tree?: SyntaxNode;
  /** The names that it reads from, as lower-case paths. Without a tree, every name that it mentions. */
  references: string[][];
  /** Whether it lists tables or columns, and so may reveal something of every source. */
  readsCatalog: boolean;
}

const generators = ["range", "generate_series", "unnest", "repeat", "repeat_row", "json_each", "json_tree"];
const listings = ["tables", "columns", "views", "schemas", "constraints", "functions", "types", "keywords"];
const catalogFunctions = new Set([...listings.map((name) => `duckdb_${name}`), "pragma_table_info"]);
// The other table functions read files, change the instance, or run SQL that this check would never see.
const allowedFunctions = new Set([...generators, ...catalogFunctions, "pg_timezone_names"]);

// DuckDB calls `WITH x AS (DELETE …) SELECT …` a SELECT, so each query node is checked, not the statement's type.
const readNodes = new Set(["SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"]);
const openingWords = new Set(["select", "with", "from", "pivot", "pivot_wider", "describe", "summarize", "("]);
const writingWords = new Set(["insert", "update", "delete", "merge", "copy", "create", "truncate"]);

const statements = new LRUCache<string, ReadStatement>({
  maxSize: 500_000,
  sizeCalculation: (_, sql) => sql.length + 1,
});

/** Refuses anything but a single read. The instance's lock-down is the fence; this keeps it whole. */
export async function readStatement(connection: Connection, sql: string): Promise<ReadStatement> {
  const statement = statements.get(sql) ?? (await inspect(connection, sql));
  statements.set(sql, statement);
  return statement;
}

async function inspect(connection: Connection, sql: string): Promise<ReadStatement> {
  // DuckDB's C interface would end the text there, and run a different statement from the one checked.
  if (sql.includes("\0")) throw new Problem("syntax-error", "The SQL holds a NUL character. Remove it.");
  const parse = await parseSql(connection, sql);
  // This throws the syntax error, if there is one, with a pointer to its place.
  const count = parse.error ? (await connection.extractStatements(sql)).count : (parse.statements?.length ?? 0);
  if (count === 0) throw new Problem("syntax-error", "The SQL is empty. Write one SELECT statement.");
  if (count > 1) throw refusal("There is more than one statement here. Send them one at a time.");
  const tree = parse.error ? undefined : parse.statements?.[0]?.node;
  return tree ? inspectTree(tree) : inspectPivot(connection, await tokenize(connection, sql));
}

function inspectTree(tree: SyntaxNode): ReadStatement {
  const statement: ReadStatement = { tree, references: [], readsCatalog: false };
  for (const node of nodesOf(tree)) {
    if (typeof node.type !== "string") continue;
    if (node.type.endsWith("_NODE") && !readNodes.has(node.type)) throw refusal("This statement writes.");
    if (node.type === "SHOW_REF" && !node.query) statement.readsCatalog = true;
    if (node.type === "BASE_TABLE") {
      statement.references.push((node.qualified_name as { path: string[] }).path.map((part) => part.toLowerCase()));
    }
    if (node.type === "TABLE_FUNCTION") {
      const name = String((node.function as SyntaxNode).function_name).toLowerCase();
      if (!allowedFunctions.has(name)) throw functionRefusal(name);
      statement.readsCatalog ||= catalogFunctions.has(name);
    }
  }
  return statement;
}

let tableFunctions: Set<string> | undefined;

async function inspectPivot(connection: Connection, tokens: Token[]): Promise<ReadStatement> {
  const bare = tokens.map(({ word }) => word.toLowerCase());
  const isPivot = openingWords.has(bare[0] ?? "") && bare.some((word) => word.startsWith("pivot"));
  const writing = isPivot ? bare.find((word) => writingWords.has(word)) : bare[0];
  if (!isPivot || writing) throw refusal(`${writing?.toUpperCase()} is not a read.`);

  const listing = "SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type LIKE 'table%'";
  tableFunctions ??= new Set((await connection.runAndReadAll(listing)).getRows().flat() as string[]);
  const names = bare.map((word) => word.replace(/^(["'])(.*)\1$/s, "$2").replaceAll('""', '"'));
  const references: string[][] = [];
  for (const [index, name] of names.entries()) {
    if (bare[index + 1] === "(" && tableFunctions.has(name) && !allowedFunctions.has(name)) throw functionRefusal(name);
    references.push(bare[index - 1] === "." ? [names[index - 2] ?? "", name] : [name]);
  }
  return { references, readsCatalog: names.some((name) => catalogFunctions.has(name)) };
}

function functionRefusal(name: string): Problem {
  return refusal(`${name}() is not available in queries. To read a file, add it as a source.`);
}

function refusal(reason: string): Problem {
  return new Problem("not-allowed", `Refused: Cifra runs one read-only query (SELECT, WITH, FROM or PIVOT). ${reason}`);
}
