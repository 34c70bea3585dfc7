import { quoteName } from "../../engine/quote.ts";
import { isoDay } from "../../shared/calendar.ts";
import type { Value } from "../../shared/cell.ts";
import { isTemporal, kindOf } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { argumentsOf, nameOf, type Node, ownNodes, textOf } from "../sql/nodes.ts";
import { groupsOf, labelOf, type Scope, type StoredField, storedFieldOf } from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { finding } from "./messages.ts";

const partsOf = (day: string) => day.slice(0, 10).split("-").map(Number) as [number, number, number];

function daysAfter(day: string, days: number): string {
  const [year, month, date] = partsOf(day);
  return isoDay(year, month, date + days);
}

/** `<= '2024-03-31'` on times of day, which stops at that day's first instant. */
export const rangeCutsLastDay: Check = async function* (scope, { prober, locale }) {
  for (const node of scope.nodes) {
    const [subject, bound] = upperBoundOf(node);
    const day = textOf(bound?.child ?? bound);
    const field = day && /^\d{4}-\d\d-\d\d$/.test(day) ? storedFieldOf(scope, subject) : undefined;
    if (!day || !field || (kindOf(field.type) !== "timestamp" && field.type !== "VARCHAR")) continue;
    const [column, next] = [quoteName(field.name), daysAfter(day, 1)];
    if (await prober.holds(field.relation.stored, `${column} > '${day}' AND ${column} < '${next}'`))
      yield finding("warning", locale, "range-cuts-last-day", { column: labelOf(field), day, next });
  }
};

function upperBoundOf({ type, input, upper, left, right }: Node): (Node | undefined)[] {
  if (type === "COMPARE_BETWEEN") return [input, upper];
  if (type === "COMPARE_LESSTHANOREQUALTO" || type === "COMPARE_EQUAL") return [left, right];
  return type === "COMPARE_GREATERTHANOREQUALTO" ? [right, left] : [];
}

const periods = ["day", "week", "month", "quarter", "year"] as const;
type Period = (typeof periods)[number];

/** Figures by period, where the data stops part of the way through the last one. */
export const incompletePeriod: Check = async function* (scope, inspection) {
  if (inspection.isSchemaOnly) return;
  const grains = ownNodes(groupsOf(scope)).flatMap((node) => grainOf(scope, node) ?? []);
  const [finest] = grains.toSorted((a, b) => periods.indexOf(a.period) - periods.indexOf(b.period));
  if (!finest || finest.period === "day") return;
  const { field, period } = finest;
  const day = await lastDayOf(field, inspection);
  if (!day) return;
  const { start, end } = boundsOf(period, day);
  // A business's data may well stop on the Friday before a period ends.
  if (daysAfter(day, 2) >= end || (await isMonthlyAndComplete(field, day, end, inspection))) return;
  if (inspection.frame.head.some((row) => showsPeriod(row, period, start)))
    yield finding("note", inspection.locale, "incomplete-period", { column: labelOf(field), day, period });
};

function grainOf(scope: Scope, call: Node): { field: StoredField; period: Period } | undefined {
  const inputs = argumentsOf(call);
  const field = inputs
    .map((input) => storedFieldOf(scope, input.child ?? input))
    .find((each) => each && isTemporal(each.type));
  if (!field) return undefined;
  const written = inputs.map(textOf).find(Boolean) ?? "";
  const formats = [/%-?[dj]/, /%[WUV]/, /%-?[mbB]/, /^$/, /%[Yy]/];
  const period =
    nameOf(call) === "strftime"
      ? periods[formats.findIndex((format) => format.test(written))]
      : periods.find((each) => each === (written.toLowerCase() || nameOf(call)));
  return period && { field, period };
}

async function lastDayOf(field: StoredField, { prober, known }: Inspection) {
  const { stored } = field.relation;
  const sql = `SELECT max(${quoteName(field.name)}) FROM ${stored.sql}`;
  const last = known.profileOf(field)?.max ?? (await prober.fact([stored], sql))?.[0]?.[0];
  return typeof last === "string" && /^\d{4}-/.test(last) ? last.slice(0, 10) : undefined;
}

function boundsOf(period: Period, day: string): { start: string; end: string } {
  if (period === "week") {
    const start = daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));
    return { start, end: daysAfter(start, 6) };
  }
  const [year, month] = partsOf(day);
  const months = period === "month" ? 1 : period === "quarter" ? 3 : 12;
  const first = month - ((month - 1) % months);
  return { start: isoDay(year, first, 1), end: isoDay(year, first + months, 0) };
}

/** Monthly data is often dated the first, and then the first stands for the whole month. */
async function isMonthlyAndComplete({ relation, name }: StoredField, day: string, end: string, { prober }: Inspection) {
  return day === `${end.slice(0, 8)}01` && !(await prober.holds(relation.stored, `day(${quoteName(name)}) <> 1`));
}

function showsPeriod(row: Value[], period: Period, start: string): boolean {
  const cells = row.map(plainText);
  const [year, month] = partsOf(start);
  if (cells.some((cell) => cell.startsWith(start) || cell === start.slice(0, 7))) return true;
  const number = { day: 0, week: 0, month, quarter: Math.ceil(month / 3), year }[period];
  return cells.includes(String(year)) && cells.some((cell) => Number(cell) === number);
}
