import type { Engine } from "../../engine/engine.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { nodesOf } from "../../engine/syntax-tree.ts";
import { Problem } from "../../shared/problem.ts";
import type { DataModel } from "../dashboards/data-model.ts";
import { sourceUses } from "./filter-tables.ts";
import { Holes, lowerNames, treeOf } from "./statement.ts";

/** The name under which a frozen version keeps a table's rows. No cell or table can have it. */
export const frozenName = (model: DataModel, sqlName: string) =>
  `frozen table ${model.tables.findIndex((table) => table.sqlName === sqlName)}`;

/** The statement, reading the frozen rows in place of each table and the moment of freezing in place of the clock. */
export async function frozenSql(engine: Engine, model: DataModel, sql: string, frozenAt: string): Promise<string> {
  const tree = await treeOf(engine, sql);
  if (!tree) throw new Problem("frozen", "This result is frozen, and cannot be computed for other choices.");
  const holes = new Holes();
  for (const { node, table } of sourceUses(model, tree))
    holes.replaceTable(node, quoteName(frozenName(model, table.sqlName)));
  const moment = `${quoteText(frozenAt)}::TIMESTAMPTZ`;
  const clocks: [RegExp, string][] = [
    [/^(current_date|today)$/, `(${moment}::DATE)`],
    [/^(current_timestamp|now|get_current_timestamp)$/, moment],
    [/^(localtimestamp|current_localtimestamp)$/, `(${moment}::TIMESTAMP)`],
  ];
  for (const node of nodesOf(tree)) {
    const isKeyword =
      node.class === "COLUMN_REF" && /^(current_|localtimestamp)/.test(lowerNames(node.column_names).join("."));
    const name = isKeyword
      ? lowerNames(node.column_names).join(".")
      : node.class === "FUNCTION"
        ? String(node.function_name)
        : "";
    const clock = clocks.find(([pattern]) => pattern.test(name.toLowerCase()));
    if (!clock) continue;
    const replacement = { ...holes.expression(clock[1]), alias: node.alias };
    for (const field of Object.keys(node)) delete node[field];
    Object.assign(node, replacement);
  }
  return holes.sqlOf(engine, tree);
}
