import { quoteName } from "../../engine/quote.ts";
import { joinedRelations, linksOf } from "../sql/links.ts";
import { allOf, columnsIn, callNode, type Node, rewritten, selectNode } from "../sql/nodes.ts";
import { type Field, fieldOf, filtersOf, type Relation, type Scope } from "../sql/scope.ts";
import { type Prober, smallTableRows } from "./prober.ts";
import { isUniqueBy } from "./unique-rows.ts";

/** The rows of a join that one aggregate takes together. */
export interface Pool {
  scope: Scope;
  groups: Node[];
  filter?: Node;
}

/** Whether keys alone show that one row of each of `start` meets at most one row of everything else. */
export async function cannotRepeat({ scope, groups }: Pool, start: Relation[], prober: Prober): Promise<boolean> {
  const links = linksOf(scope);
  const pinned = [...groups, ...filtersOf(scope).flatMap(pinnedColumn)].flatMap((node) => fieldOf(scope, node) ?? []);
  const reached = new Set(start);
  const isKnown = (field: Field) => reached.has(field.relation) || pinned.includes(field);
  for (;;) {
    const waiting = joinedRelations(scope).filter((relation) => !reached.has(relation));
    const before = reached.size;
    for (const relation of waiting) {
      const linked = links
        .flatMap(({ left, right }) => [...(isKnown(right) ? [left] : []), ...(isKnown(left) ? [right] : [])])
        .filter((field) => field.relation === relation);
      const known = [...linked, ...pinned.filter((field) => field.relation === relation)];
      const isUnique =
        (await isUniqueBy(relation, linked, prober)) ||
        (known.length > linked.length && linked.length > 0 && (await isUniqueBy(relation, known, prober)));
      if (isUnique) reached.add(relation);
    }
    if (reached.size === before) return waiting.length === 0;
  }
}

function pinnedColumn({ type, left, right }: Node): Node[] {
  return type === "COMPARE_EQUAL" && left && right?.class === "CONSTANT" ? [left] : [];
}

const rowNumber = "cifra_row";

/** Whether the data really has the same rows of `relations` more than once in a group. Undefined if it cannot be asked. */
export async function doesRepeat({ scope, groups, filter }: Pool, relations: Relation[], prober: Prober) {
  const [first] = relations;
  if (!first || relations.some(({ name }) => !name)) return false;
  const conditions = [scope.node.where_clause, filter].filter((condition) => condition !== undefined);
  const keys = await Promise.all(
    groups.filter((key) => columnsIn(key).length > 0).map((key) => prober.expressionText(key)),
  );

  // Only a table has a rowid, and not one that is seen through a view. Anything else has its rows numbered.
  const numbered: Relation[] = [];
  for (const relation of relations) {
    if (!relation.stored?.table || !(await prober.holds(relation.stored, "rowid >= 0"))) numbered.push(relation);
  }
  const ids = relations.map((each) => `${quoteName(each.name)}.${numbered.includes(each) ? rowNumber : "rowid"}`);
  const from_table = rewritten(scope.node.from_table, (node) => {
    const relation = numbered.find((each) => each.node === node);
    return relation && withRowNumbers(relation);
  });
  const columns = [...ids, ...keys].map((text, index) => `${text} AS k${index}`).join(", ");
  const rows = await prober.over(scope, columns, { from_table, where_clause: allOf(conditions) });

  // Where rows multiply, a few of them nearly always show it, at a fraction of the query's cost.
  const isLarge = scope.relations.some(({ stored }) => (stored?.rowCount ?? Infinity) > smallTableRows);
  for (const sample of isLarge ? ["LIMIT 4000", "AND k0 < 1000", ""] : [""]) {
    const repeats = await prober.rows(
      `SELECT *, count(*) FROM (FROM (${rows}) WHERE k0 IS NOT NULL ${sample}) GROUP BY ALL HAVING count(*) > 1 LIMIT 1`,
    );
    if (repeats?.length !== 0) return repeats && true;
  }
  return false;
}

function withRowNumbers({ node, name }: Relation): Node {
  const number: Node = {
    ...callNode("row_number"),
    class: "WINDOW",
    type: "WINDOW_ROW_NUMBER",
    alias: rowNumber,
    order_bys: undefined,
    start: "UNBOUNDED_PRECEDING",
    end: "CURRENT_ROW_RANGE",
  };
  const select_list = [{ class: "STAR", type: "STAR" }, number];
  return { type: "SUBQUERY", alias: name, subquery: { node: selectNode({ select_list, from_table: node }) } };
}
