import type { SchemaTable } from "../../catalog/schema.ts";
import { quoteName } from "../../engine/quote.ts";
import type { SyntaxNode } from "../../engine/syntax-tree.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import type { ColumnRef } from "../../shared/catalog.ts";
import { columnAt, type DataModel, looksUp, reach, tableAt } from "../dashboards/data-model.ts";
import { type Choice, conditionSql } from "./conditions.ts";
import { type Holes, nodeOf } from "./statement.ts";
import { requiredTables, type TableUse, tableUses } from "./table-uses.ts";

/** A viewer's choice, and the columns of source tables that it is about. */
export interface TableFilter {
  columns: ColumnRef[];
  choice: Choice;
}

export type SourceUse = TableUse & { table: SchemaTable };

/** The name under which `filteredTable` adds a column that it was asked to look up. */
export const lookedUp = "looked up";

export function sourceUses(model: DataModel, tree: SyntaxNode): SourceUse[] {
  return tableUses(tree).flatMap((use) => {
    const table = use.definition ? undefined : tableAt(model, use.path);
    return table ? [{ ...use, table }] : [];
  });
}

/** Makes a statement read only the rows that pass the filters. Nothing else in it changes, so any SQL can be filtered. */
export function filterTables(model: DataModel, uses: SourceUse[], filters: TableFilter[], holes: Holes): void {
  const carried = filters.map((filter) => carriersOf(model, uses, filter));
  for (const use of uses) {
    const own = filters.filter((_, index) => carried[index]?.includes(use));
    if (own.length > 0) holes.replaceTable(use.node, filteredTable(model, use.table, own));
  }
}

/** The tables to filter. Where a SELECT joins several that the filter reaches, filtering one of them is enough. */
export function carriersOf(model: DataModel, uses: SourceUse[], { columns }: TableFilter): SourceUse[] {
  const joinsOf = ({ table }: SourceUse) => reach(model, table.sqlName, columns)?.joins ?? -1;
  const reached = uses.filter((use) => joinsOf(use) >= 0).toSorted((a, b) => joinsOf(a) - joinsOf(b));
  const areJoined = ({ table: a }: SourceUse, { table: b }: SourceUse) =>
    a !== b && (looksUp(model, a.sqlName, b.sqlName) || looksUp(model, b.sqlName, a.sqlName));
  return [...Map.groupBy(reached, ({ select }) => select)].flatMap(([select, group]) => {
    const required = requiredTables(nodeOf(select.from_table)) ?? [];
    const one = group.find(
      (use) => required.includes(use.node) && group.every((other) => other === use || areJoined(use, other)),
    );
    return one ?? group;
  });
}

/** The table's rows that pass the filters. The plan compiler writes the joins, so no row is doubled or lost. */
export function filteredTable(
  model: DataModel,
  table: SchemaTable,
  filters: TableFilter[],
  lookUp?: ColumnRef,
): string {
  const tested = filters.flatMap(({ columns, choice }, index) => {
    const found = reach(model, table.sqlName, columns);
    return found ? [{ table: found.table, column: found.column, name: `filtered by ${index}`, choice }] : [];
  });
  const shown = [
    ...table.columns.map(({ name }) => ({ table: table.sqlName, column: name, name })),
    ...(lookUp ? [{ table: lookUp.table, column: lookUp.column, name: lookedUp }] : []),
  ];
  const rows = compilePlan(
    { table: table.sqlName, measures: [], groupings: [...shown, ...tested], filters: [] },
    model,
  );
  if (tested.length === 0) return `(${rows})`;
  const tests = tested.map((test) =>
    conditionSql(quoteName(test.name), columnAt(model, test)?.type ?? "", test.choice),
  );
  return `(SELECT * EXCLUDE (${tested.map(({ name }) => quoteName(name)).join(", ")}) FROM (${rows}) WHERE ${tests.join(" AND ")})`;
}
