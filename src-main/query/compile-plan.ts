import { type Schema, toOnePath } from "../catalog/schema.ts";
import { quoteName, quoteText } from "../engine/quote.ts";
import type { ColumnRef, Relationship } from "../shared/catalog.ts";
import type { Filter, Literal, Plan } from "../shared/plan.ts";
import { Problem } from "../shared/problem.ts";

/** A plan as SQL. It joins only from many to one, and with LEFT JOIN, so no row is counted twice or lost. */
export function compilePlan(plan: Plan, schema: Schema): string {
  const joins = joinsFor(plan, schema);
  const field = ({ table, column }: ColumnRef) => {
    if (!schema.tables.find(({ sqlName }) => sqlName === table)?.columns.some(({ name }) => name === column)) {
      throw new Problem("invalid-plan", `There is no column "${column}" in ${table}.`);
    }
    return joins.length > 0 ? `${table}.${quoteName(column)}` : quoteName(column);
  };
  const groupings = plan.groupings.map((grouping) => ({
    name: grouping.name,
    sql: grouping.grain ? `date_trunc('${grouping.grain}', ${field(grouping)})::DATE` : field(grouping),
  }));
  const measures = plan.measures.map(({ name, aggregate, column }) => {
    const argument = column === undefined ? "*" : field({ table: plan.table, column });
    return { name, sql: aggregate === "count_distinct" ? `count(DISTINCT ${argument})` : `${aggregate}(${argument})` };
  });
  const outputs = [...groupings, ...measures];
  const identities = plan.groupings.flatMap(({ table, identity }) =>
    identity ? [field({ table, column: identity })] : [],
  );
  const keys = [...groupings.map(({ sql }) => sql), ...identities];

  const { ranking } = plan;
  const ranked = outputs.find(({ name }) => name === ranking?.by);
  if (ranking && !ranked) throw new Problem("invalid-plan", `The ranking's "${ranking.by}" is not in the result.`);
  const rankOrder = ranking && ranked && `${ranked.sql} ${ranking.direction.toUpperCase()} NULLS LAST`;
  const isBreakdown = measures.length > 0 && groupings.length > 0;
  const leadOrder =
    rankOrder ??
    (isBreakdown && !plan.groupings.some(({ grain }) => grain) ? `${measures[0]?.sql} DESC NULLS LAST` : undefined);
  const order = [
    ...(leadOrder ? [leadOrder] : []),
    ...(leadOrder || isBreakdown ? keys.filter((key) => key !== ranked?.sql) : []),
  ];

  return [
    `SELECT ${outputs.map(({ name, sql }) => (sql === quoteName(name) ? sql : `${sql} AS ${quoteName(name)}`)).join(", ")}`,
    `FROM ${plan.table}`,
    ...joins.map(({ from, to }) => `LEFT JOIN ${to.table} ON ${field(to)} = ${field(from)}`),
    plan.filters.length > 0 &&
      `WHERE ${plan.filters.map((filter) => condition(field(filter), filter)).join("\n  AND ")}`,
    isBreakdown && `GROUP BY ${keys.join(", ")}`,
    ranking?.withTies && `QUALIFY rank() OVER (ORDER BY ${rankOrder}) <= ${ranking.limit}`,
    order.length > 0 && `ORDER BY ${order.join(", ")}`,
    ranking && !ranking.withTies && `LIMIT ${ranking.limit}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function joinsFor(plan: Plan, { relationships }: Schema): Relationship[] {
  const steps = [...plan.groupings, ...plan.filters].flatMap(({ table }) => {
    const path = toOnePath(relationships, plan.table, table);
    if (path) return path;
    throw new Problem(
      "invalid-plan",
      `There is no single join that gives each row of ${plan.table} one row of ${table}.`,
    );
  });
  return [...new Set(steps)];
}

function condition(field: string, { comparison, values }: Filter): string {
  const list = values.map(literal).join(", ");
  // "Not Brazil" includes the rows whose country is unknown.
  if (comparison === "<>") return `(${field} NOT IN (${list}) OR ${field} IS NULL)`;
  return values.length > 1 ? `${field} IN (${list})` : `${field} ${comparison} ${list}`;
}

function literal(value: Literal): string {
  if (typeof value === "string") return quoteText(value);
  return "number" in value ? value.number : `DATE ${quoteText(value.date)}`;
}
