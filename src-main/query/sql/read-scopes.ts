import { quoteName } from "../../engine/quote.ts";
import type { Column } from "../../shared/cell.ts";
import { qualifiedName } from "../../sources/source-view.ts";
import type { Reads } from "../lineage.ts";
import { isQuery, type NamedQuery, type Node, ownNodes } from "./nodes.ts";
import { isSameName, outputName, outputsOf, type Relation, type Scope, type Stored } from "./scope.ts";

/** Every SELECT of a statement, by its node. */
export function readScopes(tree: Node, { view, dataframes }: Pick<Reads, "view" | "dataframes">): Map<Node, Scope> {
  const scopes = new Map<Node, Scope>();

  function readQuery(node: Node, parent: Scope | undefined, inherited: NamedQuery[]): void {
    let namedQueries = inherited;
    for (const named of node.cte_map?.map ?? []) {
      readQuery(named.value.query_node, parent, namedQueries);
      namedQueries = [...namedQueries.filter(({ key }) => !isSameName(key, named.key)), named];
    }
    const nodes = ownNodes(Object.values({ ...node, cte_map: undefined }));
    let scope = parent;
    if (node.type === "SELECT_NODE") {
      scope = { node, parent, namedQueries, relations: [], joins: [], nodes };
      scope.relations = readFrom(node.from_table, scope);
      scopes.set(node, scope);
    }
    for (const inner of nodes) if (isQuery(inner) && !seen.has(inner)) readQuery(inner, scope, namedQueries);
    seen.add(node);
  }

  function readFrom(node: Node | undefined, scope: Scope): Relation[] {
    if (!node || node.type === "EMPTY") return [];
    if (node.type !== "JOIN") return [readRelation(node, scope)];
    const [left, right] = [readFrom(node.left, scope), readFrom(node.right, scope)];
    scope.joins.push({ node, left, right });
    return [...left, ...right];
  }

  function readRelation(node: Node, scope: Scope): Relation {
    const path = node.type === "BASE_TABLE" ? (node.qualified_name?.path ?? []) : [];
    const name = node.alias ?? path.at(-1) ?? "";
    const relation: Relation = { name, label: path.at(-1) ?? (name || "subquery"), node };
    const named = path.length === 1 ? scope.namedQueries.find(({ key }) => isSameName(key, path[0])) : undefined;
    if (node.subquery) readQuery(node.subquery.node, scope.parent, scope.namedQueries);
    const query = node.subquery?.node ?? named?.value.query_node;
    if (query) {
      const names = node.column_name_alias ?? named?.value.aliases ?? [];
      relation.scope = scopes.get(query);
      const first = firstSelect(query);
      relation.fields = (first && outputsOf(first))?.map((item, index) => ({
        name: names[index] ?? outputName(item) ?? "",
        relation,
        expression: relation.scope && item,
      }));
    } else if (path.length > 0 && !node.column_name_alias) {
      const found = storedAt(path.map((part) => part.toLowerCase()));
      relation.stored = found?.stored;
      relation.label = found?.stored.table?.name ?? relation.label;
      relation.fields = found?.columns.map((column) => ({ name: column.name, type: column.type, relation }));
    }
    return relation;
  }

  /** A UNION takes its column names from its first branch. */
  function firstSelect(query: Node | undefined): Scope | undefined {
    return query && (scopes.get(query) ?? firstSelect(query.left ?? query.children?.[0]));
  }

  function storedAt(path: string[]): { stored: Stored; columns: Column[] } | undefined {
    const table = view.resolve(path);
    if (table)
      return { stored: { sql: qualifiedName(table), rowCount: table.row_count, table }, columns: table.columns };
    const [name = ""] = path;
    const result = dataframes.get(name);
    if (!result) return undefined;
    return { stored: { sql: quoteName(name), rowCount: result.frame.rowCount, result }, columns: result.frame.columns };
  }

  const seen = new Set<Node>();
  readQuery(tree, undefined, []);
  return scopes;
}
