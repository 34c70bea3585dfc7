import { type Connection, selectRows, shapeOf } from "../../engine/duckdb.ts";
import { quoteName } from "../../engine/quote.ts";
import { qualifiedName, type VisibleTable } from "../../sources/source-view.ts";
import { argumentsOf, nameOf, type Node, selectNode, sqlOf, treeText } from "../sql/nodes.ts";
import { type Contents, type Dimension, isExact, isGroupable } from "./contents.ts";
import type { Base } from "./split-statement.ts";

interface Statistics {
  approx_unique?: number;
  min?: string;
  max?: string;
}

const daysIn = { month: 30, day: 1 };

/** What DuckDB knows of a base's columns and expressions without reading its rows. */
export class BaseFacts {
  private readonly base: Base;
  private readonly statistics = new Map<string, Statistics>();
  private readonly types = new Map<string, string>();

  constructor(base: Base) {
    this.base = base;
  }

  has({ dimensions, parts }: Contents): boolean {
    return (
      dimensions.values().every((dimension) => this.statistics.has(keyOf(dimension))) &&
      parts.values().every((call) => argumentsOf(call).every((input) => this.types.has(treeText(input))))
    );
  }

  async learn(connection: Connection, { dimensions, parts }: Contents): Promise<void> {
    const unknown = dimensions.values().filter((dimension) => !this.statistics.has(keyOf(dimension)));
    for (const [table, columns] of Map.groupBy(unknown, (dimension) => dimension.table)) {
      const found = await statisticsOf(connection, table, columns);
      for (const [index, dimension] of columns.entries()) this.statistics.set(keyOf(dimension), found[index] ?? {});
    }
    for (const input of parts.values().flatMap(argumentsOf)) {
      if (this.types.has(treeText(input))) continue;
      const sql = await sqlOf(connection, selectNode({ select_list: [input], from_table: this.base.from }));
      this.types.set(treeText(input), (await shapeOf(connection, sql))[0]?.type ?? "");
    }
  }

  /** A floating-point sum depends on the order of adding, so it is never put together from parts. */
  mergesExactly(call: Node): boolean {
    const types = argumentsOf(call).map((input) => this.types.get(treeText(input)) ?? "");
    if (nameOf(call) === "sum" || nameOf(call) === "avg") return types.every(isExact);
    return nameOf(call).startsWith("count") || types.every((type) => isGroupable(type) || type === "DOUBLE");
  }

  /** About how many groups these columns make, if each pairs freely with the others. */
  groupsOf({ dimensions }: Contents): number {
    let groups = 1;
    for (const columns of Map.groupBy(dimensions.values(), ({ relation }) => relation).values()) {
      const pairings = columns.reduce((product, dimension) => product * this.valuesOf(dimension), 1);
      groups *= Math.min(pairings, columns[0]?.table.row_count || 1);
    }
    return groups;
  }

  valuesOf(dimension: Dimension): number {
    const { approx_unique: unique = Infinity, min = "", max = "" } = this.statistics.get(keyOf(dimension)) ?? {};
    const days = (Date.parse(max) - Date.parse(min)) / 86_400_000;
    const periods = dimension.grain === "exact" ? Infinity : Math.ceil(days / daysIn[dimension.grain]) + 1;
    return Math.max(1, Math.min(dimension.type === "BOOLEAN" ? 2 : unique, periods || Infinity));
  }
}

const keyOf = ({ table, column }: Dimension) => `${qualifiedName(table)}.${column}`;

async function statisticsOf(connection: Connection, table: VisibleTable, columns: Dimension[]): Promise<Statistics[]> {
  // A collation makes one group of texts that other expressions can tell apart.
  const collated = await selectRows(
    connection,
    "SELECT 1 FROM duckdb_tables() WHERE database_name = $1 AND table_name = $2 AND sql LIKE '% COLLATE %'",
    [table.source.name, table.name],
  );
  if (collated.length > 0) return [];
  const list = columns.map(({ column }) => `stats(${quoteName(column)})::JSON`).join(", ");
  const [row = []] = await selectRows<string[]>(connection, `SELECT ${list} FROM ${qualifiedName(table)} LIMIT 1`);
  return row.map((json) => JSON.parse(json) as Statistics);
}
