import type { SchemaTable } from "../../../catalog/schema.ts";
import { holdsMonths } from "../../../query/plan/dates.ts";
import { addGrains, type Calendar, partsOf, resolvePeriod } from "../../../shared/calendar.ts";
import { kindOf } from "../../../shared/column-kind.ts";
import type { Condition, Grouping, Period, SharedColumn } from "../../../shared/plan.ts";
import { fold } from "../../../shared/words.ts";
import { holdsSales } from "../reading/business-figures.ts";
import type { Time } from "../reading/clauses.ts";
import { type Field, fieldsOf, holdsDates, holdsYears, refOf } from "../reading/columns.ts";
import type { Scene } from "../reading/grammar.ts";
import type { Term } from "../reading/terms.ts";
import { keywords } from "../vocabulary/keywords.ts";
import { means, meaningsOfName } from "../vocabulary/meanings.ts";
import { outputName } from "../wording/names.ts";
import { ensure, type Planning, reaches } from "./planning.ts";

/** Where a question's times are looked up: the tables that are counted, and others whose rows are its events. */
export interface Timeline {
  facts: SchemaTable[];
  events: SchemaTable[];
}

export const calendarOf = ({ today, schema }: Scene): Calendar => ({
  today,
  fiscalYearStartMonth: schema.fiscalYearStartMonth,
});

const isParty = (table: SchemaTable) =>
  means(table, "customer", "product", "seller", "store", "supplier", "employee", "user") && !holdsSales(table);

/** The dates by which a table's rows are placed in time: its own, else those of what it belongs to. The likeliest are kept. */
export function datesOf(scene: Scene, fact: SchemaTable): Field[] {
  const { tables } = scene.schema;
  const datesIn = (table: SchemaTable) => {
    const fields = fieldsOf(table).filter(({ column }) => !means(column, "birth"));
    const dates = fields.filter(({ column }) => holdsDates(column));
    return dates.length > 0 ? dates : fields.filter(({ column }) => holdsYears(column));
  };
  const own = datesIn(fact);
  const dates =
    own.length > 0 ? own : tables.filter((table) => !isParty(table) && reaches(scene, fact, table)).flatMap(datesIn);
  const isMain = ({ table, column }: Field) =>
    meaningsOfName(column).every((word) =>
      ["date", "year", "revenue", "order", "invoice", "transaction", ...meaningsOfName(table)].includes(word),
    );
  return dates.length > 1 && dates.some(isMain) ? dates.filter(isMain) : dates;
}

function dateOf(planning: Planning, fact: SchemaTable, events: SchemaTable[]): Field {
  const ofEvents = events
    .filter((table) => !reaches(planning, fact, table))
    .flatMap((table) => datesOf(planning, table));
  const own = datesOf(planning, fact);
  const dates = ofEvents.length > 0 && (own.length === 0 || isParty(fact)) ? ofEvents : own;
  ensure(dates.length > 0, "noDate");
  ensure(dates === ofEvents || ofEvents.every(({ column }) => own.some((date) => date.column === column)));
  // "Customers in 2024" could mean those who joined then or those who bought then.
  const hasSales = planning.schema.tables.some(
    (table) => holdsSales(table) && table !== fact && reaches(planning, table, fact),
  );
  ensure(dates === ofEvents || !isParty(fact) || !hasSales, "noDate");
  const [date, ...others] = [...new Map(dates.map((field) => [field.column, field])).values()];
  ensure(
    date && others.length === 0,
    "ambiguous",
    [],
    dates.map(({ column }) => column.name),
  );
  return date;
}

/** The date of each counted table. One that the question names is used wherever it says anything about time. */
function dateFields(planning: Planning, { facts, events }: Timeline): Field[] {
  const named = planning.clauses.flatMap((clause) =>
    (clause.kind === "period" || clause.kind === "date") && clause.name ? [planning.choose(clause.name)] : [],
  );
  const [date] = named;
  return date?.kind === "column" ? [date] : facts.map((fact) => dateOf(planning, fact, events));
}

function shared(fields: Field[]): SharedColumn {
  const [first, ...others] = [...new Map(fields.map((field) => [field.column, refOf(field)])).values()];
  ensure(first);
  return others.length > 0 ? { ...first, also: others } : first;
}

export function timeGroupings(
  planning: Planning,
  timeline: Timeline,
  { grain, part, fiscal }: Extract<Term, { kind: "time" }>,
): Grouping[] {
  const dates = dateFields(planning, timeline);
  const name = outputName(grain ?? part ?? "", planning.language);
  if (dates.every(({ column }) => holdsDates(column))) {
    ensure(part !== "hour" || dates.every(({ column }) => kindOf(column.type) === "timestamp"), "noDate");
    ensure(!(grain === "day" || grain === "week" || part === "weekday") || !dates.some(isMonthly), "noDate");
    return [{ name, ...shared(dates), ...(grain ? { grain } : { part }), ...(fiscal && { fiscal }) }];
  }
  ensure(!fiscal && dates.every(({ column }) => holdsYears(column)), "noDate");
  const year = { name: outputName("year", planning.language), ...shared(dates) };
  if (grain === "year") return [year];
  ensure(grain === "month" || grain === "quarter", "noDate");
  return [year, { name, ...shared(dates.map(({ table }) => calendarColumn(table, grain))) }];
}

