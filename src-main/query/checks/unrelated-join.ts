import type { ColumnRef, Relationship } from "../../shared/catalog.ts";
import { isLabelName, stemsOf } from "../../shared/words.ts";
import { joinedRelations, linksOf } from "../sql/links.ts";
import { branchesOf, conjunctsOf, hasAggregate } from "../sql/nodes.ts";
import { nodesOf } from "../../engine/syntax-tree.ts";
import {
  fieldOf,
  labelOf,
  originOf,
  type Relation,
  type Scope,
  sharedColumnsOf,
  type StoredField,
  storedFieldOf,
} from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { hasMatch, isNamedForItsTable, isSameRef, refOf, relationshipsOf } from "./keys.ts";
import { finding, phrase } from "./messages.ts";

/** A join, or a match against a subquery, on columns that have nothing to do with each other. */
export const unrelatedJoin: Check = async function* (scope, inspection) {
  const { locale } = inspection;
  for (const [a, b] of matchedColumns(scope, inspection)) {
    if (!a || !b || isSameRef(refOf(a), refOf(b))) continue;
    const known = await relationshipsOf([a, b], inspection);
    const [left, right] = [keysBehind(refOf(a), known), keysBehind(refOf(b), known)];
    const isKnown = left.some((key) => right.some((other) => isSameRef(key, other)));
    const tables = [refOf(a).table, refOf(b).table];
    const direct = known.find(
      ({ from, to }) => tables.includes(from.table) && tables.includes(to.table) && from.table !== to.table,
    );
    const join = direct && `${direct.from.table}.${direct.from.column} = ${direct.to.table}.${direct.to.column}`;
    const hint = join && !isKnown ? phrase(locale, "join-unrelated/hint", { join }) : "";
    const values = { left: labelOf(a), right: labelOf(b), hint };
    if (await shareNoValue(a, b, inspection)) {
      const matchesLoosely =
        a.type === "VARCHAR" &&
        b.type === "VARCHAR" &&
        !(await shareNoValue(a, b, inspection, (column) => `lower(trim(${column}))`));
      if (matchesLoosely) values.hint = phrase(locale, "join-unrelated/loosely");
      yield finding("warning", locale, "join-unrelated/values", values);
    } else if (!isKnown && identifyDifferentThings(a, b, known, direct !== undefined))
      yield finding("warning", locale, "join-unrelated/keys", values);
  }
};

function matchedColumns(scope: Scope, { scopes }: Inspection): (StoredField | undefined)[][] {
  const subqueries = scope.nodes.flatMap((node) => {
    const isEquality = node.type === "COMPARE_EQUAL";
    const [subject, holder] = isEquality ? [node.left, node.right] : [node.child, node];
    if (!holder?.subquery || (!isEquality && node.comparison_type !== "COMPARE_EQUAL")) return [];
    const branches = branchesOf(holder.subquery.node).flatMap((branch) => scopes.get(branch) ?? []);
    return branches.map((inner) => [storedFieldOf(scope, subject), storedFieldOf(inner, inner.node.select_list?.[0])]);
  });
  return [...linksOf(scope).map(({ left, right }) => [originOf(left), originOf(right)]), ...subqueries];
}

/** The column, and every key that it refers to, however indirectly. */
function keysBehind(column: ColumnRef, known: Relationship[]): ColumnRef[] {
  const keys = [column];
  for (const key of keys) {
    for (const { from, to } of known)
      if (isSameRef(from, key) && !keys.some((each) => isSameRef(each, to))) keys.push(to);
  }
  return keys;
}

function identifyDifferentThings(a: StoredField, b: StoredField, known: Relationship[], areLinked: boolean): boolean {
  const refers = (field: StoredField) => known.some(({ from }) => isSameRef(from, refOf(field)));
  const isOwnKey = (field: StoredField) =>
    known.some(({ to }) => isSameRef(to, refOf(field))) ||
    field.relation.stored.table?.primary_key?.join() === field.name ||
    (stemsOf(field.name).includes("id") && isNamedForItsTable(field));
  const isKey = (field: StoredField) => refers(field) || isOwnKey(field);
  const [left, right] = [subjectOf(a), subjectOf(b)];
  // Two tables about the same things may share a key that neither declares.
  if (left.includes(right) || right.includes(left)) return false;
  if (refers(a) || refers(b))
    return (isKey(a) && isKey(b)) || (areLinked && !(isLabelName(a.name) && isLabelName(b.name)));
  return areLinked && isKey(a) && isKey(b);
}

/** What a key's name says that it identifies: a bare `id` identifies its table's rows. */
function subjectOf({ name, relation }: StoredField): string {
  const words = stemsOf(name).filter((word) => word !== "id");
  return (words.length > 0 ? words : stemsOf(relation.label)).join("");
}

async function shareNoValue(
  a: StoredField,
  b: StoredField,
  { prober }: Inspection,
  read?: (column: string) => string,
): Promise<boolean> {
  const [from, to] = a.relation.stored.rowCount > b.relation.stored.rowCount ? [a, b] : [b, a];
  const about = [from.relation.stored, to.relation.stored];
  if (to.relation.stored.rowCount === 0) return false;
  const sql = `SELECT 1 FROM ${from.relation.stored.sql} AS own WHERE ${hasMatch([{ from, to }], read)} LIMIT 1`;
  return (await prober.fact(about, sql))?.length === 0;
}

/** Tables that are joined with no condition between them. A written CROSS JOIN that only lists pairs is taken as meant. */
export const missingCondition: Check = async function* (scope, { locale }) {
  const tables = joinedRelations(scope).filter(({ stored }) => (stored?.rowCount ?? 0) > 1);
  if (tables.length < 2 || scope.relations.some(({ fields }) => !fields)) return;
  const isMeant = scope.joins.some(
    ({ node }) => node.ref_type !== "REGULAR" && !node.is_implicit && node.ref_type !== "NATURAL",
  );
  if (isMeant && !hasAggregate(scope.node.select_list)) return;
  const conditions = [scope.node.where_clause, ...scope.joins.map(({ node }) => node.condition)].flatMap(conjunctsOf);
  const ties = conditions.map((condition) =>
    nodesOf(condition).flatMap((node) => fieldOf(scope, node)?.relation ?? []),
  );
  ties.push(...scope.joins.flatMap(sharedColumnsOf).map(({ left, right }) => [left.relation, right.relation]));
  const reached = new Set<Relation | undefined>([tables[0]]);
  for (const relation of reached) {
    for (const tie of ties) if (tie.some((each) => each === relation)) for (const each of tie) reached.add(each);
  }
  const loose = tables.find((relation) => !reached.has(relation));
  if (loose) yield finding(isMeant ? "note" : "warning", locale, "join-without-condition", { table: loose.label });
};
