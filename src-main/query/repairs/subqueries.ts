import { placeOf, tokenSpan } from "../sql/edits.ts";

import { hasAggregate, integerOf, modifierOf } from "../sql/nodes.ts";
import type { RepairRule } from "./repair.ts";

/** `= (SELECT …)` where the subquery gives several rows, which can only mean any of them. */
export const severalRows: RepairRule = async function* (scope, { tokens }, error) {
  if (!error.includes("More than one row returned by a subquery")) return;
  for (const { type, right } of scope.nodes) {
    const query = type === "COMPARE_EQUAL" ? right?.subquery?.node : undefined;
    const place = right && placeOf(right);
    if (!query || !place || integerOf(modifierOf(query, "LIMIT")?.limit) === 1) continue;

    // Several totals or maxima are a missing correlation, not a list to choose from.
    if (hasAggregate(query.select_list)) continue;
    const operator = (await tokens()).findLast(({ start, word }) => start < place.start && word !== "(");
    if (!operator || !/^==?$/.test(operator.word)) continue;
    yield { kind: "repaired-subquery", edits: [{ ...tokenSpan(operator), text: " IN " }] };
  }
};
