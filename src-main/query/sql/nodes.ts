import { type Connection, selectRows } from "../../engine/duckdb.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";

/** The fields of DuckDB's syntax tree that checks and repairs read. */
export interface Node extends SyntaxNode {
  class?: string;
  alias?: string;
  query_location?: number;
  query_location_length?: number;
  literal?: { kind: string; text?: string };
  column_names?: string[];
  function_name?: string;
  arguments?: { expression: Node }[];
  distinct?: boolean;
  filter?: Node;
  left?: Node;
  right?: Node;
  child?: Node;
  children?: Node[];
  input?: Node;
  lower?: Node;
  upper?: Node;
  case_checks?: { when_expr: Node; then_expr: Node }[];
  else_expr?: Node;
  relation_name?: string;
  subquery?: { node: Node };
  subquery_type?: string;
  qualified_name?: { path: string[] };
  column_name_alias?: string[];
  join_type?: string;
  ref_type?: string;
  condition?: Node;
  using_columns?: string[];
  cte_map?: { map?: NamedQuery[] };
  select_list?: Node[];
  from_table?: Node;
  where_clause?: Node;
  group_expressions?: Node[];
  aggregate_handling?: string;
  having?: Node;
  qualify?: Node;
  modifiers?: Node[];
  orders?: { type: string; expression: Node }[];
  limit?: Node;
  offset?: Node;
}

export interface NamedQuery {
  key: string;
  value: { aliases?: string[]; query_node: Node };
}

export const isQuery = (node: Node) => typeof node.type === "string" && node.type.endsWith("_NODE");

/** The nodes at or under `root`. A query inside it is listed, but not entered. */
export function ownNodes(root: unknown, nodes: Node[] = []): Node[] {
  if (typeof root !== "object" || root === null) return nodes;
  if ("type" in root) nodes.push(root as Node);
  if (!isQuery(root as Node)) for (const child of Object.values(root)) ownNodes(child, nodes);
  return nodes;
}

export const columnsIn = (root: unknown) => ownNodes(root).filter(({ type }) => type === "COLUMN_REF");

export const argumentsOf = (call: Node) => (call.arguments ?? []).map(({ expression }) => expression);

/** The lower-case name of a call, or "". */
export const nameOf = (node: Node) => node.function_name?.toLowerCase() ?? "";

export const modifierOf = (query: Node, kind: "ORDER" | "LIMIT" | "DISTINCT") =>
  query.modifiers?.find(({ type }) => type === `${kind}_MODIFIER`);

export function conjunctsOf(condition: Node | undefined): Node[] {
  if (!condition) return [];
  return condition.type === "CONJUNCTION_AND" ? (condition.children ?? []).flatMap(conjunctsOf) : [condition];
}

/** The queries that a UNION is made of, or the query itself. */
export function branchesOf(query: Node): Node[] {
  if (query.setop_type !== "UNION") return [query];
  return (query.children ?? [query.left ?? {}, query.right ?? {}]).flatMap(branchesOf);
}

export function allOf(conditions: Node[]): Node | undefined {
  return conditions.length > 1
    ? { class: "CONJUNCTION", type: "CONJUNCTION_AND", children: conditions }
    : conditions[0];
}

export const textOf = (node: Node | undefined) =>
  node?.literal?.kind === "STRING" ? (node.literal.text ?? "") : undefined;

export const integerOf = (node: Node | undefined) =>
  node?.literal?.kind === "INTEGER" ? Number(node.literal.text) : undefined;

export const likeOperators = new Set(["~~", "~~*", "!~~", "!~~*"]);

/** What a comparison of any kind compares, its subject first. Empty for any other node. */
export function operandsOf(node: Node): Node[] {
  if (node.class === "COMPARISON") return [node.left, node.right].filter((side) => side !== undefined);
  if (node.class === "BETWEEN") return [node.input, node.lower, node.upper].filter((side) => side !== undefined);
  if (node.type === "COMPARE_IN" || node.type === "COMPARE_NOT_IN") return node.children ?? [];
  return likeOperators.has(nameOf(node)) ? argumentsOf(node) : [];
}

const aggregates = new Set(
  `count count_star count_if countif sum fsum avg mean min max median mode product any_value arbitrary first last list
   array_agg string_agg group_concat listagg arg_min arg_max argmin argmax min_by max_by bool_and bool_or stddev
   stddev_pop stddev_samp variance var_pop var_samp quantile quantile_cont quantile_disc percentile_cont percentile_disc
   approx_count_distinct approx_quantile corr covar_pop covar_samp regr_slope regr_intercept regr_r2 histogram geomean
   weighted_avg mad entropy skewness kurtosis`.split(/\s+/),
);

export const isAggregate = (node: Node) => node.class === "FUNCTION" && aggregates.has(nameOf(node));

export const hasAggregate = (root: unknown) => ownNodes(root).some(isAggregate);

/** A copy of the tree in which `replace` has had its say on each node. */
export function rewritten<Tree>(tree: Tree, replace: (node: Node) => Node | undefined): Tree {
  if (typeof tree !== "object" || tree === null) return tree;
  if (Array.isArray(tree)) return tree.map((item: unknown) => rewritten(item, replace)) as Tree;
  const copy = () => Object.fromEntries(Object.entries(tree).map(([key, child]) => [key, rewritten(child, replace)]));
  return (replace(tree as Node) ?? copy()) as Tree;
}

/** The tree as JSON that leaves out where its parts were written, so that equal expressions are equal texts. */
export function treeText(tree: unknown): string {
  return JSON.stringify(tree, (key, value: unknown) => (key.startsWith("query_location") ? undefined : value));
}

export function isSameExpression(a: Node, b: Node): boolean {
  return treeText({ ...a, alias: undefined }).toLowerCase() === treeText({ ...b, alias: undefined }).toLowerCase();
}

export const columnNode = (...names: string[]): Node => ({
  class: "COLUMN_REF",
  type: "COLUMN_REF",
  column_names: names,
});

export const callNode = (name: string, ...inputs: Node[]): Node => ({
  class: "FUNCTION",
  type: "FUNCTION",
  function_name: name,
  qualified_name: { path: [name] },
  order_bys: { type: "ORDER_MODIFIER" },
  arguments: inputs.map((expression) => ({ expression })),
});

export const selectNode = (parts: Node): Node => ({
  type: "SELECT_NODE",
  cte_map: {},
  from_table: { type: "EMPTY" },
  aggregate_handling: "STANDARD_HANDLING",
  ...parts,
});

export const castNode = (child: Node, type: string): Node => ({
  class: "CAST",
  type: "OPERATOR_CAST",
  child,
  type_expr: { class: "TYPE", type: "TYPE", type_name: type, qualified_name: { path: [type] } },
});

export async function sqlOf(connection: Connection, node: Node): Promise<string> {
  const tree = treeText({ error: false, statements: [{ node }] });
  const rows = await selectRows<[string]>(connection, "SELECT json_deserialize_sql($1::JSON)", [tree]);
  return rows[0]?.[0] ?? "";
}
