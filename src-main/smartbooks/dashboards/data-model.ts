import { type Schema, type SchemaColumn, type SchemaTable, toOnePath } from "../../catalog/schema.ts";
import { isSameColumn } from "../../query/plan/context.ts";
import type { Caller } from "../../shared/caller.ts";
import type { ColumnRef } from "../../shared/catalog.ts";
import { isTemporal, kindOf } from "../../shared/column-kind.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import { fold } from "../../shared/words.ts";
import type { SmartbookServices } from "../services.ts";

/** The tables that a dashboard reads, and those that they look things up in. A frozen version keeps its own. */
export interface DataModel extends Schema {
  tables: (SchemaTable & { sourceName: string })[];
}

/** The other tables of a dashboard's sources that are looked at for joins. */
const maxNeighbours = 40;

export async function dataModelOf(services: SmartbookServices, caller: Caller, cells: CellSpec[], signal: AbortSignal) {
  const view = services.sources.viewFor(caller);
  const names = new Set(
    cells.flatMap(({ reads }) => reads.map((name) => name.split(".").at(-1)?.replaceAll('"', "").toLowerCase())),
  );
  const local = view.tables.filter(({ remote }) => !remote);
  const read = local.filter(({ name }) => names.has(name.toLowerCase()));
  const { found } = await services.catalog.retrieve(
    view,
    read.map(({ name }) => name).join(" "),
    maxNeighbours,
    signal,
  );
  const candidates = read.length > 0 ? [...new Set([...read, ...found.filter(({ remote }) => !remote)])] : [];
  const { tables, relationships } = await services.catalog.describe(view, candidates, signal);
  const sourceNames = new Map(candidates.map(({ sqlName, source }) => [sqlName, source.name]));
  const isUsed = (sqlName: string) => read.some((table) => toOnePath(relationships, table.sqlName, sqlName));
  const model: DataModel = {
    tables: tables
      .filter(({ sqlName }) => isUsed(sqlName))
      .map((table) => ({
        ...table,
        columns: table.columns.filter(({ expression }) => !expression),
        sourceName: sourceNames.get(table.sqlName) ?? "",
      })),
    relationships: relationships.filter(({ from, to }) => isUsed(from.table) && isUsed(to.table)),
  };
  return model;
}

/** The table that a lower-case path such as `shop.orders` means. */
export function tableAt({ tables }: DataModel, path: readonly string[]): SchemaTable | undefined {
  const qualifier = path.slice(0, -1).find((part) => part !== "main");
  return tables.find(
    ({ name, sourceName }) => name.toLowerCase() === path.at(-1) && (qualifier ?? sourceName) === sourceName,
  );
}

export function columnAt({ tables }: DataModel, { table, column }: ColumnRef): SchemaColumn | undefined {
  return tables.find(({ sqlName }) => sqlName === table)?.columns.find(({ name }) => name === column);
}

export function looksUp({ relationships }: DataModel, from: string, to: string): boolean {
  return toOnePath(relationships, from, to) !== undefined;
}

/** Of some columns that mean the same, the nearest one that gives each row of the table one value. */
export function reach(model: DataModel, table: string, columns: readonly ColumnRef[]) {
  const ways = columns.flatMap((column) => {
    const path = toOnePath(model.relationships, table, column.table);
    const last = path?.at(-1);
    // A key needs no join to the table that it is the key of.
    if (path && last && isSameColumn(last.to, column)) return [{ ...last.from, joins: path.length - 1 }];
    return path ? [{ table: column.table, column: column.column, joins: path.length }] : [];
  });
  return ways.toSorted((a, b) => a.joins - b.joins)[0];
}

/**
 * The columns, with those that mean the same elsewhere: the key that one points at, what the dashboard's own queries
 * line up with it, and its namesake in a table with no join to it, as a budget's department is to the ledger's.
 */
export function withCounterparts(model: DataModel, given: readonly ColumnRef[], linedUp: ColumnRef[][]): ColumnRef[] {
  const isGiven = (column: ColumnRef) => given.some((other) => isSameColumn(other, column));
  const keys = model.relationships.filter(({ from }) => isGiven(from)).map(({ to }) => to);
  const namesakes = given.flatMap((column) =>
    model.tables.flatMap(({ sqlName, columns }) => {
      const own = columnAt(model, column);
      const isJoined = looksUp(model, sqlName, column.table) || looksUp(model, column.table, sqlName);
      const isLookup = model.relationships.some(({ to }) => to.table === sqlName || to.table === column.table);
      const match = columns.find((other) => own && !isJoined && !isLookup && isNamesake(own, other));
      return match ? [{ table: sqlName, column: match.name }] : [];
    }),
  );
  return [...given, ...keys, ...linedUp.filter((group) => group.some(isGiven)).flat(), ...namesakes];
}

function isNamesake(a: SchemaColumn, b: SchemaColumn): boolean {
  if (fold(a.name) !== fold(b.name)) return false;
  if (isTemporal(a.type)) return isTemporal(b.type);
  const isText = kindOf(a.type) === "text" && kindOf(b.type) === "text";
  return isText && Boolean(a.values?.some((value) => b.values?.includes(value)));
}
