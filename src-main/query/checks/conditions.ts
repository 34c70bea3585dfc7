import { quoteName } from "../../engine/quote.ts";
import { spanOf } from "../sql/edits.ts";
import { branchesOf, columnsIn, conjunctsOf, type Node, operandsOf } from "../sql/nodes.ts";
import { fieldOf, labelOf, type Scope, storedFieldOf } from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { finding } from "./messages.ts";

const isNull = (node: Node | undefined) => node?.literal?.kind === "NULL_LITERAL";

/** Conditions that cannot do what they seem to. */
export const conditions: Check = async function* (scope, inspection) {
  const { locale, scopes } = inspection;
  for (const node of scope.nodes) {
    if (node.type === "COMPARE_EQUAL" || node.type === "COMPARE_NOTEQUAL") {
      if (isNull(node.left) || isNull(node.right)) yield finding("warning", locale, "compared-with-null");
      const field = node.type === "COMPARE_EQUAL" ? fieldOf(scope, node.left) : undefined;
      if (field && field === fieldOf(scope, node.right))
        yield finding("warning", locale, "condition-always-true", { column: labelOf(field) });
    }
    if (node.type === "OPERATOR_NOT" && (await listsNull(node.children?.[0], inspection)))
      yield finding("warning", locale, "not-in-with-nulls");

    const inner = node.subquery_type === "ANY" && node.subquery ? scopes.get(node.subquery.node) : undefined;
    const selected = inner && fieldOf(inner, inner.node.select_list?.[0]);
    if (selected && selected === fieldOf(scope, node.child) && inner.relations[0]) {
      const names = { table: inner.relations[0].label, name: selected.name, column: labelOf(selected) };
      yield finding("warning", locale, "condition-always-true/subquery", names);
    }
  }
  const column = await escapingChoice(scope, inspection);
  if (column) yield finding("warning", locale, "or-escapes-filter", { column });
};

async function listsNull(test: Node | undefined, { scopes, prober }: Inspection): Promise<boolean> {
  if (test?.type === "COMPARE_IN") return operandsOf(test).some(isNull);
  if (test?.subquery_type !== "ANY" || !test.subquery) return false;
  const { node } = test.subquery;
  for (const branch of branchesOf(node)) {
    const scope = scopes.get(branch);
    if (!scope) continue;
    const field = storedFieldOf(scope, branch.select_list?.[0]);
    const isStoredAlone =
      field &&
      scope.relations.every(({ stored }) => stored) &&
      scope.joins.every((join) => join.node.join_type === "INNER");
    if (isStoredAlone && !(await prober.holds(field.relation.stored, `${quoteName(field.name)} IS NULL`))) continue;
    const nulls = await prober.rows(
      `FROM (${await prober.queryText(scope, branch)}) AS listed(item) WHERE item IS NULL LIMIT 1`,
    );
    if (nulls?.length) return true;
  }
  return false;
}

/** The column in `a AND x = 1 OR x = 2`, where `a` was surely meant for both. */
async function escapingChoice(scope: Scope, inspection: Inspection): Promise<string | undefined> {
  const { type, children = [] } = scope.node.where_clause ?? {};
  const groups = children.filter((child) => child.type === "CONJUNCTION_AND");
  const [group] = groups;
  if (type !== "CONJUNCTION_OR" || !group || groups.length > 1) return undefined;
  const subjectOf = (test: Node | undefined) =>
    test?.type === "COMPARE_EQUAL" && columnsIn(test.right).length === 0 ? fieldOf(scope, test.left) : undefined;
  const place = children.indexOf(group);
  const parts = conjunctsOf(group);
  const [field] = [
    [parts.at(-1), children[place + 1]],
    [parts[0], children[place - 1]],
  ].flatMap(([inside, outside]) => (subjectOf(inside) === subjectOf(outside) && subjectOf(inside)) || []);
  if (!field) return undefined;
  const tokens = await inspection.tokens();
  const span = spanOf(group, tokens);
  const isBracketed =
    !span ||
    (tokens.findLast(({ start }) => start < span.start)?.word === "(" &&
      tokens.find(({ start }) => start >= span.end)?.word === ")");
  return isBracketed ? undefined : labelOf(field);
}
