import { nodesOf, type SyntaxNode } from "../../engine/syntax-tree.ts";
import { findMentions } from "./mentions.ts";

/** Where a column's values come from. `constant` is harmless filler, such as a 0 or a word; `invented` is a typed number. */
export type Origin = "data" | "constant" | "invented";

export interface Relation {
  columns: { name?: string; origin: Origin }[];
  /** It also has columns that are not listed, all read from a source. */
  isOpen: boolean;
}

export interface Context {
  /** CTEs and dataframes, by lower-case name. Any other table is a source's. */
  relations: ReadonlyMap<string, Relation>;
  /** Whether the user or the glossary gave this number. */
  isGiven(value: number): boolean;
}

const sourceTable: Relation = { columns: [], isOpen: true };

/** Only their first argument carries a value; the rest say how, as in `round(x, 2)`. */
const parameterised =
  /^(round|trunc|quantile|approx_quantile|lag|lead|nth_value|nullif|strftime|substr|left|right|split_part|regexp_|lpad|array_extract)/;
const countingRows = /^(count|row_number|rank|dense_rank|percent_rank|cume_dist|ntile|percentile_)/;
const conditions = new Set(["COMPARISON", "BETWEEN", "CONJUNCTION"]);
/** Dividing by these changes a unit. */
const unitDivisors = new Set([7, 12, 24, 52, 60, 100, 365, 365.25, 3600, 86_400, 1e3, 1e6, 1e9]);

const list = (nodes: unknown) => (nodes ?? []) as SyntaxNode[];
const child = (node: unknown) => node as SyntaxNode;

/** Follows each result column of a query back to the data, or to a number that the query's author typed. */
export function originsOf(node: SyntaxNode, outer: Context, enclosing: Relation[] = []): Relation {
  const relations = new Map(outer.relations);
  const context = { ...outer, relations };
  for (const { key, value } of list(child(node.cte_map)?.map)) {
    relations.set(
      String(key).toLowerCase(),
      renamed(originsOf(child(child(value).query_node), context), child(value).aliases),
    );
  }
  if (node.type === "RECURSIVE_CTE_NODE") {
    relations.set(String(node.cte_name).toLowerCase(), renamed(originsOf(child(node.left), context), node.aliases));
  }
  if (node.type !== "SELECT_NODE") {
    return stacked(
      list(node.children ?? [node.left, node.right]).map((branch) => originsOf(branch, context, enclosing)),
    );
  }

  const from = tableOrigins(child(node.from_table), context);
  const result: Relation = { columns: [], isOpen: false };
  const judge = (expression: SyntaxNode) => expressionOrigin(expression, [from, result, ...enclosing], context);
  for (const item of list(node.select_list)) {
    if (item.class === "STAR") {
      result.columns.push(
        ...list(item.replace_list).map(({ key, value }) => ({ name: String(key), origin: judge(child(value)) })),
        ...from.columns,
      );
      result.isOpen ||= from.isOpen;
    } else {
      result.columns.push({
        name: (item.alias ?? (item.column_names as string[] | undefined)?.at(-1)) as string | undefined,
        origin: judge(item),
      });
    }
  }
  return result;
}

/** The origin of the column with this name, at this position. */
export function originIn(relation: Relation, name: string, position?: number): Origin | undefined {
  const named = relation.columns.filter((column) => column.name?.toLowerCase() === name.toLowerCase());
  if (named.length > 0) return combined(named.map(({ origin }) => origin));
  if (!relation.isOpen) return position === undefined ? undefined : relation.columns[position]?.origin;
  // Beside a `*` there is no telling which name DuckDB gave to an expression without one.
  return relation.columns.some((column) => !column.name && column.origin === "invented") ? "invented" : "data";
}

function tableOrigins(table: SyntaxNode, context: Context): Relation {
  switch (table.type) {
    case "BASE_TABLE":
      return renamed(
        context.relations.get(String(table.table_name).toLowerCase()) ?? sourceTable,
        table.column_name_alias,
      );
    case "SUBQUERY":
      return renamed(originsOf(child(child(table.subquery).node), context), table.column_name_alias);
    case "JOIN": {
      const sides = [table.left, table.right].map((side) => tableOrigins(child(side), context));
      return { columns: sides.flatMap(({ columns }) => columns), isOpen: sides.some(({ isOpen }) => isOpen) };
    }
    case "EXPRESSION_LIST":
      return stacked(
        (table.values as SyntaxNode[][]).map((row) => ({
          columns: row.map((value, index) => ({ name: `col${index}`, origin: expressionOrigin(value, [], context) })),
          isOpen: false,
        })),
      );
    case "TABLE_FUNCTION": {
      const call = child(table.function);
      const origin = nodesOf(call).some((node) => node.class === "COLUMN_REF") ? "data" : "invented";
      return renamed(
        { columns: [{ name: String(call.function_name), origin }], isOpen: false },
        table.column_name_alias,
      );
    }
    case "PIVOT": {
      const source = tableOrigins(child(table.source), context);
      const origins = [
        ...source.columns.map(({ origin }) => origin),
        ...list(table.aggregates).map((item) => expressionOrigin(item, [source], context)),
      ];
      return { columns: origins.includes("invented") ? [{ origin: "invented" }] : [], isOpen: true };
    }
    default:
      return table.type === "EMPTY" ? { columns: [], isOpen: false } : sourceTable;
  }
}

