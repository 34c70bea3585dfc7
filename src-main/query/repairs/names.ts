import { distance } from "fastest-levenshtein";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { wordsOf } from "../../shared/words.ts";
import { fieldText } from "../checks/prober.ts";
import { placeOf, textAt } from "../sql/edits.ts";
import { linksOf } from "../sql/links.ts";
import { argumentsOf, nameOf, type Node, operandsOf } from "../sql/nodes.ts";
import { candidatesFor, type Field, fieldOf, isSameName, type Scope } from "../sql/scope.ts";
import type { Repair, RepairRule } from "./repair.ts";

/** `pet_type`, `PetType` and "Pet type" are one name. */
const isAlike = (a: string, b: string) => wordsOf(a).join("") === wordsOf(b).join("");

function replacing(kind: Repair["kind"], node: Node, to: string, sql: string): Repair[] {
  const place = placeOf(node);
  return place ? [{ kind, edits: [{ ...place, text: to }], values: { from: textAt(sql, place), to } }] : [];
}

/** A table's name with other separators or accents. */
export const tableNames: RepairRule = async function* (scope, { sql, reads, tokens }) {
  for (const { node, fields, label } of scope.relations) {
    if (fields || node.type !== "BASE_TABLE" || node.qualified_name?.path.length !== 1) continue;
    if (scope.namedQueries.some(({ key }) => isSameName(key, label))) continue;
    const [table, ...others] = reads.view.tables.filter(({ name }) => isAlike(name, label));
    const token = (await tokens()).find(({ start }) => start === node.query_location);
    if (!table || others.length > 0 || !token || isSameName(table.name, label)) continue;
    const place = { query_location: token.start, query_location_length: Buffer.byteLength(token.word) };
    yield* replacing("repaired-name", place, node.alias ? table.sqlName : `${table.sqlName} AS ${token.word}`, sql);
  }
};

/** Columns that are not found as written: text in double quotes, another spelling, or a table's name where it has an alias. */
export const columnNames: RepairRule = async function* (scope, { sql }) {
  if (scope.relations.some(({ fields }) => !fields)) return;
  const aliases = (scope.node.select_list ?? []).map(({ alias }) => alias);
  const isAlias = ({ column_names: names = [] }: Node) =>
    names.length === 1 && aliases.some((alias) => isSameName(alias, names[0]));
  for (const node of scope.nodes.filter(({ type }) => type === "COLUMN_REF")) {
    const candidates = candidatesFor(scope, node);
    if (candidates[0] && candidates.length > 1 && !isAlias(node) && areJoinedEqual(scope, candidates))
      yield* replacing("repaired-name", node, fieldText(candidates[0]), sql);
    if (fieldOf(scope, node) || isAlias(node)) continue;
    const place = placeOf(node);
    const [name = "", qualifier] = (node.column_names ?? []).toReversed();
    if (
      !qualifier &&
      place &&
      textAt(sql, place).startsWith('"') &&
      standsAsText(scope, node) &&
      !resemblesAColumn(scope, name)
    ) {
      yield* replacing("repaired-quotes", node, quoteText(name), sql);
      continue;
    }
    const named = scope.relations.filter((relation) => !qualifier || isSameName(relation.name, qualifier));
    const relations = named.length > 0 ? named : scope.relations.filter(({ label }) => isSameName(label, qualifier));
    const [field, ...others] = relations.flatMap(({ fields = [] }) =>
      fields.filter((each) => isAlike(each.name, name)),
    );
    if (field && others.length === 0)
      yield* replacing("repaired-name", node, qualifier ? fieldText(field) : quoteName(field.name), sql);
  }
};

/** `"unit_prise"` is more likely a slip for a column than a piece of text, and a repair must be certain. */
function resemblesAColumn({ relations }: Scope, name: string): boolean {
  const written = name.toLowerCase();
  return (
    written.length > 4 &&
    relations.some(({ fields = [] }) => fields.some((field) => distance(field.name.toLowerCase(), written) <= 1))
  );
}

/** Either of two columns will do where an inner join has made them equal. */
function areJoinedEqual(scope: Scope, candidates: Field[]): boolean {
  const links = linksOf(scope).filter(({ isInner, condition }) => isInner && condition);
  const equal = new Set(candidates.slice(0, 1));
  for (const field of equal) {
    for (const { left, right } of links) if (left === field || right === field) equal.add(left).add(right);
  }
  return candidates.every((field) => equal.has(field));
}

/** Where SQLite and MySQL take "x" for text and no column can be meant: as the value that something is compared with, or a format. */
function standsAsText(scope: Scope, node: Node): boolean {
  const isKnown = (operand: Node) => operand.type !== "COLUMN_REF" || fieldOf(scope, operand) !== undefined;
  return scope.nodes.some((parent) => {
    const [subject, ...values] = operandsOf(parent);
    if (subject && values.includes(node)) return isKnown(subject) && !subject.literal;
    return (
      nameOf(parent) === "strftime" && argumentsOf(parent).includes(node) && /%/.test(node.column_names?.[0] ?? "")
    );
  });
}
