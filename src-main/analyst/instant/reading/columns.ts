import type { SchemaColumn, SchemaTable } from "../../../catalog/schema.ts";
import { holdsMonths } from "../../../query/plan/dates.ts";
import type { ColumnRef } from "../../../shared/catalog.ts";
import { isNumeric, isTemporal, kindOf } from "../../../shared/column-kind.ts";
import { isLabelName, wordsOf } from "../../../shared/words.ts";
import { type Concept, notAdditiveWords } from "../vocabulary/concepts.ts";
import { bareName, isPlural, means, meaningsOfName } from "../vocabulary/meanings.ts";

export interface Field {
  table: SchemaTable;
  column: SchemaColumn;
}

export const refOf = ({ table, column }: Field): ColumnRef => ({ table: table.sqlName, column: column.name });

export const fieldsOf = (table: SchemaTable): Field[] => table.columns.map((column) => ({ table, column }));

const notAdditive = new Set(notAdditiveWords.split(/\s+/));

const additiveConcepts: Concept[] = [
  ...(["revenue", "amount", "total", "units", "cost", "expense", "profit", "budget", "actual"] as const),
  ...(["tax", "shipping", "commission", "refund", "hours", "stock"] as const),
];

/** Whether a column's values name things, as ids, codes and order numbers do. */
export function isIdentifier(column: SchemaColumn): boolean {
  const meanings = meaningsOfName(column);
  const words = wordsOf(bareName(column.name));
  const isNumbering = meanings.at(-1) === "number" || (meanings[0] === "number" && !isPlural(words.at(-1) ?? ""));
  return (
    means(column, "id", "code", "phone") ||
    (isNumbering && !words.includes("of")) ||
    /^(key|sku|zip)$/.test(words.at(-1) ?? "")
  );
}

/** Numbers that measure something. */
export function isAmount(column: SchemaColumn): boolean {
  const isCalendar = meaningsOfName(column).length === 1 && means(column, "month", "quarter");
  return (
    isNumeric(column.type) && !isIdentifier(column) && !isLabelName(column.name) && !holdsYears(column) && !isCalendar
  );
}

/** Amounts that add up, so that naming one asks for its total: money, quantities and counts of things. */
export function addsUp(column: SchemaColumn): boolean {
  const words = wordsOf(bareName(column.name));
  if (!isAmount(column) || /%/.test(column.name + column.unit) || words.some((word) => notAdditive.has(word)))
    return false;
  if (means(column, "unitary", "margin") || (means(column, "price") && !means(column, "total"))) return false;
  const isCount = kindOf(column.type) === "integer" && (isPlural(words.at(-1) ?? "") || words.includes("count"));
  return isCount || means(column, ...additiveConcepts);
}

export function holdsDates(column: SchemaColumn): boolean {
  return isTemporal(column.type) || holdsMonths(column);
}

export function holdsYears(column: SchemaColumn): boolean {
  if (!means(column, "year")) return false;
  if (kindOf(column.type) === "integer") return Number(column.max) > 1000;
  return column.values?.every((value) => /^\d{4}$/.test(value)) ?? false;
}

/** The column that tells a table's rows apart. */
export function keyOf(table: SchemaTable): SchemaColumn | undefined {
  return table.columns.find((column) => column.unique && (isIdentifier(column) || /id$/i.test(column.name)));
}

/** The columns by which a person knows a row: its name, or first and last name. */
export function labelsOf(table: SchemaTable): SchemaColumn[] {
  const own = meaningsOfName(table);
  const texts = table.columns.filter(({ type }) => kindOf(type) === "text");
  const called = (...wanted: string[]) =>
    texts.filter((column) =>
      wanted.includes(
        meaningsOfName(column)
          .filter((word) => !own.includes(word))
          .join(),
      ),
    );
  const person = called("firstName", "lastName");
  const choices = [
    called("name"),
    person,
    called("title"),
    called(""),
    called("description").filter(({ unique }) => unique && table.columns.length === 2),
    texts.filter((column) => column.unique && means(column, "name")),
  ];
  return choices.find((found) => found.length === (found === person ? 2 : 1)) ?? [];
}
