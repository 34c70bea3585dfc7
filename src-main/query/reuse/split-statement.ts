import type { FunctionKinds } from "../../engine/function-kinds.ts";
import { nodesOf } from "../../engine/syntax-tree.ts";
import { qualifiedName, type VisibleTable } from "../../sources/source-view.ts";
import { smallTableRows } from "../checks/prober.ts";
import { isQuery, type Node, rewritten, treeText } from "../sql/nodes.ts";
import { candidatesFor, outputName, type Relation, type Scope } from "../sql/scope.ts";
import { type Contents, noContents } from "./contents.ts";
import { CannotMerge, mergeSelect } from "./merge-select.ts";

/** The rows that a rollup sums up: one table, or several joined. */
export interface Base {
  key: string;
  from: Node;
  relations: Relation[];
  /** Those of its largest table. */
  rowCount: number;
}

/** A statement in two steps: a rollup of its base, and the statement as it reads from that rollup. */
export interface Split {
  base: Base;
  need: Contents;
  merging: Node;
}

export const isLarge = ({ row_count, remote }: VisibleTable) => !remote && row_count > smallTableRows;

/** Splits a repeatable statement, if all its reads of large tables are of one base and are sure to merge exactly. */
export function splitStatement(sql: string, tree: Node, scopes: Map<Node, Scope>, kinds: FunctionKinds) {
  // The tree leaves out empty lists, and so the grand total's grouping set.
  if (/\b(rollup|cube|grouping|recursive)\b/i.test(sql)) return undefined;
  const large = [...scopes.values()].filter(({ relations }) =>
    relations.some(({ stored }) => stored?.table && isLarge(stored.table)),
  );
  const [base, ...others] = large.map(baseOf);
  if (!base || others.some((other) => other?.key !== base.key)) return undefined;

  const need = noContents();
  function merged(query: Node, isInsideMerged: boolean): Node {
    const scope = scopes.get(query);
    if (scope && large.includes(scope)) {
      // Only the outermost query's columns get their names back afterwards.
      if (query !== tree && query.select_list?.some((item) => !outputName(item))) throw new CannotMerge();
      return mergeSelect(scope, { need, kinds, inner: (node) => merged(node, true) });
    }
    const looksOutward = scope?.nodes.some((node) => node.column_names && candidatesFor(scope, node).length === 0);
    if (isInsideMerged && looksOutward) throw new CannotMerge();
    return rewritten(query, (node) => (node !== query && isQuery(node) ? merged(node, isInsideMerged) : undefined));
  }
  try {
    return { base, need, merging: merged(tree, false) } satisfies Split;
  } catch (error) {
    if (error instanceof CannotMerge) return undefined;
    throw error;
  }
}

function baseOf({ node, relations, joins }: Scope): Base | undefined {
  const tables = relations.flatMap(({ stored }) => stored?.table ?? []);
  const [table] = tables;
  // A comma join has its condition in WHERE, without which it would pair every row with every other.
  const isPlain =
    tables.length === relations.length &&
    joins.every((join) => join.node.ref_type === "REGULAR" && !/SEMI|ANTI/.test(join.node.join_type ?? "")) &&
    !nodesOf(node.from_table).some((each) => each.class === "SUBQUERY" || each.class === "PARAMETER");
  if (!table || !isPlain || !node.from_table) return undefined;
  return {
    key: joins.length > 0 ? treeText(node.from_table) : qualifiedName(table),
    from: node.from_table,
    relations,
    rowCount: Math.max(...tables.map(({ row_count }) => row_count)),
  };
}
