import type { ColumnRef } from "../../shared/catalog.ts";
import type { Condition, Filter } from "../../shared/plan.ts";
import { anyOf, conditionSql, tableSql } from "./conditions.ts";
import { columnIn, type Context, invalidPlan } from "./context.ts";
import { locate, requirePath, type Step } from "./join-path.ts";

/** Something to compute at the end of a path. It is told how columns are written there. */
export interface Need {
  path: Step[];
  sql: (field: (column: ColumnRef) => string) => string;
}

export interface RowSource {
  /** From FROM to the end of WHERE. */
  clauses: string[];
  /** How each of the wanted values is written. */
  values: string[];
}

/**
 * The rows of a table that pass the tests, each once for every distinct combination of the wanted values. A join to one
 * row is a LEFT JOIN, so no row is lost. A join to many never reaches the rows: it is a semi-join when it only tests
 * them, and is made DISTINCT when it also yields values.
 */
export function rowSource(context: Context, root: string, wanted: Need[], tests: Need[], qualify = true): RowSource {
  const field = (ref: ColumnRef) => {
    columnIn(context.schema, ref);
    return `${qualify ? `${context.aliasOf(ref.table)}.` : ""}${context.dialect.name(ref.column)}`;
  };
  const joins = new Map<string, Step>();
  const branches = new Map<Step, { wanted: [index: number, need: Need][]; tests: Need[] }>();
  const place = (need: Need, index?: number): string | undefined => {
    for (const [depth, step] of need.path.entries()) {
      if (step.toMany) {
        const branch = branches.get(step) ?? { wanted: [], tests: [] };
        branches.set(step, branch);
        const rest = { ...need, path: need.path.slice(depth + 1) };
        if (index === undefined) branch.tests.push(rest);
        else branch.wanted.push([index, rest]);
        return undefined;
      }
      if ((joins.get(step.to.table) ?? step) !== step || step.to.table === root) {
        throw invalidPlan(`The plan reaches ${step.to.table} in two ways. Name the key to join by in "via".`);
      }
      joins.set(step.to.table, step);
    }
    return need.sql(field);
  };
  const values = wanted.map((need, index) => place(need, index) ?? "");
  const where = tests.flatMap((need) => place(need) ?? []);
  const clauses = [
    `FROM ${tableSql(context, root)}`,
    ...[...joins.values()].map(
      ({ from, to }) => `LEFT JOIN ${tableSql(context, to.table)} ON ${field(to)} = ${field(from)}`,
    ),
  ];

  for (const [{ from, to }, branch] of branches) {
    const link: Need = { path: [], sql: (inner) => inner(to) };
    const inner = rowSource(context, to.table, [link, ...branch.wanted.map(([, need]) => need)], branch.tests);
    if (branch.wanted.length === 0) {
      where.push(`${field(from)} IN (SELECT ${inner.values[0]} ${inner.clauses.join(" ")})`);
      continue;
    }
    const alias = context.freshName("related");
    const names = inner.values.map((_, index) => context.freshName(index === 0 ? "link" : "label"));
    const list = inner.values.map((sql, index) => `${sql} AS ${names[index]}`).join(", ");
    clauses.push(
      `${branch.tests.length > 0 ? "" : "LEFT "}JOIN (SELECT DISTINCT ${list} ${inner.clauses.join(" ")}) AS ${alias} ON ${alias}.${names[0]} = ${field(from)}`,
    );
    branch.wanted.forEach(([index], position) => (values[index] = `${alias}.${names[position + 1]}`));
  }
  return { clauses: where.length > 0 ? [...clauses, `WHERE ${where.join("\n  AND ")}`] : clauses, values };
}

/** A filter as a test of the rows of `root`. */
export function filterNeed(context: Context, root: string, filter: Filter): Need {
  if ("any" in filter) {
    const options = filter.any.map((condition) => conditionNeed(context, root, condition));
    const [first] = options;
    const isOneTable = options.every(({ path }) => path.at(-1) === first?.path.at(-1));
    if (first && isOneTable) return { path: first.path, sql: (field) => anyOf(options.map(({ sql }) => sql(field))) };
    return {
      path: [],
      sql: (field) => anyOf(options.map((option) => holdsAlong(context, [option], option.path, field))),
    };
  }
  if (!("related" in filter)) return conditionNeed(context, root, filter);
  const path = requirePath(context.relationships, root, filter.related);
  const last = path.at(-1);
  if (!last) throw invalidPlan(`"related" must name a table other than ${root}.`);
  const tests: Need[] = [
    { path, sql: (field) => `${field(last.to)} IS NOT NULL` },
    ...(filter.where ?? []).map((condition) => {
      const need = conditionNeed(context, filter.related, condition);
      return { ...need, path: [...path, ...need.path] };
    }),
  ];
  return { path: [], sql: (field) => `${filter.exists ? "" : "NOT "}${holdsAlong(context, tests, path, field)}` };
}

function conditionNeed(context: Context, root: string, condition: Condition): Need {
  const at = locate(context.relationships, root, condition);
  return { path: at.path, sql: (field) => conditionSql(context, condition, at, field(at)) };
}

/** Tests whose paths all start as `path` does, in a subquery of their own. It is never NULL, so NOT can negate it. */
function holdsAlong(context: Context, tests: Need[], [step]: Step[], field: (column: ColumnRef) => string): string {
  if (!step) return tests.map(({ sql }) => sql(field)).join(" AND ");
  const link: Need = { path: [], sql: (inner) => inner(step.to) };
  const rest = tests.map((need) => ({ ...need, path: need.path.slice(1) }));
  const { clauses, values } = rowSource(context, step.to.table, [link], rest);
  return `coalesce(${field(step.from)} IN (SELECT ${values[0]} ${clauses.join(" ")}), FALSE)`;
}
