import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { type AggregateNames, combinesRows } from "./aggregates.ts";
import { armsOf, listOf, nodeOf } from "./statement.ts";
import { relationsOf, tableUses } from "./table-uses.ts";
import type { Trace } from "./trace-column.ts";

/** The column that a drill-down adds, to test against the selected marks. */
export const drillKey = "drill key";

/**
 * For each place where a statement first combines rows, a query for those rows. With a trace, only the places that the
 * traced column comes from, each with that column's value.
 */
export function rowsBehind(
  tree: SyntaxNode,
  aggregates: AggregateNames,
  trace?: Trace,
): { name: string; query: SyntaxNode }[] {
  const innerQueries = innerQueriesIn(tree);
  const seen = new Set<SyntaxNode>();

  function leavesOf(query: SyntaxNode | undefined): SyntaxNode[] {
    if (!query || seen.has(query)) return [];
    seen.add(query);
    const inner = innerQueries(query).flatMap(leavesOf);
    seen.delete(query);
    return inner.length === 0 && combinesRows(query, aggregates) ? [query] : inner;
  }

  return [...new Set(leavesOf(tree))].flatMap((leaf) => {
    const key = trace?.expressions.get(leaf);
    if (trace && !key) return [];
    const { from_table, where_clause } = leaf;
    const select_list = [
      { class: "STAR", type: "STAR", columns: false },
      ...(key ? [{ ...key, alias: drillKey }] : []),
    ];
    const outer = leaf === tree ? [] : listOf(nodeOf(tree.cte_map).map);
    // The leaf's own WITH, and those before it: a later one could hide a table that it reads.
    const own = outer.findIndex(({ value }) => JSON.stringify(value).includes(JSON.stringify(leaf)));
    const map = [...(own < 0 ? outer : outer.slice(0, own)), ...listOf(nodeOf(leaf.cte_map).map)];
    const query = {
      type: "SELECT_NODE",
      cte_map: { map },
      select_list,
      from_table,
      where_clause,
      aggregate_handling: "STANDARD_HANDLING",
    };
    const name = (relationsOf(nodeOf(from_table))[0]?.table_name ?? "rows") as string;
    return [{ name, query: structuredClone(query) }];
  });
}

/** Whether the statement's rows are groups: it combines rows, or draws only on queries that do. */
export function keepsOnlyGroups(tree: SyntaxNode, aggregates: AggregateNames): boolean {
  const innerQueries = innerQueriesIn(tree);
  const isGrouped = (query: SyntaxNode | undefined, depth: number): boolean => {
    if (!query || depth > 20) return false;
    if (combinesRows(query, aggregates) || nodeOf(query.from_table).aggregates) return true;
    return innerQueries(query).every((inner) => isGrouped(inner, depth + 1));
  };
  return isGrouped(tree, 0);
}

/** Gives the queries that a query reads from. In the place of a table, it gives nothing. */
function innerQueriesIn(tree: SyntaxNode): (query: SyntaxNode) => (SyntaxNode | undefined)[] {
  const definitions = new Map(tableUses(tree).map(({ node, definition }) => [node, definition?.query]));
  return (query) =>
    query.type === "SET_OPERATION_NODE"
      ? armsOf(query)
      : relationsOf(nodeOf(query.from_table)).map((relation) =>
          relation.type === "SUBQUERY" ? nodeOf(nodeOf(relation.subquery).node) : definitions.get(relation),
        );
}
