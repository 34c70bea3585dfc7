import { LRUCache } from "lru-cache";
import { quoteName } from "../../engine/quote.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellResult } from "../notebook/cell-result.ts";
import type { BoundSql } from "../notebook/inputs.ts";
import { type RunContext, runQuery } from "../notebook/run-context.ts";
import { aggregateNames } from "../sql/aggregates.ts";
import { coarsened, conditionSql } from "../sql/conditions.ts";
import {
  carriersOf,
  filteredTable,
  filterTables,
  lookedUp,
  type SourceUse,
  sourceUses,
  type TableFilter,
} from "../sql/filter-tables.ts";
import { frozenSql } from "../sql/freeze.ts";
import { preAggregate } from "../sql/pre-aggregate.ts";
import { Holes, nodeOf, treeOf } from "../sql/statement.ts";
import { relationsOf, requiredTables } from "../sql/table-uses.ts";
import { columnAt, type DataModel, reach } from "./data-model.ts";

/** The data of a frozen version. */
export interface Frozen {
  at: string;
  tables: CellResult[];
}

interface Partials {
  /** Starts the work, once. It gives nothing if the partials turn out too many to help. */
  build(): Promise<CellResult | undefined>;
  isWanted: boolean;
}

/** On smaller tables, a query costs no more than merging its partials would. */
const minRowsToPreAggregate = 200_000;
const maxFilterValues = 20_000;
const maxPartialRows = 300_000;

/**
 * Runs a dashboard's SQL under its filters. After a filter's first use, each large query is computed once for all of that
 * filter's values, so that further clicks merge a few partial figures and do not read the table again.
 */
export class BoardQueries {
  private readonly context: RunContext;
  private readonly model: DataModel;
  private readonly frozen: Frozen | undefined;
  private readonly partials = new LRUCache<string, Partials>({
    max: 100,
    dispose: (partials) =>
      void (partials.isWanted && partials.build().then((built) => this.context.services.cells.release(built?.frame))),
  });
  private readonly waiting = new Set<Partials>();

  /** `context` outlives any one viewer's request, as the partials do. */
  constructor(context: RunContext, model: DataModel, frozen?: Frozen) {
    this.context = context;
    this.model = model;
    this.frozen = frozen;
  }

  get isFrozen(): boolean {
    return this.frozen !== undefined;
  }

  /** Runs the SQL as it is, on the frozen data if there is any. */
  async run(context: RunContext, { sql, values }: BoundSql, readable: CellResult[]) {
    const { frozen, model } = this;
    const text = frozen ? await frozenSql(context.services.engine, model, sql, frozen.at) : sql;
    // DuckDB refuses a value that the statement has no parameter for.
    const used = Object.entries(values ?? {}).filter(([name]) => new RegExp(String.raw`\$${name}\b`).test(text));
    const query = { isRewritten: true, sql: text, values: used.length > 0 ? Object.fromEntries(used) : undefined };
    return runQuery(context, query, [...readable, ...(frozen?.tables ?? [])]);
  }

  /** The last filter is taken to be the one that the viewer is changing. */
  async runFiltered(context: RunContext, query: BoundSql, readable: CellResult[], filters: TableFilter[]) {
    const { engine } = context.services;
    const tree = filters.length > 0 ? await treeOf(engine, query.sql) : undefined;
    if (!tree) return this.run(context, query, readable);
    const holes = new Holes();
    const merged: CellResult[] = [];
    for (const [select, uses] of Map.groupBy(sourceUses(this.model, tree), (use) => use.select)) {
      const partials = await this.mergeInstead(select, uses, {
        filters,
        holes,
        query,
        name: `partials ${merged.length}`,
      });
      if (partials) merged.push(partials);
      else filterTables(this.model, uses, filters, holes);
    }
    return this.run(context, { ...query, sql: await holes.sqlOf(engine, tree) }, [...readable, ...merged]);
  }

