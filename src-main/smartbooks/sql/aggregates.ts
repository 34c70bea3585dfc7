import { functionKinds } from "../../engine/function-kinds.ts";
import type { Engine } from "../../engine/engine.ts";
import { nodesOf, type SyntaxNode } from "../../engine/syntax-tree.ts";

export type AggregateNames = ReadonlySet<string>;

export async function aggregateNames(engine: Engine): Promise<AggregateNames> {
  return (await functionKinds(engine)).aggregates;
}

export function isAggregateCall(node: SyntaxNode, names: AggregateNames): boolean {
  return node.class === "FUNCTION" && names.has(String(node.function_name).toLowerCase());
}

export function holdsAggregate(expression: unknown, names: AggregateNames): boolean {
  if (typeof expression !== "object" || expression === null || (expression as SyntaxNode).class === "SUBQUERY")
    return false;
  return (
    isAggregateCall(expression as SyntaxNode, names) ||
    Object.values(expression).some((child) => holdsAggregate(child, names))
  );
}

/** Whether a SELECT combines rows. */
export function combinesRows(select: SyntaxNode, names: AggregateNames): boolean {
  return (
    select.type === "SELECT_NODE" && (Boolean(select.group_expressions) || holdsAggregate(select.select_list, names))
  );
}

export function holdsClass(node: unknown, ...classes: string[]): boolean {
  return nodesOf(node).some((each) => classes.includes(String(each.class)));
}
