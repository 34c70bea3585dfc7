import { joinedRelations, linksOf } from "../sql/links.ts";
import { argumentsOf, columnsIn, conjunctsOf, isAggregate, nameOf, type Node, ownNodes } from "../sql/nodes.ts";
import { fieldOf, groupsOf, isAggregated, isDistinct, outputsOf, type Relation, type Scope } from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { finding } from "./messages.ts";
import { cannotRepeat, doesRepeat, type Pool } from "./repeated-rows.ts";
import { isUniqueBy } from "./unique-rows.ts";

/** The aggregates that a repeated row changes. */
const sensitive = /^(f?sum|avg|mean|count|median|product|stddev.*|var.*|quantile.*)$/;

/** A join that multiplies what is summed, averaged or counted. */
export const multipliedRows: Check = async function* (scope, inspection) {
  if (!scope.relations.some((relation) => relation.scope) && scope.joins.length === 0) return;
  const { prober, locale } = inspection;
  const groups = groupsOf(scope);
  const calls = scope.nodes.filter((node) => !node.distinct && (isAggregate(node) || isWindowOverRows(node, scope)));
  const examined = new Set<string>();
  for (const call of calls.filter((each) => sensitive.test(nameOf(each)))) {
    const [input] = argumentsOf(call);
    // `sum(CASE WHEN … THEN 1 END)` counts the joined rows, whichever table its condition looks at.
    if (!input || valueColumns(input).length === 0) continue;
    const pool: Pool = { scope, groups: (call.partitions as Node[] | undefined) ?? groups, filter: call.filter };
    for (const measure of measuresBehind(pool, columnsIn(input))) {
      const { relations } = measure;
      const key = `${relations.map(({ name }) => name).join()} ${nameOf(call) === "count"} ${Boolean(call.filter)}`;
      if (examined.has(key)) continue;
      examined.add(key);
      if (await cannotRepeat(measure.pool, relations, prober)) continue;
      if (nameOf(call) === "count" && (await countsMatches(measure, inspection))) continue;
      const repeats = await doesRepeat(measure.pool, relations, prober);
      if (!(repeats ?? hasKnownKeys(measure.pool.scope))) continue;
      const table = relations.map(({ label }) => label).join(", ");
      const figure = await prober.expressionText(call);
      yield finding("warning", locale, repeats ? "join-multiplies-rows" : "join-multiplies-rows/keys", {
        table,
        figure,
      });
    }
  }
  if (calls.some((call) => nameOf(call) === "count_star") && (await countsPairs({ scope, groups }, inspection)))
    yield finding("warning", locale, "join-multiplies-rows/count");
};

/** A list in which a join shows the same row several times, with nothing to tell the copies apart. */
export const repeatedListing: Check = async function* (scope, { tree, frame, prober, locale }) {
  if (scope.node !== tree || scope.joins.length === 0 || isAggregated(scope) || isDistinct(scope)) return;
  if (new Set(frame.head.map((row) => JSON.stringify(row))).size === frame.head.length) return;
  const [relation, ...others] = relationsOf(scope, columnsIn(outputsOf(scope)));
  const pool = { scope, groups: [] };
  if (!relation || others.length > 0 || (await cannotRepeat(pool, [relation], prober))) return;
  if (await doesRepeat(pool, [relation], prober))
    yield finding("warning", locale, "join-repeats-rows", { table: relation.label });
};

interface Measure {
  pool: Pool;
  relations: Relation[];
}

/** The join that an aggregate's columns come through: its own, and those of the plain subqueries that pass them on. */
function* measuresBehind(pool: Pool, columns: Node[]): Generator<Measure> {
  const { scope } = pool;
  const relations = relationsOf(scope, columns);
  if (relations.length > 0 && scope.joins.length > 0) yield { pool, relations };
  const [relation] = relations;
  const inner = relation?.scope;
  if (!inner || relations.length > 1 || isAggregated(inner) || inner.node.modifiers || inner.node.qualify) return;
  const inward = (nodes: Node[]) =>
    columnsIn(nodes).flatMap((node) => {
      const field = fieldOf(scope, node);
      return field?.relation === relation && field?.expression ? [field.expression] : [];
    });
  const inputs = inward(columns);
  const measured = relationsOf(inner, columnsIn(inputs));
  // A filter out here on anything but the measured rows may be what removes the copies.
  const filters = inward([...conjunctsOf(scope.node.where_clause), ...conjunctsOf(pool.filter)]);
  const mayRemoveCopies =
    ownNodes([filters, inputs]).some((node) => node.class === "WINDOW") ||
    relationsOf(inner, columnsIn(filters)).some((each) => !measured.includes(each));
  if (!mayRemoveCopies) yield* measuresBehind({ scope: inner, groups: inward(pool.groups) }, columnsIn(inputs));
}

/** Whether the keys are evidence enough where the rows cannot be probed, as on a server. */
function hasKnownKeys({ parent, relations }: Scope): boolean {
  return (
    !parent && relations.every(({ stored }) => stored && (!stored.table?.remote || stored.table.primary_key?.length))
  );
}

function relationsOf(scope: Scope, columns: Node[]): Relation[] {
  const relations = columns.map((node) => fieldOf(scope, node)?.relation);
  const own = scope.relations.filter((relation) => relations.includes(relation));
  return relations.includes(undefined) ? [] : own;
}

function valueColumns(input: Node): Node[] {
  if (input.case_checks)
    return [...input.case_checks.map(({ then_expr }) => then_expr), input.else_expr ?? {}].flatMap(valueColumns);
  const isTest = ["COMPARISON", "CONJUNCTION", "BETWEEN"].includes((input.child ?? input).class ?? "");
  return isTest ? [] : columnsIn(nameOf(input) === "if" ? argumentsOf(input).slice(1) : input);
}

const isWindowOverRows = (node: Node, scope: Scope) => node.type === "WINDOW_AGGREGATE" && !isAggregated(scope);

/** `count(customers.id)` for each customer is meant to count matches. */
async function countsMatches({ pool, relations }: Measure, { prober }: Inspection): Promise<boolean> {
  const [relation] = relations;
  const keys = pool.groups.flatMap((node) => fieldOf(pool.scope, node) ?? []);
  const own = keys.filter((field) => field.relation === relation);
  return relation !== undefined && own.length > 0 && isUniqueBy(relation, own, prober);
}

/** Whether no table has one row for each joined row, as when an order's payments meet its shipments. */
async function countsPairs(pool: Pool, { prober }: Inspection): Promise<boolean> {
  const relations = joinedRelations(pool.scope);
  // Joining a table to itself, or on no key, is how pairs are counted on purpose.
  const isDeliberate =
    new Set(relations.map(({ label }) => label)).size < relations.length ||
    linksOf(pool.scope).length < relations.length - 1;
  if (relations.length < 2 || isDeliberate) return false;
  const largestFirst = relations.toSorted((a, b) => (b.stored?.rowCount ?? 0) - (a.stored?.rowCount ?? 0));
  for (const relation of largestFirst) if (await cannotRepeat(pool, [relation], prober)) return false;
  for (const relation of largestFirst) if (!(await doesRepeat(pool, [relation], prober))) return false;
  return true;
}
