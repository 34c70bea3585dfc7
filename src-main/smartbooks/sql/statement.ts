import { LRUCache } from "lru-cache";
import type { Engine } from "../../engine/engine.ts";
import { readStatement } from "../../engine/read-statement.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { sqlOf, treeText } from "../../query/sql/nodes.ts";
import { remember } from "../../shared/promises.ts";

const trees = new LRUCache<string, Promise<string | undefined>>({ max: 500 });
const texts = new LRUCache<string, Promise<string>>({ max: 500 });

/** The statement's syntax tree, as a copy that may be changed. A PIVOT without an IN list has none. */
export async function treeOf(engine: Engine, sql: string): Promise<SyntaxNode | undefined> {
  const json = await remember(trees, sql, async () => {
    const { tree } = await engine.use([], undefined, ({ connection }) => readStatement(connection, sql));
    // A missing position is a number too large to survive JavaScript, and DuckDB does without them all.
    return tree && treeText(tree);
  });
  return json === undefined ? undefined : (JSON.parse(json) as SyntaxNode);
}

/** Holes in a tree, which are filled with SQL text once the tree is text again. */
export class Holes {
  private readonly fillings: string[] = [];

  expression(sql: string): SyntaxNode {
    return columnRef(this.nameFor(sql));
  }

  /** Makes a table reference read `sql` instead, under the name that it had. */
  replaceTable(node: SyntaxNode, sql: string): void {
    const name = this.nameFor(sql);
    Object.assign(node, { alias: node.alias ?? node.table_name, table_name: name, qualified_name: { path: [name] } });
    delete node.schema_name;
    delete node.catalog_name;
  }

  /** States that differ only in their fillings share one trip to DuckDB. */
  async sqlOf(engine: Engine, node: SyntaxNode): Promise<string> {
    const text = await remember(texts, JSON.stringify(node), () =>
      engine.use([], undefined, ({ connection }) => sqlOf(connection, node)),
    );
    return text.replace(holePattern, (_, index: string) => this.fillings[Number(index)] ?? "");
  }

  private nameFor(sql: string): string {
    return `${holePrefix}${this.fillings.push(sql) - 1}`;
  }
}

// Random, so that no text in a query can pass for a hole.
const holePrefix = `hole_${crypto.randomUUID().replaceAll("-", "")}_`;
const holePattern = new RegExp(`${holePrefix}(\\d+)`, "g");

export function columnRef(name: string): SyntaxNode {
  return { class: "COLUMN_REF", type: "COLUMN_REF", column_names: [name] };
}

export const listOf = (field: unknown) => (field ?? []) as SyntaxNode[];
export const nodeOf = (field: unknown) => (field ?? {}) as SyntaxNode;
export const argumentsOf = (call: SyntaxNode) => listOf(call.arguments).map(({ expression }) => nodeOf(expression));
export const literalOf = (node: SyntaxNode | undefined) => node?.literal as { kind: string; text?: string } | undefined;
export const lowerNames = (names: unknown) => ((names ?? []) as string[]).map((name) => name.toLowerCase());
export const pathOf = (table: SyntaxNode) => lowerNames(nodeOf(table.qualified_name).path);
export const aliasOf = (node: SyntaxNode) => ((node.alias ?? node.table_name ?? "") as string).toLowerCase();

/** The name that a select list's item gives its column, where that is plain. */
export function outputName(item: SyntaxNode): string | undefined {
  return (item.alias as string | undefined) ?? (item.column_names as string[] | undefined)?.at(-1);
}

/** The queries that a UNION, EXCEPT or INTERSECT combines. */
export function armsOf(operation: SyntaxNode): SyntaxNode[] {
  return operation.children ? listOf(operation.children) : [nodeOf(operation.left), nodeOf(operation.right)];
}
