import { quoteName } from "../../engine/quote.ts";
import { type Link, linksBetween, linksOf } from "../sql/links.ts";
import { allOf, columnsIn, isAggregate, modifierOf, nameOf, type Node } from "../sql/nodes.ts";
import {
  type Field,
  fieldOf,
  filtersOf,
  groupsOf,
  isAggregated,
  originOf,
  outputIndex,
  type Relation,
  type Scope,
} from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { hasMatch, isNamedForItsTable, isSameRef, type Match, refOf, relationshipsOf } from "./keys.ts";
import { finding } from "./messages.ts";
import { fieldText, smallTableRows } from "./prober.ts";
import { isUniqueBy } from "./unique-rows.ts";

/** An inner join that loses rows for want of a match. */
export const droppedRows: Check = async function* (scope, inspection) {
  const links = linksOf(scope).filter(({ isInner }) => isInner);
  if (links.length === 0) return;
  for (const from of scope.relations) {
    for (const to of scope.relations) {
      const between = linksBetween(links, from, to);
      const matches = between.flatMap(({ left, right }) => {
        const [a, b] = [originOf(left), originOf(right)];
        return a && b ? [{ from: a, to: b }] : [];
      });
      if (matches.length === 0 || matches.length < between.length || !isWhole(to)) continue;
      const filters = filtersOf(scope).filter((filter) => !links.some(({ condition }) => condition === filter));
      // A filter on the other table would have removed the unmatched rows anyway.
      if (filters.some((filter) => relationsIn(scope, filter).includes(to))) continue;

      const isLookup = await looksUp(between, matches, inspection);
      if (!isLookup && !(isMeasured(scope, from) || ranksFewest(scope, from))) continue;
      const own = filters.filter((filter) => relationsIn(scope, filter).every((relation) => relation === from));
      const loss = await countLoss(scope, between, matches, own, inspection);
      if (!loss || loss.lost === 0) continue;
      const isFault = isLookup && loss.isExact && loss.lost > loss.blank && isAggregated(scope);
      yield finding(isFault ? "warning" : "note", inspection.locale, "join-drops-rows", {
        lost: loss.lost,
        total: loss.total,
        table: loss.isExact ? from.label : (matches[0]?.from.relation.label ?? ""),
        other: to.label,
        column: between.map(({ left }) => left.name).join(", "),
      });
    }
  }
};

const relationsIn = (scope: Scope, root: unknown) => columnsIn(root).map((node) => fieldOf(scope, node)?.relation);

/** Joining to a filtered subquery is a way to filter, and loses rows on purpose. */
function isWhole({ stored, scope }: Relation): boolean {
  if (!scope) return stored !== undefined;
  const { where_clause, having, qualify } = scope.node;
  const isFiltered = where_clause ?? having ?? qualify ?? modifierOf(scope.node, "LIMIT");
  return !isFiltered && scope.relations.length === 1 && scope.relations.every(isWhole);
}

/** Whether each row should find its one match, as an order its customer. A customer with no order is no fault. */
async function looksUp(links: Link[], matches: Match[], inspection: Inspection): Promise<boolean> {
  const isUnique = (fields: Field[]) => fields[0] && isUniqueBy(fields[0].relation, fields, inspection.prober);
  const [match] = matches;
  if (!match || match.to.relation.stored.result) return false;
  const known = await relationshipsOf([match.from, match.to], inspection);
  const refers = (from: Match["from"], to: Match["to"]) =>
    known.some((each) => isSameRef(each.from, refOf(from)) && isSameRef(each.to, refOf(to)));
  if (refers(match.from, match.to)) return true;
  if (refers(match.to, match.from) || isNamedForItsTable(match.from)) return false;
  return Boolean(await isUnique(links.map(({ right }) => right)));
}

function isMeasured(scope: Scope, relation: Relation): boolean {
  const measures = scope.nodes.filter((node) => isAggregate(node) && /^(sum|avg)$/.test(nameOf(node)));
  return measures.some((node) => relationsIn(scope, node).every((each) => each === relation));
}

/** Those with the fewest matches are the ones with none, which the join never sees. */
function ranksFewest(scope: Scope, relation: Relation): boolean {
  const [order] = modifierOf(scope.node, "ORDER")?.orders ?? [];
  const outputs = scope.node.select_list ?? [];
  const key = order && (outputs[outputIndex(outputs, order.expression)] ?? order.expression);
  const isAscendingCount = key && order.type !== "DESCENDING" && nameOf(key).startsWith("count");
  return Boolean(isAscendingCount) && relationsIn(scope, groupsOf(scope)).includes(relation);
}

async function countLoss(scope: Scope, links: Link[], matches: Match[], filters: Node[], { prober }: Inspection) {
  const [link, match] = [links[0], matches[0]];
  if (!link || !match) return undefined;
  const { stored } = match.from.relation;
  const keys = matches.map(({ from }) => quoteName(from.name));
  const isBlank = keys.map((key) => `${key} IS NULL`).join(" OR ");
  const counts = (rows: string) =>
    `SELECT count(*), count(*) FILTER (${isBlank}) FROM ${rows} AS own WHERE NOT ${hasMatch(matches)}`;
  const [[lost = 0, blank = 0] = []] =
    (await prober.fact([stored, match.to.relation.stored], counts(stored.sql))) ?? [];
  const { relation } = link.left;
  const whole = { lost: Number(lost), blank: Number(blank), total: stored.rowCount };
  if (lost === 0 || (relation.stored && filters.length === 0)) return { ...whole, isExact: true };
  // Counting again under each query's filters would cost as much as the query.
  if (stored.rowCount > smallTableRows) return { ...whole, isExact: false };

  const columns = links.map(({ left }, index) => `${fieldText(left)} AS ${keys[index]}`).join(", ");
  const rows = `(${await prober.over(scope, columns, { from_table: relation.node, where_clause: allOf(filters) })})`;
  const [exact] = (await prober.rows(`SELECT *, (SELECT count(*) FROM ${rows}) FROM (${counts(rows)})`)) ?? [];
  if (!exact) return { ...whole, isExact: false };
  return { lost: Number(exact[0]), blank: Number(exact[1]), total: Number(exact[2]), isExact: true };
}
