import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { quoteName } from "../../engine/quote.ts";
import { Problem } from "../../shared/problem.ts";
import { remember } from "../../shared/promises.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { CellOutput, CellResult } from "../notebook/cell-result.ts";
import { upstreamOf } from "../notebook/evaluate.ts";
import { faultOf } from "../notebook/present.ts";
import { type BoundSql, withValue } from "../notebook/inputs.ts";
import { boundSql, queryOf, runCell, type Upstream } from "../notebook/run-cell.ts";
import { type RunContext, runQuery } from "../notebook/run-context.ts";
import type { Inputs, Snapshot } from "../smartbooks.ts";
import { conditionSql } from "../sql/conditions.ts";
import type { TableFilter } from "../sql/filter-tables.ts";
import type { BoardQueries } from "./board-queries.ts";
import type { LineageMap } from "./lineage-map.ts";

/** A viewer's selection, tied to what it filters: columns of source tables, or else a column of one cell's result. */
export interface ActiveFilter extends TableFilter {
  key: string;
  onResult?: { cell: CellSpec; column: string };
  /** For a click: the result whose marks were clicked. */
  clicked?: { cell: CellSpec; column: string };
}

export interface Choices {
  inputs: Inputs;
  filters: ActiveFilter[];
}

const maxKeptResults = 400;

/** The results of a dashboard's cells under a viewer's choices. Only what a choice bears on is computed again. */
export class FilteredCells {
  private readonly context: RunContext;
  private readonly snapshot: Snapshot;
  private readonly lineage: LineageMap;
  private readonly queries: BoardQueries;
  private readonly cache: LRUCache<string, Promise<CellResult>>;

  constructor(context: RunContext, snapshot: Snapshot, lineage: LineageMap, queries: BoardQueries) {
    this.context = context;
    this.snapshot = snapshot;
    this.lineage = lineage;
    this.queries = queries;
    this.cache = new LRUCache({
      max: maxKeptResults,
      dispose: (result) =>
        void result.then(
          ({ frame, kind }) => kind !== "chart" && context.services.cells.release(frame),
          () => {},
        ),
    });
  }

  async resultOf(cell: CellSpec, { inputs, filters }: Choices): Promise<CellResult> {
    const { graph, results, runs } = this.snapshot;
    const saved = results.get(cell.uuid);
    const fault = faultOf(cell, runs.get(cell) ?? { status: "done" });
    if (fault || !saved) throw new Problem("cell-failed", fault ?? `"${cell.name}" has not run.`);
    const feeding = cell.kind === "input" ? [] : this.lineage.withAncestors(cell);
    const read = new Set([cell, ...graph.ancestorsOf([cell])].map(({ name }) => name));
    const choices = {
      inputs: Object.fromEntries(Object.entries(inputs).filter(([name]) => read.has(name))),
      filters: filters.filter((filter) => feeding.some((each) => this.bearsOn(each, filter))),
    };
    if (choices.filters.length === 0 && Object.keys(choices.inputs).length === 0) return saved;
    const chosen = choices.filters
      .map(({ key, choice, onResult }) => JSON.stringify([key, choice, onResult?.cell.name]))
      .toSorted();
    return remember(this.cache, JSON.stringify([cell.name, choices.inputs, chosen]), async () => ({
      ...saved,
      ...(await this.compute(cell, saved, choices)),
      runId: randomUUID(),
    }));
  }

  async upstreamOf(cell: CellSpec, choices: Choices) {
    const { graph } = this.snapshot;
    const needed = cell.kind === "python" ? [...graph.ancestorsOf([cell])] : graph.parentsOf(cell);
    const results = await Promise.all(needed.map((each) => this.resultOf(each, choices)));
    return upstreamOf(graph, cell, new Map(results.map((result) => [result.uuid, result])));
  }

  close(): void {
    this.cache.clear();
  }

  private bearsOn(cell: CellSpec, filter: ActiveFilter): boolean {
    return filter.onResult ? filter.onResult.cell === cell : this.lineage.touches(cell, filter.columns);
  }

  private async compute(cell: CellSpec, saved: CellResult, choices: Choices): Promise<Partial<CellOutput>> {
    const context = { ...this.context, inputs: choices.inputs };
    const own = choices.filters.filter((filter) => this.bearsOn(cell, filter));
    const onResult = own.filter((filter) => filter.onResult);
    if (onResult.length > 0) {
      const whole = await this.resultOf(cell, {
        ...choices,
        filters: choices.filters.filter((filter) => !onResult.includes(filter)),
      });
      const tests = onResult.map(({ onResult: target, choice }) => {
        const type = whole.frame?.columns.find(({ name }) => name === target?.column)?.type ?? "";
        return conditionSql(quoteName(target?.column ?? ""), type, choice);
      });
      const sql = `FROM ${quoteName(cell.name)} WHERE ${tests.join(" AND ")}`;
      return { ...whole, frame: (await this.queries.run(context, { sql }, [whole])).frame };
    }

    const upstream = await this.upstreamOf(cell, choices);
    if (!saved.query || saved.source) return this.runWhole(context, cell, saved, upstream);
    const query = await this.queryOf(context, cell, saved.query, upstream, choices);
    // A filter leaves a query's faults as they were, but another input makes it another query.
    const isChecked = choices.filters.length === 0 && !this.queries.isFrozen;
    const { frame, warnings } = await (isChecked
      ? runQuery(context, query, upstream.parents)
      : this.queries.runFiltered(context, query, upstream.parents, own));
    // A rewritten query spells its unnamed columns differently.
    const named = this.lineage.canFilter(cell) && query.sql === saved.query.sql ? saved.frame?.columns : undefined;
    const isSameShape = named?.length === frame.columns.length;
    const columns = frame.columns.map((column, index) => ({
      ...column,
      ...(isSameShape && named[index]),
      type: column.type,
    }));
    return { query, frame: { ...frame, columns }, warnings: isChecked ? warnings : saved.warnings };
  }

  private async queryOf(
    context: RunContext,
    cell: CellSpec,
    saved: BoundSql,
    { parents }: Upstream,
    { inputs }: Choices,
  ) {
    if (Object.keys(inputs).length === 0) return saved;
    // Another input may give a pivot other columns.
    if (cell.kind === "pivot" && parents.length > 0) return queryOf(context, cell, parents);
    return cell.kind === "sql" && saved.values ? boundSql(cell.code, parents) : saved;
  }

  /** A frozen version must not reach past its own data, to a table or a server. */
  private async runWhole(context: RunContext, cell: CellSpec, saved: CellResult, upstream: Upstream) {
    const { input } = saved;
    const readsData = Boolean(saved.source) || this.lineage.readsTables(cell);
    if (input && upstream.parents.length === 0) {
      return { input: withValue(cell.name, input, context.inputs?.[cell.name] ?? null, true) };
    }
    if (readsData && this.queries.isFrozen)
      throw new Problem("frozen", "This result is frozen, and cannot be computed for other choices.");
    return runCell(context, cell, upstream);
  }
}