function calendarColumn(table: SchemaTable, concept: "month" | "quarter"): Field {
  const found = fieldsOf(table).find(({ column }) => meaningsOfName(column).join() === concept);
  ensure(found, "noDate");
  return found;
}

/** Whether a column's dates each stand for a whole month, as a budget's do. */
function isMonthly({ table, column }: Field): boolean {
  const startsMonths = [column.min, column.max].every((day) => typeof day === "string" && day.slice(8) === "01");
  return holdsMonths(column) || (startsMonths && (means(table, "budget") || means(column, "month")));
}

/** The first and last day that a column holds, where its profile is sure of them. */
export function coverageOf({ column }: Field): { first: string; last: string } | undefined {
  if (column.sampled || column.unprofiled) return undefined;
  if (holdsMonths(column)) {
    const months = column.values?.toSorted() ?? [];
    return { first: `${months[0]}-01`, last: addGrains(addGrains(`${months.at(-1)}-01`, "month", 1), "day", -1) };
  }
  const { min, max } = column;
  const isDay = (value: unknown): value is string => typeof value === "string" && /^\d{4}-\d\d-\d\d/.test(value);
  if (isDay(min) && isDay(max)) return { first: min.slice(0, 10), last: max.slice(0, 10) };
  return holdsYears(column) && typeof min === "number"
    ? { first: `${min}-01-01`, last: `${Number(max)}-12-31` }
    : undefined;
}

/** "March" is the latest March that the data has, which in an old sheet is not this year's. */
export function settled(planning: Planning, timeline: Timeline, period: Period): Period {
  if (!("unit" in period) || !period.months?.latest) return period;
  const [date] = dateFields(planning, timeline);
  const last = date && coverageOf(date)?.last;
  const calendar = calendarOf(planning);
  const isAfterData = last && (resolvePeriod(period, calendar).start ?? "") > last;
  return isAfterData ? resolvePeriod({ ...period, offset: 0 }, { ...calendar, today: last }) : period;
}

export function periodConditions(planning: Planning, timeline: Timeline, time: Time): Condition[] {
  const named = time.name && planning.choose(time.name);
  const dates = named?.kind === "column" ? [named] : dateFields(planning, timeline);
  const period = settled(planning, timeline, time.period);
  const { start, end } = resolvePeriod(period, calendarOf(planning));
  ensure(!dates.some(isMonthly) || (start ?? "01").endsWith("01"), "noDate");
  const isWholeYears = [start, end].every((day) => !day || day.endsWith("-01-01"));
  const [date, other] = dates;
  if (dates.every(({ column }) => holdsDates(column) || (isWholeYears && kindOf(column.type) === "integer")))
    return [{ ...shared(dates), period }];

  // Years kept as text, or a year and a month in two columns.
  ensure(date && dates.every(({ column }) => holdsYears(column)), "noDate");
  const years = (date.column.values ?? []).filter(
    (year) => `${year}-01-01` >= (start ?? "") && `${year}-01-01` < (end ?? "9"),
  );
  if (isWholeYears) {
    ensure(years.length > 0 && !other && !date.column.partial, "noDate");
    return [{ ...refOf(date), comparison: "=", values: years }];
  }
  ensure(start?.endsWith("-01") && end?.endsWith("-01") && !other, "noDate");
  const [[year, first], [lastYear, last]] = [partsOf(start ?? ""), partsOf(addGrains(end ?? "", "day", -1))];
  const month = calendarColumn(date.table, "month");
  const wanted = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const values =
    kindOf(month.column.type) === "integer"
      ? wanted
      : month.column.values?.filter((value) => wanted.includes(monthNumber(value)));
  ensure(
    year === lastYear &&
      values?.length &&
      (month.column.values ?? []).every(monthNumber) &&
      Number(month.column.max) <= 12,
    "noDate",
  );
  return [
    { ...refOf(date), comparison: "=", values: [kindOf(date.column.type) === "integer" ? year : String(year)] },
    { ...refOf(month), comparison: "=", values },
  ];
}

/** From 1 to 12 for a month's number, name or first three letters in any of the languages; otherwise 0. */
function monthNumber(text: string): number {
  if (/^\d{1,2}$/.test(text)) return Number(text);
  const word = fold(text).replace(/\.$/, "");
  for (const { keys } of Object.values(keywords)) {
    for (const [phrase, tags] of keys) {
      const month = (phrase === word || phrase.slice(0, 3) === word) && tags.find((tag) => tag.startsWith("month:"));
      if (month) return Number(month.slice("month:".length));
    }
  }
  return 0;
}
