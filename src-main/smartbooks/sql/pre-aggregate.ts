import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { type AggregateNames, combinesRows, holdsAggregate, holdsClass, isAggregateCall } from "./aggregates.ts";
import type { SourceUse } from "./filter-tables.ts";
import { aliasOf, columnRef, type Holes, listOf, literalOf, lowerNames, nodeOf, outputName } from "./statement.ts";

/** A SELECT in two steps: partial figures for each group and each value of a filter, and their merging. */
export interface PreAggregation {
  /** Reads the tables. Its columns are `group_N`, `part_N` and `chosen`. */
  partials: SyntaxNode;
  /** What to put in place of the SELECT's own clauses, once its FROM reads the chosen partials. */
  merging: SyntaxNode;
}

interface Splitting {
  /** The tables in the SELECT's FROM. */
  uses: SourceUse[];
  /** SQL for the value that the filter tests. */
  chosen: string;
  /** With one value chosen, each group has one partial, so figures that cannot be merged need not be. */
  isSingleValue: boolean;
  aggregates: AggregateNames;
  holes: Holes;
}

const mergers: Record<string, (part: string) => string> = {
  sum: (part) => `sum(${part})`,
  min: (part) => `min(${part})`,
  max: (part) => `max(${part})`,
  count: (part) => `coalesce(sum(${part}), 0)::BIGINT`,
  count_star: (part) => `coalesce(sum(${part}), 0)::BIGINT`,
};

/** Splits a SELECT that combines rows, if that is sure to give the same result. It leaves `select` as it is. */
export function preAggregate(select: SyntaxNode, { uses, chosen, isSingleValue, aggregates, holes }: Splitting) {
  const items = listOf(select.select_list);
  const isOdd =
    select.sample ||
    listOf(select.group_sets).length > 1 ||
    holdsClass([select.where_clause, select.from_table], "SUBQUERY");
  const clauses = [items, select.having, select.qualify, select.modifiers, select.group_expressions];
  if (
    isOdd ||
    !combinesRows(select, aggregates) ||
    holdsClass(clauses, "SUBQUERY", "STAR", "LAMBDA", "POSITIONAL_REFERENCE")
  )
    return undefined;

  const ownerOf = (names: string[]) =>
    uses.find(
      ({ node, table }) =>
        (names.at(-2) ?? aliasOf(node)) === aliasOf(node) &&
        table.columns.some(({ name }) => name.toLowerCase() === names.at(-1)),
    );
  const itemNamed = (node: SyntaxNode) =>
    items.find((item) => item.alias && aliasOf(item) === lowerNames(node.column_names).join("."));
  /** The same for two expressions that differ only in how they name their columns. */
  const keyOf = (node: SyntaxNode) =>
    JSON.stringify(node, (field, value: unknown) => {
      if (field !== "column_names") return field === "alias" ? undefined : value;
      const owner = ownerOf(lowerNames(value));
      return owner ? [aliasOf(owner.node), lowerNames(value).at(-1)] : value;
    });
  const groups =
    select.aggregate_handling === "FORCE_AGGREGATES"
      ? items.filter(
          (item) => !holdsAggregate(item, aggregates) && !holdsClass(item, "WINDOW") && holdsClass(item, "COLUMN_REF"),
        )
      : listOf(select.group_expressions).map((node) => {
          if (literalOf(node)?.kind === "INTEGER") return items[Number(literalOf(node)?.text) - 1] ?? node;
          return (ownerOf(lowerNames(node.column_names)) ? undefined : itemNamed(node)) ?? node;
        });
  const groupKeys = groups.map(keyOf);

  const parts: SyntaxNode[] = [];
  const part = (call: SyntaxNode, name = String(call.function_name)) => {
    const alias = `part_${parts.length}`;
    parts.push({ ...call, alias, function_name: name, qualified_name: { path: [name] } });
    return alias;
  };
  let isMergeable = true;
  function merged(call: SyntaxNode): string {
    const name = String(call.function_name).toLowerCase();
    const merger = call.distinct ? undefined : mergers[name];
    if (merger) return merger(part(call));
    if (name === "avg" && !call.distinct) return `(sum(${part(call, "sum")}) / sum(${part(call, "count")}))`;
    isMergeable &&= isSingleValue && ["count", "median"].includes(name);
    return (mergers[name === "count" ? "count" : "max"] as (part: string) => string)(part(call));
  }
  function rewritten(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(rewritten);
    const node = value as SyntaxNode;
    const group = node.class && node.class !== "CONSTANT" ? groupKeys.indexOf(keyOf(node)) : -1;
    if (group >= 0) return columnRef(`group_${group}`);
    if (isAggregateCall(node, aggregates)) return holes.expression(merged(node));
    // A bare name that is not a group's may be read as a column or as an output, so the SELECT is left alone.
    if (node.class === "COLUMN_REF" && !itemNamed(node)) isMergeable = false;
    return Object.fromEntries(Object.entries(node).map(([field, child]) => [field, rewritten(child)]));
  }
  const sorted = (modifier: SyntaxNode) => ({
    ...modifier,
    // In ORDER BY, an output's name wins over a column's.
    orders: listOf(modifier.orders).map((order) => (itemNamed(nodeOf(order.expression)) ? order : rewritten(order))),
  });

  const grouping = (count: number) => ({
    group_expressions: Array.from({ length: count }, (_, index) => ({
      class: "CONSTANT",
      type: "VALUE_CONSTANT",
      literal: { kind: "INTEGER", text: String(index + 1) },
    })),
    group_sets: count > 0 ? [Array.from({ length: count }, (_, index) => index)] : [],
    aggregate_handling: "STANDARD_HANDLING",
  });
  const merging = {
    select_list: items.map((item) => ({ ...nodeOf(rewritten(item)), alias: outputName(item) })),
    having: rewritten(select.having),
    qualify: rewritten(select.qualify),
    modifiers: listOf(select.modifiers).map((modifier) => (modifier.orders ? sorted(modifier) : rewritten(modifier))),
    where_clause: undefined,
    ...grouping(groups.length),
    group_expressions: groups.map((_, index) => columnRef(`group_${index}`)),
  };
  const keys = [
    ...groups.map((node, index) => ({ ...node, alias: `group_${index}` })),
    { ...holes.expression(chosen), alias: "chosen" },
  ];
  const { from_table, where_clause } = select;
  const partials = {
    type: "SELECT_NODE",
    cte_map: {},
    select_list: [...keys, ...parts],
    from_table,
    where_clause,
    ...grouping(keys.length),
  };
  return isMergeable ? ({ partials, merging } satisfies PreAggregation) : undefined;
}
