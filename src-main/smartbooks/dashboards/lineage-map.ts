import type { Engine } from "../../engine/engine.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import type { ColumnRef } from "../../shared/catalog.ts";
import type { Grain } from "../../shared/plan.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import { readsOutside } from "../notebook/staleness.ts";
import type { Snapshot } from "../smartbooks.ts";
import type { AggregateNames } from "../sql/aggregates.ts";
import { keepsOnlyGroups } from "../sql/drill.ts";
import { sourceUses } from "../sql/filter-tables.ts";
import { treeOf } from "../sql/statement.ts";
import { type Trace, traceColumn } from "../sql/trace-column.ts";
import { type DataModel, looksUp, reach, tableAt } from "./data-model.ts";

export type Origin = ColumnRef & { grain?: Grain };

/** Which tables each cell of a dashboard reads, and which of their columns its own columns show. */
export class LineageMap {
  private readonly model: DataModel;
  private readonly snapshot: Snapshot;
  /** Only of the cells whose SQL can be filtered. */
  private readonly trees: Map<CellSpec, SyntaxNode>;
  private readonly tables = new Map<CellSpec, string[]>();

  private constructor(model: DataModel, snapshot: Snapshot, trees: Map<CellSpec, SyntaxNode>) {
    this.model = model;
    this.snapshot = snapshot;
    this.trees = trees;
    for (const cell of snapshot.graph.cells) {
      const tree = trees.get(cell);
      const named = cell.reads.flatMap((name) => tableAt(model, name.toLowerCase().split(".")) ?? []);
      const read = tree ? sourceUses(model, tree).map(({ table }) => table) : cell.kind === "input" ? [] : named;
      this.tables.set(
        cell,
        read.map(({ sqlName }) => sqlName),
      );
    }
  }

  static async of(engine: Engine, model: DataModel, snapshot: Snapshot): Promise<LineageMap> {
    const trees = new Map<CellSpec, SyntaxNode>();
    for (const cell of snapshot.graph.cells) {
      const { query, source } = snapshot.results.get(cell.uuid) ?? {};
      const tree = query && !source ? await treeOf(engine, query.sql) : undefined;
      if (tree) trees.set(cell, tree);
    }
    return new LineageMap(model, snapshot, trees);
  }

  canFilter(cell: CellSpec): boolean {
    return this.trees.has(cell);
  }

  /** Whether the cell shows a source's rows one by one, rather than figures computed from them. */
  showsDetail(cell: CellSpec, aggregates: AggregateNames): boolean {
    const { frame, sourceIds = [] } = this.snapshot.results.get(cell.uuid) ?? {};
    if (!frame || sourceIds.length === 0 || frame.rowCount <= 1) return false;
    const isGrouped = (each: CellSpec): boolean => {
      const tree = this.trees.get(each);
      const { query, source } = this.snapshot.results.get(each.uuid) ?? {};
      if (tree ? keepsOnlyGroups(tree, aggregates) : /\bGROUP\s+BY\b|^\s*PIVOT\b/i.test(query?.sql ?? "")) return true;
      const parents = this.snapshot.graph.parentsOf(each).filter(({ kind }) => kind !== "input");
      const readsRows = this.readsTables(each) || source;
      return each.kind === "tool" || (!readsRows && parents.length > 0 && parents.every(isGrouped));
    };
    return !isGrouped(cell);
  }

  readsTables(cell: CellSpec): boolean {
    return Boolean(this.tables.get(cell)?.length);
  }

  /** Whether the cell's own SQL reads a table that these columns can filter. */
  touches(cell: CellSpec, columns: ColumnRef[]): boolean {
    return this.trees.has(cell) && (this.tables.get(cell) ?? []).some((table) => reach(this.model, table, columns));
  }

  /**
   * Whether filtering by these columns filters all that the cell is computed from. Part of it will not do: one vendor's
   * spending against the whole budget is a wrong figure.
   */
  isFilteredBy(cell: CellSpec, columns: ColumnRef[]): boolean {
    const cells = this.withAncestors(cell);
    const reads = cells.flatMap((each) =>
      (this.tables.get(each) ?? []).map((table) => ({ table, isSql: this.trees.has(each) })),
    );
    const reached = reads.filter(({ table }) => reach(this.model, table, columns));
    const isLookedUp = (table: string) => reached.some((other) => looksUp(this.model, other.table, table));
    const readsElsewhere = cells.some((each) => readsOutside(each, this.snapshot.results.get(each.uuid)));
    return (
      reached.length > 0 &&
      !readsElsewhere &&
      reached.every(({ isSql }) => isSql) &&
      reads.every(({ table }) => isLookedUp(table))
    );
  }

  /** The cell, and those that it is computed from. A filter never changes an input's options. */
  withAncestors(cell: CellSpec): CellSpec[] {
    const found = new Set([cell]);
    for (const each of found) {
      for (const parent of this.snapshot.graph.parentsOf(each)) if (parent.kind !== "input") found.add(parent);
    }
    return [...found];
  }

  /** Whether all of the cell's data comes to it by way of `other`'s result. */
  readsOnlyThrough(cell: CellSpec, other: CellSpec): boolean {
    const between = new Set([cell]);
    for (const each of between) {
      const parents = each === other ? [] : this.snapshot.graph.parentsOf(each);
      for (const parent of parents) if (parent.kind !== "input") between.add(parent);
    }
    const readsData = (each: CellSpec) =>
      this.readsTables(each) || readsOutside(each, this.snapshot.results.get(each.uuid));
    return between.delete(other) && ![...between].some(readsData);
  }

  /** The cell whose dataframe this one shows. */
  holderOf(cell: CellSpec): CellSpec {
    const [parent] = this.snapshot.graph.parentsOf(cell);
    return cell.kind === "chart" && parent && !this.snapshot.graph.cycleOf(cell) ? this.holderOf(parent) : cell;
  }

  originsOf(given: CellSpec, column: string): Origin[] {
    return this.tracedOrigins(this.holderOf(given), column).flatMap(({ path, column: name, grain }) => {
      const table = tableAt(this.model, path);
      if (table) return [{ table: table.sqlName, column: name, grain }];
      const parent = this.snapshot.graph.named(path.join("."));
      return parent ? this.originsOf(parent, name).map((origin) => ({ ...origin, grain: grain ?? origin.grain })) : [];
    });
  }

  /** For a column that comes from no table: the earliest cell that has it. */
  firstHolderOf(given: CellSpec, column: string): { cell: CellSpec; column: string } {
    const cell = this.holderOf(given);
    const [origin, second] = this.tracedOrigins(cell, column);
    const parent = origin && !second && !origin.grain ? this.snapshot.graph.named(origin.path.join(".")) : undefined;
    return origin && parent ? this.firstHolderOf(parent, origin.column) : { cell, column };
  }

  private tracedOrigins(cell: CellSpec, column: string): Trace["origins"] {
    const tree = this.snapshot.graph.cycleOf(cell) ? undefined : this.trees.get(cell);
    return tree ? this.trace(cell, tree, column).origins : [];
  }

  trace(cell: CellSpec, tree: SyntaxNode, name: string): Trace {
    const columnsOf = (each: CellSpec | undefined) => this.snapshot.results.get(each?.uuid ?? "")?.frame?.columns ?? [];
    const index = columnsOf(cell).findIndex((column) => column.name === name);
    return traceColumn(
      tree,
      { name, index },
      (path) => tableAt(this.model, path)?.columns ?? columnsOf(this.snapshot.graph.named(path.join("."))),
    );
  }
}
