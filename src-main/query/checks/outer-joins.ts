import { linksOf } from "../sql/links.ts";
import { conjunctsOf, isAggregate, nameOf, operandsOf } from "../sql/nodes.ts";
import { fieldOf, groupsOf, labelOf } from "../sql/scope.ts";
import type { Check } from "./inspection.ts";
import { finding } from "./messages.ts";
import { fieldText } from "./prober.ts";
import { isUniqueBy } from "./unique-rows.ts";

/** A LEFT JOIN whose unmatched rows are then filtered out, or counted as if they had matched. */
export const outerJoins: Check = async function* (scope, { prober, locale }) {
  for (const { node, right } of scope.joins) {
    const [relation] = right;
    if (node.join_type !== "LEFT" || !relation) continue;
    const table = relation.label;
    const filtered = conjunctsOf(scope.node.where_clause)
      .filter(({ type }) => !type?.includes("DISTINCT"))
      .flatMap(operandsOf)
      .map((operand) => fieldOf(scope, operand))
      .find((field) => field?.relation === relation);
    const links = linksOf(scope).filter((link) => link.right.relation === relation);
    const keys = links.map((each) => each.right);
    if (filtered) {
      // Filtering on a row that was looked up, such as an order's customer, is meant to leave the others out.
      const isLookUp = keys.length > 0 && (await isUniqueBy(relation, keys, prober));
      if (!isLookUp) yield finding("note", locale, "outer-join-undone", { table, column: labelOf(filtered) });
      continue;
    }

    const calls = scope.nodes.filter(isAggregate);
    const countsRows = calls.some((call) => nameOf(call) === "count_star" && !call.filter);
    if (!countsRows || calls.some((call) => nameOf(call) === "count")) continue;
    const groups = groupsOf(scope).flatMap((key) => fieldOf(scope, key) ?? []);
    const [link] = links;
    if (!link || groups.length === 0 || groups.some((field) => field.relation !== link.left.relation)) continue;
    if ((await isUniqueBy(relation, keys, prober)) || !(await isUniqueBy(link.left.relation, groups, prober))) continue;
    const column = fieldText(link.right);
    if (await prober.reads(scope, `${column} IS NULL`))
      yield finding("warning", locale, "count-includes-unmatched", { table, column });
  }
};
