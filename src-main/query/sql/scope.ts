import type { VisibleTable } from "../../sources/source-view.ts";
import type { NamedResult } from "../lineage.ts";
import { columnNode, conjunctsOf, hasAggregate, integerOf, modifierOf, type NamedQuery, type Node } from "./nodes.ts";

/** One SELECT, with its names resolved. */
export interface Scope {
  node: Node;
  /** The query around a subquery, whose columns it may also use. */
  parent?: Scope;
  namedQueries: NamedQuery[];
  relations: Relation[];
  joins: Join[];
  /** Every node of its own clauses. */
  nodes: Node[];
}

/** Something after FROM or JOIN. */
export interface Relation {
  /** What the query calls it. */
  name: string;
  /** What people call it. */
  label: string;
  node: Node;
  /** Missing when its columns are not known, as for a table function. */
  fields?: Field[];
  stored?: Stored;
  /** Set for a subquery or named query that is one SELECT. */
  scope?: Scope;
}

/** A source's table or an earlier result. */
export interface Stored {
  sql: string;
  rowCount: number;
  table?: VisibleTable;
  result?: NamedResult;
}

export interface Field {
  name: string;
  relation: Relation;
  /** Known for stored columns. */
  type?: string;
  /** How the relation's own scope computes it. */
  expression?: Node;
}

export interface Join {
  node: Node;
  left: Relation[];
  right: Relation[];
}

export type StoredField = Field & { type: string; relation: { stored: Stored } };

export const isSameName = (a: string | undefined, b: string | undefined) => a?.toLowerCase() === b?.toLowerCase();

export const fieldNamed = ({ fields }: Relation, name: string | undefined) =>
  fields?.find((field) => isSameName(field.name, name));

export const labelOf = ({ relation, name }: Field) => `${relation.label}.${name}`;

export const nodeOf = ({ relation, name }: Field) =>
  relation.name ? columnNode(relation.name, name) : columnNode(name);

/** The scope's own columns that a reference could mean. */
export function candidatesFor(scope: Scope, { column_names: names = [] }: Node): Field[] {
  return scope.relations
    .filter(({ name }) => names.length === 1 || isSameName(name, names.at(-2)))
    .flatMap((relation) => fieldNamed(relation, names.at(-1)) ?? []);
}

/** The column that a node refers to, in this scope or one around it. */
export function fieldOf(scope: Scope, node: Node | undefined): Field | undefined {
  if (node?.type !== "COLUMN_REF") return undefined;
  const [field] = candidatesFor(scope, node);
  if (field || !scope.parent || scope.relations.some(({ fields }) => !fields)) return field;
  return fieldOf(scope.parent, node);
}

/** The stored column whose values a field passes on unchanged, if there is one. */
export function originOf(field: Field | undefined): StoredField | undefined {
  if (field?.relation.stored) return field as StoredField;
  const scope = field?.relation.scope;
  return scope && originOf(fieldOf(scope, field.expression));
}

export const storedFieldOf = (scope: Scope, node: Node | undefined) => originOf(fieldOf(scope, node));

/** The select list, with its stars spelled out. Undefined if one of them cannot be. */
export function outputsOf(scope: Scope): Node[] | undefined {
  const outputs: Node[] = [];
  for (const item of scope.node.select_list ?? []) {
    if (item.type !== "STAR") {
      outputs.push(item);
      continue;
    }
    const relations = scope.relations.filter(({ name }) => !item.relation_name || isSameName(name, item.relation_name));
    const isAltered = item.columns || Object.keys(item).some((key) => /exclude|replace|rename/.test(key));
    if (isAltered || relations.some(({ fields }) => !fields)) return undefined;
    const merged = item.relation_name ? [] : scope.joins.flatMap(sharedColumnsOf).map(({ right }) => right);
    const fields = relations.flatMap((relation) => relation.fields ?? []);
    outputs.push(...fields.filter((field) => !merged.includes(field)).map(nodeOf));
  }
  return outputs;
}

export const outputName = (item: Node) => item.alias ?? item.column_names?.at(-1);

/** The place in the select list that `ORDER BY 2` or `ORDER BY total` points at, or -1. */
export function outputIndex(outputs: Node[], key: Node): number {
  const position = integerOf(key);
  if (position !== undefined) return position - 1;
  const [name, ...rest] = key.column_names ?? [];
  return name && rest.length === 0 ? outputs.findIndex((item) => isSameName(outputName(item), name)) : -1;
}

/** The expressions that it groups by. */
export function groupsOf(scope: Scope): Node[] {
  const { group_expressions: groups = [], aggregate_handling: handling } = scope.node;
  if (groups.length === 0 && handling !== "FORCE_AGGREGATES") return [];
  const outputs = outputsOf(scope) ?? [];
  if (groups.length === 0) return outputs.filter((item) => !hasAggregate(item) && item.class !== "WINDOW");
  return groups.map((key) => (fieldOf(scope, key) ? key : (outputs[outputIndex(outputs, key)] ?? key)));
}

export const isAggregated = ({ node }: Scope) =>
  Boolean(node.group_expressions) || hasAggregate([node.select_list, node.having, node.modifiers]);

export const isDistinct = ({ node }: Scope) => modifierOf(node, "DISTINCT") !== undefined;

/** The conditions that every row must meet: those of WHERE and of inner joins. */
export function filtersOf({ node, joins }: Scope): Node[] {
  const inner = joins.filter((join) => join.node.join_type === "INNER");
  return [...inner.map((join) => join.node.condition), node.where_clause].flatMap(conjunctsOf);
}

/** The pairs of columns that USING or NATURAL equates. */
export function sharedColumnsOf({ node, left, right }: Join): { left: Field; right: Field }[] {
  const find = (side: Relation[], name: string) => side.flatMap((relation) => fieldNamed(relation, name) ?? [])[0];
  const natural = node.ref_type === "NATURAL" ? right.flatMap(({ fields = [] }) => fields.map(({ name }) => name)) : [];
  return (node.using_columns ?? natural).flatMap((name) => {
    const [a, b] = [find(left, name), find(right, name)];
    return a && b ? [{ left: a, right: b }] : [];
  });
}
