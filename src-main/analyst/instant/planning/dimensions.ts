import type { SchemaColumn, SchemaTable } from "../../../catalog/schema.ts";
import { kindOf } from "../../../shared/column-kind.ts";
import type { Grouping, SharedColumn } from "../../../shared/plan.ts";
import { joinPath } from "../../../query/plan/join-path.ts";
import { holdsSales } from "../reading/business-figures.ts";
import { fieldsOf, holdsDates, isIdentifier, keyOf, labelsOf, refOf } from "../reading/columns.ts";
import { means, meaningsOfName } from "../vocabulary/meanings.ts";
import { tableNamed } from "./filters.ts";
import type { Named } from "./outline.ts";
import { ensure, isRelated, type Planning, reaches } from "./planning.ts";
import { timeGroupings, type Timeline } from "./time.ts";

/** The column that other tables point at, or else any key. */
export function identityOf({ schema }: Planning, table: SchemaTable): SchemaColumn | undefined {
  const target = schema.relationships.find(({ to }) => to.table === table.sqlName)?.to.column;
  return table.columns.find(({ name }) => name === target) ?? keyOf(table);
}

export const isNaming = (table: SchemaTable, column: SchemaColumn) =>
  labelsOf(table).includes(column) || means(column, "firstName", "lastName") || (column.unique && isIdentifier(column));

/** The columns that show a thing, a column or a time. Two things of one name are kept apart by their key. */
export function groupingsOf(planning: Planning, timeline: Timeline, { term, name }: Named): Grouping[] {
  if (term.kind === "time") return timeGroupings(planning, timeline, term);
  ensure(term.kind === "table" || term.kind === "column", "unplaced", [name]);
  const { table } = term;
  const key = identityOf(planning, table);
  const identity = (column: SchemaColumn) => (key && !column.unique ? { identity: key.name } : {});
  if (term.kind === "column") {
    const { column } = term;
    const isOfAnother = !timeline.facts.includes(table) && isNaming(table, column);
    const day = holdsDates(column) && kindOf(column.type) === "timestamp" ? { grain: "day" as const } : {};
    return [{ name: column.name, ...refOf(term), ...(isOfAnother && identity(column)), ...day }];
  }
  const labels = labelsOf(table);
  const columns = labels.length > 0 ? labels : key ? [key] : [];
  ensure(columns.length > 0, "unplaced", [name]);
  const thing = table.name.replace(/ies$/, "y").replace(/(?<=[aeiou][rl])es$|(?<![su])s$/, "");
  return columns.map((column, index) => ({
    name: labels.length === 1 ? thing : column.name,
    ...refOf({ table, column }),
    ...(index === 0 && identity(column)),
  }));
}

/** Where the rows that pair two tables are events with details of their own, a count could be of events or of things. */
function pairsRepeat(planning: Planning, from: SchemaTable, to: SchemaTable): boolean {
  const { relationships } = planning.schema;
  return (joinPath(relationships, from.sqlName, to.sqlName) ?? []).slice(0, -1).some((step) => {
    const pairing = tableNamed(planning, step.to.table);
    return step.toMany && pairing.columns.length > 2 && !holdsSales(pairing);
  });
}

/**
 * A column as each of the facts can reach it: by a join, or else as their own column of the same name. Only facts that
 * `mayFanOut` may reach it across a join to many rows, since a total cannot be split that way.
 */
export function sharedAmong<Column extends SharedColumn>(
  planning: Planning,
  column: Column,
  facts: SchemaTable[],
  mayFanOut: (fact: SchemaTable) => boolean,
): Column {
  const table = tableNamed(planning, column.table);
  const found = table.columns.find(({ name }) => name === column.column);
  const subject = (owner: SchemaTable, named: SchemaColumn) => {
    const words = meaningsOfName(named).filter((word) => word !== "name");
    return (words.length > 0 ? words : meaningsOfName(owner)).toSorted().join();
  };
  const also = [...(column.also ?? [])];
  for (const fact of facts) {
    if ([column, ...also].some((each) => reaches(planning, fact, tableNamed(planning, each.table)))) continue;
    if (
      mayFanOut(fact) &&
      isRelated(planning, fact, table) &&
      !("name" in column && pairsRepeat(planning, fact, table))
    )
      continue;
    const counterparts = planning.schema.tables
      .filter((other) => reaches(planning, fact, other))
      .flatMap(fieldsOf)
      .filter(
        (other) =>
          found &&
          subject(other.table, other.column) === subject(table, found) &&
          kindOf(other.column.type) === kindOf(found.type),
      );
    const [counterpart, other] = counterparts;
    ensure(
      facts.length > 1 && counterpart && !other && !("identity" in column),
      "unjoined",
      [],
      [column.column, fact.name],
    );
    also.push(refOf(counterpart));
  }
  return also.length > 0 ? { ...column, also } : column;
}
