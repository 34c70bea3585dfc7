import { columnIn, factOf, tableIn } from "../../../query/plan/context.ts";
import { holdsMonths } from "../../../query/plan/dates.ts";
import { addGrains, resolvePeriod, startOf } from "../../../shared/calendar.ts";
import { conditionsIn } from "../../../shared/plan.ts";
import { hasUnused } from "../planning/planning.ts";
import { calendarOf, coverageOf, datesOf } from "../planning/time.ts";
import { means } from "../vocabulary/meanings.ts";
import { spaced } from "./names.ts";
import type { PlanWords } from "./plan-words.ts";
import { capitalised } from "./result-words.ts";

/** What a reader should know before quoting a figure: the time that it covers, and what it does and does not count. */
export function caveatsOf(words: PlanWords): string[] {
  const { plan, scene, say } = words;
  const [first] = plan.measures;
  if (!first) return [];
  const fact = tableIn(scene.schema, factOf(plan, first, scene.schema));
  const conditions = conditionsIn([...plan.filters, ...plan.measures.flatMap(({ filters = [] }) => filters)]);
  const isUsed = (name: string) => [...conditions, ...plan.groupings].some(({ column }) => column === name);
  const discount = plan.measures.some(({ times }) => times) && fact.columns.find((column) => means(column, "discount"));
  const status =
    first.aggregate === "sum" &&
    fact.columns.find((column) => means(column, "status", "state") && !isUsed(column.name));
  const voided = status
    ? (status.values ?? []).slice(0, 20).filter((name) => means({ name }, "cancelled", "returned"))
    : [];
  const isLowest =
    plan.ranking?.limit &&
    plan.ranking.direction === "asc" &&
    plan.groupings.some(({ table, grain }) => table !== fact.sqlName && !grain && hasUnused(scene.schema, table));
  return [
    ...timeCaveats(words),
    discount && say("beforeDiscount", { of: spaced(discount.name) }),
    status &&
      voided.length > 0 &&
      say("everyStatus", { of: spaced(status.name), value: words.list(voided, "disjunction") }),
    isLowest && say("leftOut", { of: words.table(fact.sqlName) }),
  ].filter((caveat) => typeof caveat === "string");
}

function timeCaveats(words: PlanWords): string[] {
  const { plan, scene, say } = words;
  const { schema } = scene;
  const [first] = plan.measures;
  const periods = conditionsIn([...plan.filters, ...plan.measures.flatMap(({ filters = [] }) => filters)]).filter(
    (each) => "period" in each,
  );
  const time = plan.groupings.find(({ grain }) => grain);
  const named = periods[0] ?? time;
  const [own, other] = first ? datesOf(scene, tableIn(schema, factOf(plan, first, schema))) : [];
  const date = named
    ? { table: tableIn(schema, named.table), column: columnIn(schema, named) }
    : other
      ? undefined
      : own;
  const covered = date && coverageOf(date);
  if (!covered) return [];
  const dataEnd = addGrains(covered.last, "day", 1);
  const ranges = periods.map(({ period }) => resolvePeriod(period, calendarOf(scene)));
  const covers = say("covers", { value: words.period({ start: covered.first, end: dataEnd }) });
  if (ranges.some(({ start = "", end = "9" }) => start >= dataEnd || end <= covered.first)) return [covers];

  // A few days without rows at either end are a weekend, and not a gap.
  const slack = 4;
  const lastEnd =
    ranges.length > 0
      ? ranges
          .map(({ end = dataEnd }) => end)
          .toSorted()
          .at(-1)
      : time?.grain && addGrains(startOf(covered.last, time.grain), time.grain, 1);
  const firstStart = ranges.map(({ start = covered.first }) => start).toSorted()[0];
  const isRunning =
    !!lastEnd &&
    lastEnd > dataEnd &&
    (lastEnd > addGrains(scene.today, "day", 1) || lastEnd > addGrains(dataEnd, "day", slack));
  const monthly = periods[0]?.also?.find(
    (ref) => holdsMonths(columnIn(schema, ref)) || means(tableIn(schema, ref.table), "budget"),
  );
  return [
    ranges.length === 0 && covers,
    isRunning && say("ends", { day: words.day(covered.last) }),
    firstStart &&
      addGrains(firstStart, "day", slack) < covered.first &&
      say("starts", { day: words.day(covered.first) }),
    monthly && !lastEnd?.endsWith("-01") && say("wholeMonth", { of: capitalised(words.table(monthly.table)) }),
  ].filter((caveat) => typeof caveat === "string" && caveat !== "") as string[];
}
