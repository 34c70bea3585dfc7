import { hash } from "node:crypto";
import type { VisibleTable } from "../../sources/source-view.ts";
import { callNode, columnNode, type Node, treeText } from "../sql/nodes.ts";
import type { Field, Relation } from "../sql/scope.ts";
import { type Grain, isAsFine } from "./grain.ts";

/** A stored column that a rollup is grouped by. */
export interface Dimension {
  reference: Node;
  /** What the query calls the column's table. */
  relation: string;
  table: VisibleTable;
  column: string;
  type: string;
  grain: Grain;
}

/** What a rollup holds, or what a query needs of one. Keys are the rollup's column names. */
export interface Contents {
  dimensions: Map<string, Dimension>;
  /** Aggregate calls, whose results for each group can be merged. */
  parts: Map<string, Node>;
}

/** The name of a rollup's table, on the one connection that has it. */
export const rollupTable = "cifra_rollup";

export const noContents = (): Contents => ({ dimensions: new Map(), parts: new Map() });

const nameFor = (node: Node) => `cifra_${hash("sha1", treeText(node))}`;

/** Equal values of these types cannot be told apart. That is not so of 0.0 and -0.0, or of 1 month and 30 days. */
export const isGroupable = (type: string) =>
  /^(VARCHAR|BOOLEAN|UUID|DATE|TIMESTAMP[ \w]*)$/.test(type) || isExact(type);

/** Sums of these types do not depend on the order of adding. */
export const isExact = (type: string) =>
  /^(U?(TINYINT|SMALLINT|INTEGER|BIGINT)|HUGEINT|DECIMAL\(\d+, ?\d+\))$/.test(type);

/** One spelling for each column, so that queries which qualify it differently share a rollup. */
export function referenceTo({ relation, name }: Field, relations: Relation[]): Node {
  return relations.length > 1 ? columnNode(relation.name.toLowerCase(), name) : columnNode(name);
}

export function dimensionOf(field: Field, reference: Node, grain: Grain): Dimension | undefined {
  const { relation, name, type = "" } = field;
  const table = relation.stored?.table;
  return table && isGroupable(type)
    ? { reference, relation: relation.name, table, column: name, type, grain }
    : undefined;
}

/** Returns the rollup's column. */
export function addDimension({ dimensions }: Contents, dimension: Dimension): Node {
  const name = nameFor(dimension.reference);
  const held = dimensions.get(name);
  if (!held || !isAsFine(held.grain, dimension.grain)) dimensions.set(name, dimension);
  return columnNode(name);
}

/** Returns the rollup's column. */
export function addPart({ parts }: Contents, aggregate: string, ...inputs: Node[]): Node {
  // An average is kept as DuckDB's own state: dividing a sum by a count rounds its last digit differently.
  const call = { ...callNode(aggregate, ...inputs), export_state: aggregate === "avg" };
  const name = nameFor(call);
  parts.set(name, call);
  return columnNode(name);
}

export function united(held: Contents, more: Contents): Contents {
  const both = { dimensions: new Map(held.dimensions), parts: new Map([...held.parts, ...more.parts]) };
  for (const dimension of more.dimensions.values()) addDimension(both, dimension);
  return both;
}

export function covers({ dimensions, parts }: Contents, need: Contents): boolean {
  return (
    need.parts.keys().every((name) => parts.has(name)) &&
    need.dimensions.entries().every(([name, { grain }]) => {
      const held = dimensions.get(name);
      return held && isAsFine(held.grain, grain);
    })
  );
}
