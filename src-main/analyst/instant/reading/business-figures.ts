import type { Schema, SchemaTable } from "../../../catalog/schema.ts";
import { toOnePath } from "../../../catalog/schema.ts";
import type { Measure } from "../../../shared/plan.ts";
import type { Concept } from "../vocabulary/concepts.ts";
import { means, meaningsOfName, singular } from "../vocabulary/meanings.ts";
import { addsUp, type Field, fieldsOf, isAmount, isIdentifier, refOf } from "./columns.ts";

/** How a figure is computed: one measure, or two figures set against each other. */
export type Formula = { name: string } & (
  | { measure: Omit<Measure, "name"> & { table: string } }
  | { kind: "difference" | "ratio" | "percent"; of: Formula; to: Formula }
);

/** One way to get a figure that a question can name although no header does. A lower cost is a surer way. */
export interface BusinessFigure {
  concept: Concept;
  table: SchemaTable;
  formula: Formula;
  /** Set when it is simply this column's total. */
  field?: Field;
  cost: number;
}

const qualifiers = new Set([
  "total",
  "amount",
  "order",
  "invoice",
  "transaction",
  ...["line", "usd", "eur", "brl"].map(singular),
]);

/** The ways in which this data gives revenue, units, profit and the like. */
export function businessFigures(schema: Schema, concept: string): BusinessFigure[] {
  switch (concept) {
    case "revenue":
      return revenues(schema);
    case "actual":
      return revenues(schema).map((figure) => ({ ...figure, cost: figure.cost + 1 }));
    case "units":
      return schema.tables.filter(holdsSales).flatMap((table) => totals(quantitiesIn(table), "units", 0));
    case "budget":
      return budgets(schema);
    case "profit":
      return profits(schema);
    case "margin":
      return profits(schema).flatMap((profit) =>
        revenues(schema)
          .filter(({ table }) => table === profit.table)
          .map((revenue) => combined("margin", "percent", profit, revenue.formula, revenue.cost)),
      );
    case "orderValue":
      return revenues(schema).flatMap((revenue) => {
        const orders = orderCount(revenue.table);
        return orders ? [combined("orderValue", "ratio", revenue, orders)] : [];
      });
    default:
      return [];
  }
}

/** Whether a table's rows look like sales, rather than expenses, stock or plans. */
export function holdsSales(table: SchemaTable): boolean {
  if (
    means(table, "budget", "expense", "cost", "refund", "stock", "supplier", "salary") ||
    /purchas|compra/i.test(table.name)
  )
    return false;
  if (means(table, "revenue", "order", "invoice")) return true;
  if (means(table, "customer", "product", "payment") || table.columns.some((column) => means(column, "stock")))
    return false;
  const hasAmounts = table.columns.some(addsUp);
  return (
    hasAmounts && table.columns.some((column) => means(column, "customer", "product", "seller", "revenue", "order"))
  );
}

function revenues(schema: Schema): BusinessFigure[] {
  const defined = (schema.metrics ?? []).filter((metric) =>
    [metric.name, ...metric.synonyms].some((name) => meaningsOfName({ name }).join() === "revenue"),
  );
  if (defined.length > 0) {
    return defined.flatMap(({ name, table: sqlName }) =>
      schema.tables
        .filter((table) => table.sqlName === sqlName)
        .map((table) => ({
          concept: "revenue",
          table,
          cost: 0,
          formula: { name, measure: { table: sqlName, metric: name } },
        })),
    );
  }
  return schema.tables
    .filter((table) => !means(table, "budget"))
    .flatMap((table) => {
      const named = amountsCalled(table, "revenue");
      if (named.length > 0) return totals(named, "revenue", 0);
      const qualified = fieldsOf(table).filter(
        ({ column }) =>
          addsUp(column) && means(column, "revenue") && !means(column, "budget", "tax", "cost", "units", "commission"),
      );
      if (qualified.length > 0) return totals(qualified, "revenue", 1);
      if (!holdsSales(table)) return [];
      const general = fieldsOf(table).filter(
        ({ column }) =>
          addsUp(column) &&
          means(column, "amount", "total") &&
          meaningsOfName(column).every((meaning) => qualifiers.has(meaning) || meaning === "price"),
      );
      return general.length > 0 ? totals(general, "revenue", 1.5) : extended(schema, table, "price", "revenue");
    });
}

