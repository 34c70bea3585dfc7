import type { FunctionKinds } from "../../engine/function-kinds.ts";
import {
  argumentsOf,
  callNode,
  castNode,
  columnNode,
  integerOf,
  isQuery,
  modifierOf,
  nameOf,
  type Node,
  rewritten,
} from "../sql/nodes.ts";
import { candidatesFor, isSameName, outputName, type Scope } from "../sql/scope.ts";
import { addDimension, addPart, type Contents, dimensionOf, referenceTo, rollupTable } from "./contents.ts";
import { coarseUses } from "./grain.ts";

/** The statement has something that might come out differently from a rollup. */
export class CannotMerge extends Error {}

interface Merging {
  /** Gains what the SELECT needs. */
  need: Contents;
  kinds: FunctionKinds;
  /** Rewrites a query inside this one. */
  inner: (query: Node) => Node;
}

const zero: Node = { class: "CONSTANT", type: "VALUE_CONSTANT", literal: { kind: "INTEGER", text: "0" } };
const opaqueClasses = new Set(["STAR", "LAMBDA", "POSITIONAL_REFERENCE"]);

/** The SELECT as it reads from a rollup: its columns become the rollup's groups, and its aggregates merge parts. */
export function mergeSelect(scope: Scope, { need, kinds, inner }: Merging): Node {
  const { node: select, relations } = scope;
  const items = select.select_list ?? [];
  const uses = coarseUses(scope);
  const isAggregate = (node: Node) => node.class === "FUNCTION" && kinds.aggregates.has(nameOf(node));
  if (!select.group_expressions && !scope.nodes.some(isAggregate)) throw new CannotMerge();
  // Which rows such a LIMIT keeps depends on how they were computed.
  if (select.group_expressions || select.aggregate_handling === "FORCE_AGGREGATES")
    if (modifierOf(select, "LIMIT") && !modifierOf(select, "ORDER")) throw new CannotMerge();

  const itemsNamed = ({ column_names: names = [] }: Node) =>
    names.length === 1 ? items.filter((item) => isSameName(outputName(item), names[0])) : [];

  function storedColumn(node: Node) {
    const [field, ...namesakes] = candidatesFor(scope, node);
    if (!field || (node.column_names?.length ?? 0) > 2) throw new CannotMerge();
    // A column that USING shares stands for both sides, so it stays unqualified.
    if (namesakes.some(({ type }) => type !== field.type)) throw new CannotMerge();
    return { field, reference: namesakes.length > 0 ? columnNode(field.name) : referenceTo(field, relations) };
  }

  /** An expression over the base's rows, as the rollup computes it. */
  const ofRows = (expression: Node): Node =>
    rewritten(expression, (node) => {
      if (isQuery(node) || node.class === "PARAMETER" || opaqueClasses.has(node.class ?? "")) throw new CannotMerge();
      return node.class === "COLUMN_REF" ? storedColumn(node).reference : undefined;
    });

  /** An expression over the rollup's rows. After grouping, a name that is both a column and an output is in doubt. */
  const ofGroups = <Tree>(expression: Tree, isAfterGrouping = false): Tree =>
    rewritten(expression, (node) => {
      if (isQuery(node)) return inner(node);
      if (opaqueClasses.has(node.class ?? "") || kinds.hiddenAggregates.has(nameOf(node))) throw new CannotMerge();
      if (isAggregate(node)) return { ...mergedCall(node), alias: node.alias };
      if (node.class !== "COLUMN_REF") return undefined;
      const [isColumn, outputs] = [candidatesFor(scope, node).length > 0, itemsNamed(node)];
      if (!isColumn && !scope.parent && outputs.some(({ alias }) => alias)) return node;
      if (isAfterGrouping && outputs.some(({ alias }) => alias)) throw new CannotMerge();
      const { field, reference } = storedColumn(node);
      const dimension = dimensionOf(field, reference, uses.get(node) ?? "exact");
      if (!dimension) throw new CannotMerge();
      return addDimension(need, dimension);
    });

  function mergedCall(call: Node): Node {
    const [name, inputs] = [nameOf(call), argumentsOf(call)];
    if (inputs.length > 1 || (call.order_bys as Node | undefined)?.orders || call.export_state) throw new CannotMerge();
    const over = (merger: string, input: Node) => ({ ...callNode(merger, input), filter: ofGroups(call.filter) });
    // Repeated rows make no difference to it, so it can read the groups themselves.
    if (call.distinct && name === "count") return { ...over(name, ofGroups(inputs[0] ?? zero)), distinct: true };
    if (call.distinct) throw new CannotMerge();
    switch (name) {
      case "sum":
      case "min":
      case "max":
        return over(name, partOf(name, inputs));
      case "count":
      case "count_star": {
        const children = [over("sum", partOf(name, inputs)), zero];
        return castNode({ class: "OPERATOR", type: "OPERATOR_COALESCE", children }, "BIGINT");
      }
      case "avg":
        return callNode("finalize", over("combine_aggr", partOf(name, inputs)));
      default:
        throw new CannotMerge();
    }
  }

  /** In sum(CASE WHEN … THEN x END) the condition is tested on the groups, so that a changed one needs no new part. */
  function partOf(aggregate: string, inputs: Node[]): Node {
    const [{ case_checks: [branch, ...more] = [], else_expr: otherwise, ...choice } = zero] = inputs;
    const addsNothing = otherwise?.literal?.kind.startsWith("NULL") || integerOf(otherwise) === 0;
    if (aggregate !== "sum" || !branch || more.length > 0 || !addsNothing)
      return addPart(need, aggregate, ...inputs.map(ofRows));
    const check = { when_expr: ofGroups(branch.when_expr), then_expr: addPart(need, "sum", ofRows(branch.then_expr)) };
    return { ...choice, case_checks: [check], else_expr: otherwise };
  }

  // ORDER BY ALL has a star, and a bare name there means the output before the column.
  const sortKey = (key: Node) =>
    (key.class === "STAR" && !key.expr) || itemsNamed(key).length > 0 ? key : ofGroups(key, true);
  const { from_table: _from, select_list: _items, having, qualify, modifiers, ...clauses } = select;
  return {
    ...Object.fromEntries(Object.entries(clauses).map(([clause, content]) => [clause, ofGroups(content)])),
    from_table: { type: "BASE_TABLE", table_name: rollupTable, qualified_name: { path: [rollupTable] } },
    select_list: items.map((item) => ({ ...ofGroups(item), alias: outputName(item) })),
    having: ofGroups(having, true),
    qualify: ofGroups(qualify, true),
    modifiers: modifiers?.map((modifier) =>
      modifier.orders
        ? { ...modifier, orders: modifier.orders.map((each) => ({ ...each, expression: sortKey(each.expression) })) }
        : ofGroups(modifier, true),
    ),
  };
}
