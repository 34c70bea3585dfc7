import { quoteName } from "../../engine/quote.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import type { CellResult } from "../notebook/cell-result.ts";
import type { BoundSql } from "../notebook/inputs.ts";
import { type RunContext, runQuery } from "../notebook/run-context.ts";
import { aggregateNames } from "../sql/aggregates.ts";
import { coarsened } from "../sql/conditions.ts";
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
import { type ChosenRows, chosenRows, Partials } from "./partials.ts";

/** The data of a frozen version. */
export interface Frozen {
  at: string;
  tables: CellResult[];
}

/** On smaller tables, a query costs no more than merging its partials would. */
const minRowsToPreAggregate = 200_000;
const maxFilterValues = 20_000;

/**
 * Runs a dashboard's SQL under its filters. After a filter's first use, each large query is computed once for all of that
 * filter's values, so that further clicks merge a few partial figures and do not read the table again.
 */
export class BoardQueries {
  private readonly context: RunContext;
  private readonly model: DataModel;
  private readonly frozen: Frozen | undefined;
  readonly partials: Partials;

  /** `context` outlives any one viewer's request, as the partials do. */
  constructor(context: RunContext, model: DataModel, frozen?: Frozen) {
    this.context = context;
    this.model = model;
    this.frozen = frozen;
    this.partials = new Partials(context, (query) => this.run(context, query, []));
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
    const merged: ChosenRows[] = [];
    for (const [select, uses] of Map.groupBy(sourceUses(this.model, tree), (use) => use.select)) {
      const partials = await this.mergeInstead(select, uses, {
        filters,
        holes,
        query,
        name: `partials_${merged.length}`,
      });
      if (partials) merged.push(partials);
      else filterTables(this.model, uses, filters, holes);
    }
    const values = Object.assign({}, query.values, ...merged.map((rows) => rows.values));
    return this.run(context, { sql: await holes.sqlOf(engine, tree), values }, [
      ...readable,
      ...merged.flatMap((rows) => rows.readable ?? []),
    ]);
  }

  /** Rewrites the SELECT to merge partials and returns them, if they are there to be had. */
  private async mergeInstead(
    select: SyntaxNode,
    uses: SourceUse[],
    { filters, holes, query, name }: { filters: TableFilter[]; holes: Holes; query: BoundSql; name: string },
  ): Promise<ChosenRows | undefined> {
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

    const built = await this.partials.of({ ...query, sql: await holes.sqlOf(engine, split.partials) });
    if (!built) return undefined;
    const rows = chosenRows(built, name, column.type, active.choice);
    const from = { type: "BASE_TABLE", table_name: "partials" };
    holes.replaceTable(from, rows.sql);
    Object.assign(select, split.merging, { from_table: from });
    return rows;
  }
}

/** Whether the FROM holds only source tables, and every one of its rows comes from the carrier. */
function isRequired(select: SyntaxNode, uses: SourceUse[], carrier: SourceUse): boolean {
  const from = nodeOf(select.from_table);
  return relationsOf(from).length === uses.length && Boolean(requiredTables(from)?.includes(carrier.node));
}
