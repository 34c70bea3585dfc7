import type { Value, Warning } from "../../shared/cell.ts";
import { integerOf, isSameExpression, modifierOf, type Node } from "../sql/nodes.ts";
import { fieldOf, isDistinct, outputIndex, outputsOf, type Scope } from "../sql/scope.ts";
import type { Check } from "./inspection.ts";
import { finding } from "./messages.ts";
import { smallTableRows } from "./prober.ts";

/** An ORDER BY with a LIMIT, and what it takes to see the first row that the limit cuts off. */
export interface Cut {
  limit: Node;
  count: number;
  place: number;
  /** How many columns the query itself selects. */
  width: number;
  /** The sort keys that it does not select, to be added after them. */
  extraKeys: Node[];
  keyIndexes: number[];
}

const maxLimit = 500;

export function cutOf(scope: Scope): Cut | undefined {
  const { node } = scope;
  const { limit, offset, limit_type: unit } = modifierOf(node, "LIMIT") ?? {};
  const count = integerOf(limit);
  const orders = modifierOf(node, "ORDER")?.orders;
  if (!limit || !count || count > maxLimit || unit !== "ROW_COUNT" || !orders) return undefined;
  const outputs = outputsOf(scope);
  if (!outputs || orders.some(({ expression }) => expression.type === "STAR")) return undefined;
  const extraKeys: Node[] = [];
  const keyIndexes = orders.map(({ expression: key }) => {
    const field = fieldOf(scope, key);
    const named = outputIndex(outputs, key);
    const index =
      named >= 0
        ? named
        : outputs.findIndex((item) => isSameExpression(item, key) || (field && field === fieldOf(scope, item)));
    return index >= 0 ? index : outputs.length + extraKeys.push(key) - 1;
  });
  // There, one more column would change the rows.
  if (extraKeys.length > 0 && (isDistinct(scope) || node.aggregate_handling === "FORCE_AGGREGATES")) return undefined;
  return { limit, count, place: count + (integerOf(offset) ?? 0), width: outputs.length, extraKeys, keyIndexes };
}

/** Takes the last row that is kept and the first that is cut off. */
export function tieIn([kept, cut]: Value[][], { count, place, width, keyIndexes }: Cut, locale: string): Warning[] {
  const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  if (!kept || !cut || !keyIndexes.every((index) => isSame(kept[index], cut[index]))) return [];
  if (isSame(kept.slice(0, width), cut.slice(0, width))) return [];
  // A list that ends in a tie is still a fair list. A single winner is not the winner.
  return [finding(count === 1 ? "warning" : "note", locale, "tie-at-limit", { place })];
}

/** A tie at the LIMIT of a subquery. Finding it means running the subquery again, so large tables are left alone. */
export const innerTies: Check = async function* (scope, { tree, reads, prober, locale }) {
  const cut = scope.node === tree ? undefined : cutOf(scope);
  if (!cut || reads.tables.some(({ row_count }) => row_count > smallTableRows)) return;
  const { select_list = [], modifiers = [] } = scope.node;
  const limit = { ...cut.limit, literal: { kind: "INTEGER", text: String(cut.count + 1) } };
  const sql = await prober.queryText(scope, {
    ...scope.node,
    select_list: [...select_list, ...cut.extraKeys],
    modifiers: modifiers.map((modifier) => (modifier.limit ? { ...modifier, limit } : modifier)),
  });
  yield* tieIn((await prober.rows(sql))?.slice(cut.count - 1) ?? [], cut, locale);
};
