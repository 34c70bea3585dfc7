import { clockKeywords, type FunctionKinds } from "../../engine/function-kinds.ts";
import { nodesOf } from "../../engine/syntax-tree.ts";
import { nameOf, type Node } from "../sql/nodes.ts";

/** Whether the statement's result depends on nothing but its data: no clock, no chance and no sample. */
export function isRepeatable(tree: Node, { unstable }: FunctionKinds): boolean {
  return !nodesOf(tree).some(
    (node: Node) =>
      node.sample ||
      unstable.has(nameOf(node)) ||
      clockKeywords.includes(node.column_names?.at(-1)?.toLowerCase() ?? ""),
  );
}