  /** Builds the partials that the last queries could have used. Call it once they are on their way to the viewer. */
  async prepareNext(): Promise<void> {
    const waiting = [...this.waiting];
    this.waiting.clear();
    for (const partials of waiting) partials.isWanted = true;
    await Promise.all(waiting.map((partials) => partials.build()));
  }

  close(): void {
    this.partials.clear();
  }

  /** Rewrites the SELECT to merge partials and returns them, if they are there to be had. */
  private async mergeInstead(
    select: SyntaxNode,
    uses: SourceUse[],
    { filters, holes, query, name }: { filters: TableFilter[]; holes: Holes; query: BoundSql; name: string },
  ): Promise<CellResult | undefined> {
    const { model } = this;
    const { engine } = this.context.services;
    const active = filters.at(-1) as TableFilter;
    const [carrier, second] = carriersOf(model, uses, active);
    const lookUp = carrier && reach(model, carrier.table.sqlName, active.columns);
    const column = lookUp && columnAt(model, lookUp);
    const isLarge = uses.some(({ table }) => table.rowCount >= minRowsToPreAggregate);
    if (!carrier || !column || second || !isLarge || !isRequired(select, uses, carrier)) return undefined;
    const chosen = coarsened(quoteName(lookedUp), column.type, active.choice);
    if (chosen === quoteName(lookedUp) && column.distinct > maxFilterValues) return undefined;

    // A copy, because its tables are about to be replaced and the SELECT may yet have to run as it was.
    const copy = structuredClone({ ...select, cte_map: {} });
    const copies = sourceUses(model, copy);
    const isSingleValue = active.choice.values?.length === 1;
    const split = preAggregate(copy, {
      uses: copies,
      chosen,
      isSingleValue,
      aggregates: await aggregateNames(engine),
      holes,
    });
    if (!split) return undefined;
    const carried = filters.slice(0, -1).map((filter) => ({ filter, by: carriersOf(model, copies, filter) }));
    for (const [index, use] of copies.entries()) {
      const own = carried.filter(({ by }) => by.includes(use)).map(({ filter }) => filter);
      const extra = uses[index] === carrier ? lookUp : undefined;
      if (extra || own.length > 0) holes.replaceTable(use.node, filteredTable(model, use.table, own, extra));
    }

    const sql = `${await holes.sqlOf(engine, split.partials)} LIMIT ${maxPartialRows}`;
    const entry = this.partialsOf({ ...query, sql });
    if (!entry.isWanted) this.waiting.add(entry);
    const built = entry.isWanted ? await entry.build() : undefined;
    if (!built) return undefined;
    const from = { type: "BASE_TABLE", table_name: "partials" };
    holes.replaceTable(from, `(FROM ${quoteName(name)} WHERE ${conditionSql("chosen", column.type, active.choice)})`);
    Object.assign(select, split.merging, { from_table: from });
    return { ...built, name };
  }

  private partialsOf(query: BoundSql): Partials {
    const key = JSON.stringify(query);
    let work: Promise<CellResult | undefined> | undefined;
    const compute = async () => {
      try {
        const result = await this.run(this.context, query, []);
        const cell = { ...result, uuid: "", kind: "sql", name: "", code: "", created_at: "" } as const;
        return result.frame.rowCount < maxPartialRows ? cell : undefined;
      } catch (error) {
        // The query then runs on its tables, and reports any fault of its own.
        if (error instanceof Problem || this.context.job.signal.aborted) return undefined;
        throw error;
      }
    };
    const entry = this.partials.get(key) ?? { isWanted: false, build: () => (work ??= compute()) };
    this.partials.set(key, entry);
    return entry;
  }
}

/** Whether the FROM holds only source tables, and every one of its rows comes from the carrier. */
function isRequired(select: SyntaxNode, uses: SourceUse[], carrier: SourceUse): boolean {
  const from = nodeOf(select.from_table);
  return relationsOf(from).length === uses.length && Boolean(requiredTables(from)?.includes(carrier.node));
}
