import { quoteName } from "../../engine/quote.ts";
import type { Subject } from "../checks/inspection.ts";
import { fieldText } from "../checks/prober.ts";
import { type Edit, placeOf, spanOf, textAt } from "../sql/edits.ts";
import {
  argumentsOf,
  callNode,
  isAggregate,
  isQuery,
  isSameExpression,
  modifierOf,
  nameOf,
  type Node,
  ownNodes,
  rewritten,
} from "../sql/nodes.ts";
import {
  type Field,
  fieldOf,
  groupsOf,
  isAggregated,
  isSameName,
  outputName,
  outputsOf,
  type Scope,
} from "../sql/scope.ts";
import type { Repair, RepairRule } from "./repair.ts";

/** Columns that are neither grouped nor aggregated, which SQLite and MySQL allow. Only a value that is beyond doubt is filled in. */
export const ungroupedColumns: RepairRule = async function* (scope, subject, error): AsyncGenerator<Repair> {
  const outputs = outputsOf(scope);
  if (!error.includes("GROUP BY") || !isAggregated(scope) || !outputs) return;
  const bare = bareColumns(scope, outputs);
  const fields = [...new Set(bare.flatMap((node) => fieldOf(scope, node) ?? []))];
  if (fields.length === 0) return;
  const from = fields.map(({ name }) => name).join(", ");

  if (await hasOneValue(scope, outputs, bare, fields, subject)) {
    const edits = wrap(scope, outputs, bare, (column) => `any_value(${column})`, subject);
    yield { kind: "repaired-grouping", edits, values: { from } };
    return;
  }
  // Beside a single min or max, SQLite promises the values of the row that has it.
  const [extreme, ...others] = ownNodes(outputs).filter(isAggregate);
  const tokens = await subject.tokens();
  const [whole, input] = [extreme, extreme && argumentsOf(extreme)[0]].map((node) => node && spanOf(node, tokens));
  if (!extreme || others.length > 0 || !/^(min|max)$/.test(nameOf(extreme)) || extreme.filter || !whole || !input)
    return;
  const pick = (column: string) => `arg_${nameOf(extreme)}_null(${column}, ${textAt(subject.sql, input)})`;
  const edits = wrap(scope, outputs, bare, pick, subject);
  yield { kind: "repaired-grouping/extreme", edits, values: { from, to: textAt(subject.sql, whole) } };
};

function bareColumns(scope: Scope, outputs: Node[]): Node[] {
  const groups = groupsOf(scope);
  const grouped = groups.map((key) => fieldOf(scope, key));
  const search = (root: unknown): Node[] => {
    if (typeof root !== "object" || root === null) return [];
    const node = root as Node;
    if (isQuery(node) || isAggregate(node) || (node.class && groups.some((key) => isSameExpression(key, node))))
      return [];
    if (node.type !== "COLUMN_REF") return Object.values(node).flatMap(search);
    const field = fieldOf(scope, node);
    return field && scope.relations.includes(field.relation) && !grouped.includes(field) ? [node] : [];
  };
  const isAlias = ({ column_names: names = [] }: Node) =>
    names.length === 1 && outputs.some(({ alias }) => isSameName(alias, names[0]));
  const later = search([scope.node.having, modifierOf(scope.node, "ORDER")]);
  return [...search(outputs), ...later.filter((node) => !isAlias(node))];
}

/** Whether every group that matters has a single value in each of the fields. */
async function hasOneValue(scope: Scope, outputs: Node[], bare: Node[], fields: Field[], { prober }: Subject) {
  const samples = fields.map((field) => ({ ...bare.find((node) => fieldOf(scope, node) === field), alias: undefined }));
  const count = { ...callNode("count", callNode("row", ...samples)), distinct: true, alias: "cifra_values" };
  const filled = rewritten({ ...scope.node, select_list: outputs }, (node) =>
    bare.includes(node) ? { ...callNode("any_value", { ...node, alias: undefined }), alias: node.alias } : undefined,
  );
  // If they only appear in the select list, the groups that HAVING and LIMIT discard do not matter.
  const choosesGroups = bare.some((node) => !ownNodes(outputs).includes(node));
  const query = {
    ...filled,
    select_list: [...filled.select_list, count],
    ...(choosesGroups && { having: undefined, modifiers: [] }),
  };
  const rows = await prober.rows(`FROM (${await prober.queryText(scope, query)}) WHERE cifra_values > 1 LIMIT 1`);
  return rows?.length === 0;
}

function wrap(scope: Scope, outputs: Node[], bare: Node[], aggregate: (column: string) => string, { sql }: Subject) {
  const named = (node: Node, text: string) =>
    outputs.includes(node) && !node.alias
      ? `${aggregate(text)} AS ${quoteName(fieldOf(scope, node)?.name ?? outputName(node) ?? "")}`
      : aggregate(text);
  const edits: Edit[] = bare.flatMap((node) => {
    const place = placeOf(node);
    return place ? [{ ...place, text: named(node, textAt(sql, place)) }] : [];
  });
  const { select_list: items = [] } = scope.node;
  let next = 0;
  for (const item of items) {
    const spelled = outputs.slice(next, (next += outputsOf({ ...scope, node: { select_list: [item] } })?.length ?? 1));
    const place = placeOf(item);
    if (item.type !== "STAR" || !place) continue;
    const texts = spelled.map((node) => {
      const text = fieldText(fieldOf(scope, node) as Field);
      return bare.includes(node) ? named(node, text) : text;
    });
    edits.push({ ...place, text: texts.join(", ") });
  }
  return edits;
}
