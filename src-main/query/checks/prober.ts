import type { DuckDBValue } from "@duckdb/node-api";
import { LRUCache } from "lru-cache";
import { type BoundValues, type Connection, selectRows } from "../../engine/duckdb.ts";
import { problemFromDuckDb } from "../../engine/errors.ts";
import { quoteName } from "../../engine/quote.ts";
import { tokenize } from "../../engine/syntax-tree.ts";
import type { Value } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { SourceView } from "../../sources/source-view.ts";
import { columnNode, type Node, selectNode, sqlOf } from "../sql/nodes.ts";
import type { Field, Scope, Stored } from "../sql/scope.ts";

/** Up to this many rows, a look at a whole table costs too little to matter. */
export const smallTableRows = 200_000;

const facts = new WeakMap<SourceView, LRUCache<string, Value[][]>>();
const marker = "cifra_probe_columns";

/** Asks the small questions that confirm a suspicion. One that DuckDB cannot run, as in a correlated subquery, has no answer. */
export class Prober {
  private readonly connection: Connection;
  private readonly view: SourceView;
  private readonly values: BoundValues | undefined;
  private readonly signal: AbortSignal;

  constructor(connection: Connection, view: SourceView, values: BoundValues | undefined, signal: AbortSignal) {
    this.connection = connection;
    this.view = view;
    this.values = values;
    this.signal = signal;
  }

  async rows(sql: string): Promise<Value[][] | undefined> {
    this.signal.throwIfAborted();
    try {
      return await selectRows(this.connection, sql, await this.valuesFor(sql));
    } catch (error) {
      this.signal.throwIfAborted();
      if (problemFromDuckDb(error) instanceof Problem) return undefined;
      throw error;
    }
  }

  /** Something about stored data alone, which is kept for as long as that data stays the same. */
  async fact(about: Stored[], sql: string): Promise<Value[][] | undefined> {
    const known = facts.get(this.view) ?? newFacts();
    facts.set(this.view, known);
    const key = `${about.map(({ result }) => result?.frame.id).join()} ${sql}`;
    const rows = known.get(key) ?? (await this.rows(sql));
    if (rows) known.set(key, rows);
    return rows;
  }

  /** Whether any row of a stored table meets the condition. */
  async holds(stored: Stored, condition: string): Promise<boolean | undefined> {
    const rows = await this.fact([stored], `SELECT 1 FROM ${stored.sql} WHERE ${condition} LIMIT 1`);
    return rows && rows.length > 0;
  }

  /** A query of `columns` over the rows that the scope reads. `clauses` replace the scope's own. */
  async over(scope: Scope, columns: string, clauses: Node = {}): Promise<string> {
    const { from_table, where_clause } = scope.node;
    const node = selectNode({ select_list: [columnNode(marker)], from_table, where_clause, ...clauses });
    return (await this.queryText(scope, node)).replace(marker, () => columns);
  }

  /** Whether the scope reads any row that also meets the condition. */
  async reads(scope: Scope, condition: string, clauses: Node = {}): Promise<boolean | undefined> {
    const rows = await this.rows(`FROM (${await this.over(scope, `${condition} AS met`, clauses)}) WHERE met LIMIT 1`);
    return rows && rows.length > 0;
  }

  /** A query that stands alone, with the named queries that the scope can see. */
  queryText({ namedQueries }: Scope, node: Node): Promise<string> {
    return this.text({ ...node, cte_map: { map: namedQueries } });
  }

  async expressionText(node: Node): Promise<string> {
    return (await this.text(selectNode({ select_list: [{ ...node, alias: undefined }] }))).replace(/^SELECT /, "");
  }

  private text(node: Node): Promise<string> {
    return sqlOf(this.connection, node);
  }

  // DuckDB refuses a value that the statement has no place for, and a probe is only a part of the query.
  private async valuesFor(sql: string): Promise<BoundValues | undefined> {
    const { values } = this;
    if (!values || !sql.includes("$")) return undefined;
    const tokens = await tokenize(this.connection, sql);
    const code = tokens.map(({ word }) => (/^['"]/.test(word) ? "" : word)).join(" ");
    const used = new Set(code.matchAll(/\$ ?(\w+)/g).map(([, name]) => name));
    const named: [string, DuckDBValue][] = Array.isArray(values)
      ? values.map((value, index) => [String(index + 1), value])
      : Object.entries(values);
    return Object.fromEntries(named.filter(([name]) => used.has(name)));
  }
}

const newFacts = () =>
  new LRUCache<string, Value[][]>({
    maxSize: 2_000_000,
    sizeCalculation: (rows, key) => key.length + JSON.stringify(rows).length,
  });

/** A field as the query that it belongs to would write it. */
export const fieldText = ({ relation, name }: Field) =>
  relation.name ? `${quoteName(relation.name)}.${quoteName(name)}` : quoteName(name);
