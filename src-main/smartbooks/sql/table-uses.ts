import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { listOf, nodeOf, pathOf } from "./statement.ts";

/** A place where a statement reads something by name. */
export interface TableUse {
  node: SyntaxNode;
  /** In lower case. */
  path: string[];
  /** The SELECT whose FROM holds it. */
  select: SyntaxNode;
  /** Set when the name is that of a WITH in scope, and so not of a table or a cell. */
  definition?: { query: SyntaxNode; aliases: string[] };
}

type Scope = ReadonlyMap<string, TableUse["definition"]>;

export function tableUses(tree: SyntaxNode): TableUse[] {
  const uses: TableUse[] = [];
  function visit(value: unknown, outer: Scope, select: SyntaxNode): void {
    if (typeof value !== "object" || value === null) return;
    const node = value as SyntaxNode;
    let scope = outer;
    for (const { key, value: entry } of listOf(nodeOf(node.cte_map).map)) {
      const query = nodeOf(nodeOf(entry).query_node);
      const definition = { query, aliases: (nodeOf(entry).aliases ?? []) as string[] };
      const widened: Scope = new Map([...scope, [String(key).toLowerCase(), definition]]);
      // Inside its own body, a WITH's name means the table that it hides, unless it is recursive.
      visit(query, query.type === "RECURSIVE_CTE_NODE" ? widened : scope, select);
      scope = widened;
    }
    if (node.type === "BASE_TABLE") {
      const path = pathOf(node);
      uses.push({ node, path, select, definition: path.length === 1 ? scope.get(path[0] ?? "") : undefined });
    }
    for (const [field, child] of Object.entries(node)) {
      if (field !== "cte_map") visit(child, scope, node.type === "SELECT_NODE" ? node : select);
    }
  }
  visit(tree, new Map(), tree);
  return uses;
}

/** What a FROM clause joins, from left to right. */
export function relationsOf(from: SyntaxNode): SyntaxNode[] {
  return from.type === "JOIN" ? [...relationsOf(nodeOf(from.left)), ...relationsOf(nodeOf(from.right))] : [from];
}

/** Of a FROM that only joins tables, the ones that every row comes from: those that no LEFT JOIN makes optional. */
export function requiredTables(from: SyntaxNode): SyntaxNode[] | undefined {
  const isPlain = (table: SyntaxNode) => table.type === "BASE_TABLE" && !table.sample && !table.column_name_alias;
  if (from.type !== "JOIN") return isPlain(from) ? [from] : undefined;
  const [left, right] = [requiredTables(nodeOf(from.left)), nodeOf(from.right)];
  if (!left || !isPlain(right) || from.ref_type !== "REGULAR") return undefined;
  return from.join_type === "INNER" ? [...left, right] : from.join_type === "LEFT" ? left : undefined;
}
