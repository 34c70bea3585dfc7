import type { Dataframe } from "../../engine/dataframe.ts";
import type { Warning } from "../../shared/cell.ts";
import { allOf, conjunctsOf, hasAggregate, integerOf, modifierOf, nameOf, type Node } from "../sql/nodes.ts";
import { groupsOf, type Scope } from "../sql/scope.ts";
import type { Inspection } from "./inspection.ts";
import { finding } from "./messages.ts";

/** No rows, or the one row of zeros and nulls that totals over no rows make. */
export function foundNothing(scope: Scope | undefined, { rowCount, head: [row] }: Dataframe): boolean {
  if (rowCount !== 1 || !scope) return rowCount === 0;
  const items = scope.node.select_list ?? [];
  const totals = (row ?? []).filter((_, index) => hasAggregate(items[index]));
  return totals.length > 0 && groupsOf(scope).length === 0 && totals.every((value) => Number(value) === 0);
}

/** An empty result, and what emptied it. A count of zero is only noted, because it is often the true answer. */
export async function emptyResult(inspection: Inspection): Promise<Warning[]> {
  const { tree, scopes, frame, locale } = inspection;
  const scope = scopes.get(tree);
  if (!foundNothing(scope, frame) || integerOf(modifierOf(tree, "LIMIT")?.limit) === 0) return [];
  const cause = scope && (await causeIn(scope, inspection));
  if (frame.rowCount > 0) return cause ? [{ ...cause, severity: frame.head[0]?.includes(0) ? "note" : "warning" }] : [];
  const last = tree.qualify ?? tree.having;
  if (cause || !last) return [cause ?? finding("warning", locale, "empty-result")];
  return [finding("warning", locale, "empty-result/filter", { filter: await filterText(last, inspection) })];
}

/** Why the scope reads no rows, if it reads none. */
async function causeIn(scope: Scope, inspection: Inspection): Promise<Warning | undefined> {
  const { prober, locale, frame, tree } = inspection;
  const filters = conjunctsOf(scope.node.where_clause);
  const isEmpty = async (kept: Node[], from_table = scope.node.from_table) =>
    (await prober.reads(scope, "true", { from_table, where_clause: allOf(kept) })) === false;
  const isKnownEmpty =
    scope.node === tree &&
    (frame.rowCount === 0 || countsNoRows(tree, frame)) &&
    !tree.having &&
    !tree.qualify &&
    !modifierOf(tree, "LIMIT")?.offset;
  if (!isKnownEmpty && !(await isEmpty(filters))) return undefined;

  // Filters that use the select list's names cannot be tried alone, and none may be blamed by guesswork.
  if ((await prober.rows(`FROM (${await prober.over(scope, "1")}) LIMIT 0`)) === undefined) return undefined;
  if (filters.length === 0 || (await isEmpty([]))) {
    for (const { stored, scope: inner, label } of scope.relations) {
      if (stored?.rowCount === 0) return finding("warning", locale, "empty-result/table", { table: label });
      const cause = inner && (await causeIn(inner, inspection));
      if (cause) return cause;
    }
    for (const { node, right } of scope.joins) {
      if (await isEmpty([], node))
        return finding("warning", locale, "empty-result/join", { table: right[0]?.label ?? "" });
    }
    return undefined;
  }
  for (const [index, filter] of filters.entries()) {
    // With all of them it is known to be empty, so the last one needs no probe.
    if (index < filters.length - 1 && !(await isEmpty(filters.slice(0, index + 1)))) continue;
    const text = await filterText(filter, inspection);
    const earlier = allOf(filters.slice(0, index));
    if (!earlier || (await isEmpty([filter])))
      return finding("warning", locale, "empty-result/filter", { filter: text });
    return finding("warning", locale, "empty-result/together", {
      filter: text,
      others: await filterText(earlier, inspection),
    });
  }
  return undefined;
}

function countsNoRows({ select_list: items = [] }: Node, { head: [row = []] }: Dataframe): boolean {
  return items.some((item, index) => nameOf(item) === "count_star" && !item.filter && row[index] === 0);
}

const maxFilterLength = 200;

async function filterText(filter: Node, { prober }: Inspection): Promise<string> {
  const text = await prober.expressionText(filter);
  return text.length > maxFilterLength ? `${text.slice(0, maxFilterLength).toWellFormed()}…` : text;
}
