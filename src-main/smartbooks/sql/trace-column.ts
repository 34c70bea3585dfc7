import { nodesOf, type SyntaxNode } from "../../engine/syntax-tree.ts";
import type { Grain } from "../../shared/plan.ts";
import { aliasOf, argumentsOf, armsOf, listOf, literalOf, lowerNames, nodeOf, outputName } from "./statement.ts";
import { relationsOf, type TableUse, tableUses } from "./table-uses.ts";

/** Where the values of one of a statement's columns come from. */
export interface Trace {
  /** Columns of tables and cells whose values it shows, perhaps cut to a period. */
  origins: { path: string[]; column: string; grain?: Grain }[];
  /** For each SELECT on the way, the expression there that equals it. */
  expressions: Map<SyntaxNode, SyntaxNode>;
}

/** A column's name, or its position from 0. */
type Wanted = string | number;

const grains: Record<string, Grain> = {
  day: "day",
  week: "week",
  month: "month",
  quarter: "quarter",
  year: "year",
  "%Y": "year",
  "%Y-%m": "month",
  "%Y-%m-%d": "day",
};
const maxDepth = 20;

export function traceColumn(
  tree: SyntaxNode,
  column: { name: string; index: number },
  columnsAt: (path: string[]) => { name: string }[],
): Trace {
  const trace: Trace = { origins: [], expressions: new Map() };
  const uses = new Map<SyntaxNode, TableUse>(tableUses(tree).map((use) => [use.node, use]));

  function inQuery(query: SyntaxNode, wanted: Wanted, grain: Grain | undefined, depth: number, name = wanted): boolean {
    if (depth > maxDepth) return false;
    if (query.type === "SET_OPERATION_NODE") {
      const arms = armsOf(query);
      const index = listOf(arms[0]?.select_list).findIndex((item) => outputName(item)?.toLowerCase() === wanted);
      const byPosition = index >= 0 && query.setop_type !== "UNION_BY_NAME";
      return arms.map((arm) => inQuery(arm, byPosition ? index : wanted, grain, depth + 1, name)).includes(true);
    }
    if (query.type !== "SELECT_NODE") return false;
    const items = listOf(query.select_list);
    const star = items.find((item) => item.class === "STAR");
    const item =
      typeof wanted === "number" && !star
        ? items[wanted]
        : items.find((each) => outputName(each)?.toLowerCase() === name);
    const isPlainStar = star && !star.replace_list && !star.rename_list && !star.columns;
    const expression =
      item ?? (isPlainStar ? { class: "COLUMN_REF", type: "COLUMN_REF", column_names: [String(name)] } : undefined);
    if (!expression) return false;
    const isFound = inExpression(query, expression, grain, depth);
    if (!grain && (item ?? isFound)) trace.expressions.set(query, expression);
    return isFound || Boolean(item);
  }

  function inExpression(select: SyntaxNode, node: SyntaxNode, grain: Grain | undefined, depth: number): boolean {
    if (node.class === "COLUMN_REF") return inFrom(select, lowerNames(node.column_names), grain, depth);
    if (node.type === "OPERATOR_COALESCE" && listOf(node.children).every((child) => child.class === "COLUMN_REF")) {
      return listOf(node.children)
        .map((child) => inExpression(select, child, grain, depth))
        .includes(true);
    }
    const cut = periodOf(node);
    // A cast to DATE of what is already cut to a month is still a month.
    return cut !== undefined && inExpression(select, cut.of, grain && grain !== "day" ? grain : cut.grain, depth);
  }

  function inFrom(select: SyntaxNode, names: string[], grain: Grain | undefined, depth: number): boolean {
    const equal = nodesOf(select.from_table).flatMap((node) => {
      const sides =
        node.type === "COMPARE_EQUAL"
          ? [node.left, node.right].map((side) => lowerNames(nodeOf(side).column_names))
          : [];
      return sides.some((side) => side.join() === names.join())
        ? sides.filter((side) => side.length > 1 && side.join() !== names.join())
        : [];
    });
    const isUsing = nodesOf(select.from_table).some((node) =>
      lowerNames(node.using_columns).includes(names.at(-1) ?? ""),
    );
    const found = [isUsing ? names.slice(-1) : names, ...equal].flatMap((path) =>
      relationsOf(nodeOf(select.from_table))
        .filter((relation) => !relation.column_name_alias && (path.at(-2) ?? aliasOf(relation)) === aliasOf(relation))
        .map((relation) => inRelation(relation, path.at(-1) ?? "", grain, depth + 1)),
    );
    return found.includes(true);
  }

  function inRelation(relation: SyntaxNode, name: string, grain: Grain | undefined, depth: number): boolean {
    if (relation.type === "SUBQUERY") return inQuery(nodeOf(nodeOf(relation.subquery).node), name, grain, depth);
    const use = uses.get(relation);
    if (use?.definition) {
      const index = lowerNames(use.definition.aliases).indexOf(name);
      return inQuery(use.definition.query, index >= 0 ? index : name, grain, depth, name);
    }
    const found = use && columnsAt(use.path).find((each) => each.name.toLowerCase() === name);
    if (use && found) trace.origins.push({ path: use.path, column: found.name, grain });
    return Boolean(found);
  }

  inQuery(tree, column.index, undefined, 0, column.name.toLowerCase());
  return trace;
}

/** The period that an expression cuts a date to, in the ways that people write it. */
function periodOf(node: SyntaxNode): { of: SyntaxNode; grain: Grain } | undefined {
  if (node.class === "CAST") {
    return String(nodeOf(node.type_expr).type_name).toUpperCase() === "DATE"
      ? { of: nodeOf(node.child), grain: "day" }
      : undefined;
  }
  const name = node.class === "FUNCTION" ? String(node.function_name).toLowerCase() : "";
  const [first = {}, second = {}] = argumentsOf(node);
  const unit = literalOf(first)?.text?.toLowerCase() ?? "";
  if (name === "year") return { of: first, grain: "year" };
  if (name === "date_part" && unit === "year") return { of: second, grain: "year" };
  const [grain, of] = name === "strftime" ? [grains[literalOf(second)?.text ?? ""], first] : [grains[unit], second];
  return grain && ["strftime", "date_trunc"].includes(name) ? { of, grain } : undefined;
}