function expressionOrigin(node: SyntaxNode, scopes: Relation[], context: Context): Origin {
  const judge = (expression: unknown) => expressionOrigin(child(expression), scopes, context);
  const rows: Origin =
    scopes[0]?.isOpen || scopes[0]?.columns.some(({ origin }) => origin === "data") ? "data" : "invented";
  // A threshold in a condition picks rows; it does not become a value.
  if (conditions.has(String(node.class)) || /^(COMPARE_|OPERATOR_(IS|NOT))/.test(node.type ?? "")) return rows;
  switch (node.class) {
    case "CONSTANT":
      return constantOrigin(node, context);
    case "COLUMN_REF": {
      const name = (node.column_names as string[]).at(-1) ?? "";
      return scopes.map((scope) => originIn(scope, name)).find(Boolean) ?? "invented";
    }
    case "STAR":
      return combined([rows, ...(scopes[0]?.columns.map(({ origin }) => origin) ?? [])]);
    case "CAST":
      return judge(node.child);
    case "CASE":
      return combined([rows, judge(node.else_expr), ...list(node.case_checks).map((check) => judge(check.then_expr))]);
    case "SUBQUERY": {
      const inner = originsOf(child(child(node.subquery).node), context, scopes);
      return node.subquery_type === "SCALAR" ? (inner.columns[0]?.origin ?? "data") : rows;
    }
    case "FUNCTION":
    case "WINDOW":
      return callOrigin(
        String(node.function_name),
        list(node.arguments).map(({ expression }) => child(expression)),
        rows,
        judge,
        context,
      );
    default:
      return combined(list(node.children).map(judge));
  }
}

function callOrigin(
  name: string,
  args: SyntaxNode[],
  rows: Origin,
  judge: (node: SyntaxNode) => Origin,
  context: Context,
): Origin {
  if (countingRows.test(name)) return rows;
  if (/^to_\w+s$/.test(name)) return "constant";
  const origins = (parameterised.test(name) ? args.slice(0, 1) : args).map((argument, index): Origin => {
    const value = numberIn(argument);
    if (value === undefined || context.isGiven(value)) return judge(argument);
    if (name === "*") return value === 100 || value === 1 ? "constant" : "invented";
    if (name === "/" && index === 1 && unitDivisors.has(value)) return "constant";
    return name === "-" && value === 100 ? "constant" : judge(argument);
  });
  const origin = combined(origins);
  return name === "sum" && origin === "constant" ? rows : origin;
}

function constantOrigin(node: SyntaxNode, context: Context): Origin {
  const { text = "" } = node.literal as { text?: string };
  const isHarmless = (value: number) => value === 0 || value === 1 || context.isGiven(value);
  return findMentions(text, "en").every(({ readings }) => readings.some(({ value }) => isHarmless(value)))
    ? "constant"
    : "invented";
}

function numberIn(node: SyntaxNode): number | undefined {
  if (node.class === "CAST") return numberIn(child(node.child));
  const value = Math.abs(Number((node.literal as { text?: string } | undefined)?.text));
  return Number.isNaN(value) ? undefined : value;
}

function combined(origins: Origin[]): Origin {
  if (origins.includes("invented")) return "invented";
  return origins.includes("data") ? "data" : "constant";
}

function stacked(branches: Relation[]): Relation {
  if (branches.some(({ isOpen }) => isOpen)) {
    const hasInvented = branches.some(({ columns }) => columns.some(({ origin }) => origin === "invented"));
    return { columns: hasInvented ? [{ origin: "invented" }] : [], isOpen: true };
  }
  const columns = (branches[0]?.columns ?? []).map(({ name }, index) => ({
    name,
    origin: combined(branches.map((branch) => branch.columns[index]?.origin ?? "invented")),
  }));
  return { columns, isOpen: false };
}

function renamed(relation: Relation, aliases: unknown): Relation {
  const names = (aliases ?? []) as string[];
  if (relation.isOpen && names.length > 0) return stacked([relation]);
  return {
    ...relation,
    columns: relation.columns.map((column, index) => ({ ...column, name: names[index] ?? column.name })),
  };
}
