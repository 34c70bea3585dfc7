import type { ColumnRef } from "../../shared/catalog.ts";
import { type Condition, type Literal, TextMatch } from "../../shared/plan.ts";
import { columnIn, type Context, invalidPlan, tableIn } from "./context.ts";
import { periodSql } from "./dates.ts";

/** `sql` is how the column `at` is written where the condition stands. */
export function conditionSql(context: Context, condition: Condition, at: ColumnRef, sql: string): string {
  const column = columnIn(context.schema, at);
  if ("period" in condition) return periodSql(context, sql, column, condition.period);
  if ("missing" in condition) return `${sql} IS ${condition.missing ? "" : "NOT "}NULL`;
  const { comparison, values } = condition;
  const match = TextMatch.options.find((option) => option === comparison);
  if (match) return anyOf(values.map((value) => likeSql(context, sql, match, value)));
  const literals = values.map((value) => literalSql(context, value, at));
  // "Not Brazil" includes the rows whose country is unknown.
  if (comparison === "<>") return `(${sql} NOT IN (${literals.join(", ")}) OR ${sql} IS NULL)`;
  if (comparison === "=" && literals.length > 1) return `${sql} IN (${literals.join(", ")})`;
  return anyOf(literals.map((literal) => `${sql} ${comparison} ${literal}`));
}

export function anyOf(tests: string[]): string {
  return tests.length > 1 ? `(${tests.join(" OR ")})` : tests.join("");
}

export function numberSql(value: number | { number: string }): string {
  return typeof value === "number" ? String(value) : value.number;
}

/** A table as it is written after FROM, with the glossary's derived columns beside its own. */
export function tableSql({ schema, dialect, aliasOf }: Context, sqlName: string): string {
  const table = tableIn(schema, sqlName);
  const alias = aliasOf(sqlName);
  const stored = dialect.table(table);
  const derived = table.columns.flatMap(({ name, expression }) =>
    expression ? [`(${expression}) AS ${dialect.name(name)}`] : [],
  );
  if (derived.length > 0) return `(SELECT ${alias}.*, ${derived.join(", ")} FROM ${stored} AS ${alias}) AS ${alias}`;
  return stored === alias ? stored : `${stored} AS ${alias}`;
}

function likeSql({ dialect }: Context, sql: string, match: TextMatch, value: Literal): string {
  if (typeof value !== "string") throw invalidPlan(`"${match}" takes text.`);
  const escaped = value.replace(/[!%_]/g, "!$&");
  const pattern = `${match === "starts_with" ? "" : "%"}${escaped}${match === "ends_with" ? "" : "%"}`;
  return `lower(${sql}) LIKE lower(${dialect.text(pattern)})${escaped === value ? "" : " ESCAPE '!'"}`;
}

function literalSql(context: Context, value: Literal, { table, column }: ColumnRef): string {
  const { dialect } = context;
  if (typeof value === "string") return dialect.text(value);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  if (typeof value === "number" || "number" in value) return numberSql(value);
  if ("date" in value) return `DATE ${dialect.text(value.date)}`;
  const name = dialect.name(column);
  return `(SELECT ${value.aggregate === "avg" ? dialect.average(name) : `${value.aggregate}(${name})`} FROM ${tableSql(context, table)})`;
}
