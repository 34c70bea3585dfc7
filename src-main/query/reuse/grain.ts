import { isoDay } from "../../shared/calendar.ts";
import { argumentsOf, nameOf, type Node, textOf } from "../sql/nodes.ts";
import { fieldOf, type Scope } from "../sql/scope.ts";

/** How much of a column's value a query looks at, from the least to the most. */
export const grains = ["month", "day", "exact"] as const;
export type Grain = (typeof grains)[number];

export const isAsFine = (held: Grain, needed: Grain) => grains.indexOf(held) >= grains.indexOf(needed);

const monthUnits = new Set(["year", "quarter", "month", "monthname", "last_day"]);
const dayUnits = new Set(["day", "week", "dayname", "dayofweek", "dayofmonth", "dayofyear", "dow", "isodow"]);
const unitFunctions = new Set(["date_trunc", "datetrunc", "date_part", "datepart"]);

/** The references to dates and timestamps that would give the same result if the value were cut to its month or day. */
export function coarseUses(scope: Scope): Map<Node, Grain> {
  const uses = new Map<Node, Grain>();
  // Parents come first, so year(at::DATE) is settled before its cast is met.
  for (const node of scope.nodes) {
    const [subject, grainFor] = readingIn(node) ?? [];
    const column = castTypeOf(subject) ? subject?.child : subject;
    const type = fieldOf(scope, column)?.type;
    if (!column || uses.has(column) || (type !== "DATE" && type !== "TIMESTAMP")) continue;
    const grain = grainFor?.((castTypeOf(subject) ?? type) === "DATE");
    if (grain === "month" || (grain === "day" && type === "TIMESTAMP")) uses.set(column, grain);
  }
  return uses;
}

function readingIn(node: Node): [subject: Node | undefined, grainFor: (isDate: boolean) => Grain] | undefined {
  const [first, second, ...others] = argumentsOf(node);
  const name = nameOf(node);
  if (castTypeOf(node) === "DATE") return [node, () => "day"];
  if (node.class === "FUNCTION" && others.length === 0) {
    if (name === "strftime") return [first, () => formatGrain(textOf(second))];
    if (unitFunctions.has(name)) return [second, () => unitGrain(textOf(first)?.toLowerCase() ?? "")];
    return second ? undefined : [first, () => unitGrain(name)];
  }
  switch (node.type) {
    case "COMPARE_GREATERTHANOREQUALTO":
    case "COMPARE_LESSTHAN":
      return [node.left, () => startGrain(node.right)];
    case "COMPARE_LESSTHANOREQUALTO":
    case "COMPARE_GREATERTHAN":
      return [node.left, (isDate) => endGrain(node.right, isDate)];
    case "COMPARE_BETWEEN":
      return [node.input, (isDate) => (startGrain(node.lower) === "month" ? endGrain(node.upper, isDate) : "exact")];
    default:
      return undefined;
  }
}

const unitGrain = (unit: string): Grain => (monthUnits.has(unit) ? "month" : dayUnits.has(unit) ? "day" : "exact");

function formatGrain(format = "%"): Grain {
  if (/^([^%]|%-?[YymbB])*$/.test(format)) return "month";
  return /^([^%]|%-?[YymbBdaAj])*$/.test(format) ? "day" : "exact";
}

function startGrain(bound: Node | undefined): Grain {
  const [, , day] = midnightOf(bound) ?? [];
  return day === undefined ? "exact" : day === 1 ? "month" : "day";
}

/** An inclusive end takes in a whole month only for dates: a timestamp stops at that day's first instant. */
function endGrain(bound: Node | undefined, isDate: boolean): Grain {
  const [year = 0, month = 0, day] = midnightOf(bound) ?? [];
  return isDate && day === Number(isoDay(year, month + 1, 0).slice(8)) ? "month" : "exact";
}

function midnightOf(bound: Node | undefined): number[] | undefined {
  const text = textOf(castTypeOf(bound) ? bound?.child : bound) ?? "";
  return /^([12]\d{3})-(\d\d)-(\d\d)(?: 00:00:00)?$/.exec(text)?.slice(1).map(Number);
}

function castTypeOf(node: Node | undefined): "DATE" | "TIMESTAMP" | undefined {
  const target = node?.class === "CAST" ? (node.type_expr as Node | undefined) : undefined;
  const type = target?.children ? undefined : (target?.type_name as string | undefined)?.toUpperCase();
  return type === "DATE" || type === "TIMESTAMP" ? type : undefined;
}