/** Quantity times a price or cost for one unit, from the same row or else from the product's. */
function extended(schema: Schema, table: SchemaTable, per: "price" | "cost", concept: Concept): BusinessFigure[] {
  const isRate = ({ column }: Field) =>
    isAmount(column) &&
    (per === "cost"
      ? means(column, "cost") && !means(column, "total")
      : !means(column, "cost") && (means(column, "price") || (means(column, "amount") && means(column, "unitary"))));
  const own = fieldsOf(table).filter(isRate);
  const joined = schema.tables
    .filter((other) => other !== table && toOnePath(schema.relationships, table.sqlName, other.sqlName)?.length === 1)
    .flatMap(fieldsOf)
    .filter(isRate);
  return quantitiesIn(table).flatMap((quantity) =>
    (own.length > 0 ? own : joined).map((rate) => ({
      concept,
      table,
      cost: own.length > 0 ? 3 : 3.5,
      formula: { name: concept, measure: { ...refOf(quantity), aggregate: "sum", times: refOf(rate) } },
    })),
  );
}

function profits(schema: Schema): BusinessFigure[] {
  const stored = schema.tables.flatMap((table) => totals(amountsCalled(table, "profit"), "profit", 0));
  if (stored.length > 0) return stored;
  return revenues(schema).flatMap((revenue) => {
    const { table } = revenue;
    const plain = amountsCalled(table, "cost");
    // Beside a price for one unit, a bare "cost" may be for one unit or for the line.
    const isDoubtful =
      table.columns.some((column) => means(column, "price")) && !plain.some(({ column }) => means(column, "total"));
    if (plain.length > 0 && isDoubtful) return [];
    const costs = plain.length > 0 ? totals(plain, "cost", 0) : extended(schema, table, "cost", "cost");
    return costs.map((cost) => combined("profit", "difference", revenue, cost.formula));
  });
}

function budgets({ tables }: Schema): BusinessFigure[] {
  const amounts = tables.flatMap(fieldsOf).filter(({ column }) => isAmount(column));
  const named = amounts.filter(({ column }) => means(column, "budget"));
  return totals(named.length > 0 ? named : amounts.filter(({ table }) => means(table, "budget")), "budget", 0);
}

function orderCount(table: SchemaTable): Formula | undefined {
  const [number, other] = table.columns.filter((column) => isIdentifier(column) && isOrderName(column));
  if (number && !other)
    return { name: "orders", measure: { table: table.sqlName, aggregate: "count_distinct", column: number.name } };
  // Without a number, rows are orders only in a table that says so: otherwise they may be an order's lines.
  return isOrderName(table) ? { name: "orders", measure: { table: table.sqlName, aggregate: "count" } } : undefined;
}

function isOrderName(named: { name: string }): boolean {
  const subject = meaningsOfName(named).filter((meaning) => !["id", "number", "code"].includes(meaning));
  return subject.length === 1 && ["order", "invoice", "transaction", "revenue", "ticket"].includes(subject.join());
}

function quantitiesIn(table: SchemaTable): Field[] {
  return amountsCalled(table, "units", ["sold", "ordered", "vendida", "vendido", "product"]);
}

function amountsCalled(table: SchemaTable, concept: Concept, allowed: string[] = []): Field[] {
  return fieldsOf(table).filter(
    ({ column }) =>
      addsUp(column) &&
      means(column, concept) &&
      meaningsOfName(column).every(
        (meaning) => meaning === concept || qualifiers.has(meaning) || allowed.includes(meaning),
      ),
  );
}

function totals(fields: Field[], concept: Concept, cost: number): BusinessFigure[] {
  return fields.map((field) => ({
    concept,
    table: field.table,
    field,
    cost,
    formula: { name: concept, measure: { ...refOf(field), aggregate: "sum" } },
  }));
}

function combined(
  concept: Concept,
  kind: "difference" | "ratio" | "percent",
  of: BusinessFigure,
  to: Formula,
  cost = 0,
): BusinessFigure {
  return {
    concept,
    table: of.table,
    cost: Math.max(of.cost, cost) + 1,
    formula: { name: concept, kind, of: of.formula, to },
  };
}
