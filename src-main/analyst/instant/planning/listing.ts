import type { SchemaTable } from "../../../catalog/schema.ts";
import { conditionsIn, type Grouping, type Plan } from "../../../shared/plan.ts";
import { clausesOf } from "../reading/clauses.ts";
import { type Field, fieldsOf, isAmount, labelsOf, refOf } from "../reading/columns.ts";
import type { Term } from "../reading/terms.ts";
import { groupingsOf, isNaming } from "./dimensions.ts";
import { filtersOf, salesTable, tableNamed, testsIn } from "./filters.ts";
import { Outputs } from "./formulas.ts";
import { isEntity, type Outline, tablesOf } from "./outline.ts";
import { ensure, finest, hasFlag, isRelated, type Planning, reaches } from "./planning.ts";

const fieldOf = (term: Term): Field | undefined =>
  term.kind === "figure" ? term.field : term.kind === "column" ? term : undefined;

/** A plan that reads rows as they are, with nothing added up. */
export function listingPlan(planning: Planning, outline: Outline): Plan {
  const { owners, contexts, order } = outline;
  const asked = [...outline.shown, ...outline.groups];
  const isColumnOf = (table: SchemaTable | undefined) =>
    asked.some(
      ({ term }) =>
        term.kind === "column" &&
        term.table === table &&
        (isNaming(table, term.column) || labelsOf(table).length === 0),
    );
  const shown = asked.filter(({ term }) => term.kind !== "table" || !isColumnOf(term.table));
  const keyTerm = order?.by?.name && planning.choose(order.by.name);
  const key =
    keyTerm &&
    (keyTerm.kind === "table"
      ? labelsOf(keyTerm.table).map((column) => ({ table: keyTerm.table, column }))[0]
      : fieldOf(keyTerm));
  ensure(key ?? !order?.by);
  const things = [...asked, ...owners, ...contexts].filter(({ term }) => term.kind === "table");
  const tables = [...tablesOf(owners), ...tablesOf(asked), ...(key ? [key.table] : [])];
  const root = finest(planning, tables) ?? pairingTable(planning, tables);
  const sold = clausesOf(planning.clauses, "sell").length > 0 ? [salesTable(planning)] : [];
  const related = [...tablesOf(contexts), ...sold];
  const timeline = { facts: [root], events: related };

  const outputs = new Outputs(planning);
  const subjects = shown.length > 0 || !order ? shown : owners.filter(({ term }) => isEntity(term));
  const groupings = subjects.flatMap((named): Grouping[] => {
    const { term } = named;
    if (term.kind === "table" && labelsOf(term.table).length === 0 && subjects.length === 1) {
      return fieldsOf(term.table).map((field) => ({ name: field.column.name, ...refOf(field) }));
    }
    const field = fieldOf(term);
    if (field) return [{ name: field.column.name, ...refOf(field) }];
    ensure(term.kind === "table");
    return groupingsOf(planning, timeline, named).map(({ name, table, column }) => ({ name, table, column }));
  });
  for (const grouping of groupings) grouping.name = outputs.name(grouping.name);
  const tests = testsIn(planning.clauses);
  const filters = filtersOf(planning, timeline, tests, related, []);
  for (const { table } of conditionsIn(filters.filter((filter) => !("related" in filter)))) {
    ensure(isRelated(planning, root, tableNamed(planning, table)), "unjoined");
  }

  // With no table named, the rows are nothing to the asker: "which regions" wants each region once.
  const fields = asked.flatMap(({ term }) => fieldOf(term) ?? []);
  const isOfValues = things.length === 0 && !fields.some(({ column }) => column.unique);
  const isDistinct =
    hasFlag(planning, "distinct") ||
    (isOfValues &&
      !order?.style &&
      fields.every(({ table, column }) => column.distinct * 2 <= table.rowCount || table !== root));
  const excludes = tests.some(
    (test) =>
      test.kind === "value" &&
      test.isNegated &&
      planning.choose(test.name).table === root &&
      !fields.some(
        ({ column }) =>
          "column" in planning.choose(test.name) && (planning.choose(test.name) as Field).column === column,
      ),
  );
  ensure(!(isOfValues && excludes));
  // Among a thing's many rows, one that is not red does not mean that none is.
  const subject = tablesOf([...owners, ...asked])[0];
  ensure(
    tests.every(
      (test) =>
        test.kind !== "value" ||
        !test.isNegated ||
        !subject ||
        reaches(planning, subject, planning.choose(test.name).table ?? subject),
    ),
  );
  // "Studios with films by A and B" may want those with both.
  const isOfRows = groupings.some(
    ({ table, column }) =>
      table === root.sqlName &&
      root.columns.some((each) => each.name === column && (each.unique || isNaming(root, each))),
  );
  ensure(isOfRows || !tests.some((test) => test.kind === "value" && test.joiner === "and" && !test.isNegated));
  ensure(!order?.style || outline.groups.length === 0);
  ensure(
    !hasFlag(planning, "compare", "share", "trend", "running", "avg", "sum", "howMuch") ||
      (hasFlag(planning, "howMuch") && fields.some(({ column }) => isAmount(column))),
  );

  const plan: Plan = { table: root.sqlName, measures: [], groupings, filters, ...(isDistinct && { distinct: true }) };
  if (!order) return plan;
  ensure(key ?? (!order.style && groupings.length > 0 && (groupings.length === 1 || fields[0])));
  if (order.style && order.style !== "all" && isOfValues && key && isAmount(key.column) && shown.length > 0) {
    ensure(
      !fields.some(({ column }) => !isAmount(column) && column.distinct * 2 < root.rowCount) ||
        order.by?.name?.isImplied,
      "aggregate",
      order.by?.name && [order.by.name],
    );
  }
  let by = key
    ? groupings.find(({ table, column }) => table === key.table.sqlName && column === key.column.name)
    : groupings[0];
  if (!by && key) {
    ensure(!isDistinct || order.style);
    by = { name: outputs.name(key.column.name), ...refOf(key), ...(!order.style && { hidden: true }) };
    groupings.push(by);
  }
  ensure(by);
  const isCut = order.limit !== undefined || (order.style !== undefined && order.style !== "all");
  if (isCut && key && key.column.nulls > 0) filters.push({ ...refOf(key), missing: false });
  const cut = isCut ? (order.limit === undefined ? { limit: 1, withTies: true } : { limit: order.limit }) : {};
  return {
    ...plan,
    ...(isCut && isOfValues && { distinct: true }),
    ranking: { by: by.name, direction: order.direction ?? "asc", ...cut },
  };
}

/** The one table that pairs the rows of these, as enrolments pair students with courses. */
function pairingTable(planning: Planning, tables: SchemaTable[]): SchemaTable {
  const pairing = planning.schema.tables.filter((table) => tables.every((other) => reaches(planning, table, other)));
  const [nearest, other] = pairing.filter(
    (table) => !pairing.some((coarser) => coarser !== table && reaches(planning, table, coarser)),
  );
  ensure(tables.length > 0, "unsure");
  ensure(nearest && !other, "unjoined");
  return nearest;
}
