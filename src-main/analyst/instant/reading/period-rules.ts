import { addGrains, type Calendar, isoDay, resolvePeriod } from "../../../shared/calendar.ts";
import type { Grain, Period } from "../../../shared/plan.ts";
import type { Time } from "./clauses.ts";
import { addsUp } from "./columns.ts";
import { has, isDated, isFigure, type Match, nameToken, only, type Rule, rule } from "./rules.ts";
import type { Token } from "./tokens.ts";

const timeToken = ({ whole }: Match, time: Time): Token => ({ ...whole, tags: { period: "" }, time });
const at = (match: Match, period: Period | undefined) => period && timeToken(match, { period });
const valueOf = (token: Token | undefined, tag: string) => Number(token?.tags[tag]);
const span = (start: string, grain: Grain, count = 1): Period => ({ start, end: addGrains(start, grain, count) });

function day(year: number, month: number, dayOfMonth: number): Period | undefined {
  const start = isoDay(year, month, dayOfMonth);
  return Number(start.slice(5, 7)) === month && Number(start.slice(8)) === dayOfMonth ? span(start, "day") : undefined;
}

/** The months of the year that a month, quarter or half stands for. */
function monthsOf({ tags }: Token): { first: number; count: number } {
  const count = tags.month ? 1 : tags.quarter ? 3 : 6;
  return { first: (Number(tags.month ?? tags.quarter ?? tags.half) - 1) * count + 1, count };
}

/** The months that were named without a year, in the year of another period. */
export function inYearOf(period: Period, other: Period, calendar: Calendar): Period {
  if (!("months" in period) || !period.months?.latest) return period;
  const { first, count } = period.months;
  if ("unit" in other) return other.months && !other.months.latest ? { ...other, months: { first, count } } : period;
  const year = resolvePeriod(other, calendar).start?.slice(0, 4);
  return year ? span(isoDay(Number(year), first, 1), "month", count) : period;
}

/** Rules that turn words about time into periods. Those that depend on today stay relative. */
export function periodRules(calendar: Calendar): Rule[] {
  const grainOf = (match: Match) => match.grain?.tags.grain as Grain;
  const fiscalOf = (match: Match) => (match.fiscal ? { fiscal: true } : {});
  const relative = (match: Match) => {
    const unit = grainOf(match);
    const period = { unit, offset: has(match.which, "this") ? 0 : -1, ...fiscalOf(match) };
    return timeToken(match, { period, countsBack: has(match.which, "previous") ? unit : undefined });
  };
  const lastFew = (match: Match) => {
    const [unit, count] = [grainOf(match), valueOf(match.number, "number")];
    const isSane = Number.isInteger(count) && count > 0 && count < 1000;
    return isSane && at(match, { unit, count, offset: unit === "day" ? 1 - count : -count, ...fiscalOf(match) });
  };
  const ago = (match: Match) => {
    const count = valueOf(match.number, "number");
    return Number.isInteger(count) && count > 0 && count < 1000 && at(match, { unit: grainOf(match), offset: -count });
  };
  const ofMonth = (match: Match) => {
    const dayOfMonth = Number(match.day?.tags.dayOfMonth ?? match.day?.tags.number);
    return dayOfMonth <= 31 && at(match, day(valueOf(match.year, "year"), valueOf(match.month, "month"), dayOfMonth));
  };
  const partOfYear = (match: Match) => {
    const year = match.period?.time?.period;
    if (!match.part || !year) return undefined;
    const months = monthsOf(match.part);
    if ("unit" in year)
      return year.unit === "year" && !year.count && !year.months && at(match, { ...year, toDate: undefined, months });
    if (!year.start || year.end !== addGrains(year.start, "year", 1)) return undefined;
    // A month is named by the calendar, while a fiscal year's quarters count from its start.
    const skipped = match.part.tags.month
      ? (months.first - Number(year.start.slice(5, 7)) + 12) % 12
      : months.first - 1;
    return at(match, span(addGrains(year.start, "month", skipped), "month", months.count));
  };
  const fiscalYear = (match: Match) => {
    const number = valueOf(match.number, "number");
    const firstMonth = calendar.fiscalYearStartMonth ?? 1;
    const year = (number < 100 ? 2000 + number : number) - (firstMonth > 1 ? 1 : 0);
    return Number.isInteger(year) && year > 1900 && year < 2200 && at(match, span(isoDay(year, firstMonth, 1), "year"));
  };
  const range = (match: Match) => {
    const [from, to] = [match.first?.time?.period, match.second?.time?.period];
    if (!from || !to) return undefined;
    const first = inYearOf(from, to, calendar);
    const [{ start }, { end }] = [resolvePeriod(first, calendar), resolvePeriod(to, calendar)];
    if (!start || !end || start >= end) return undefined;
    const [early, late] = ["unit" in first && first.months, "unit" in to && to.months];
    const months = early &&
      late &&
      early.latest &&
      late.first >= early.first && { ...early, count: late.first + late.count - early.first };
    return timeToken(match, {
      period: months ? { unit: "year", offset: 0, months } : { start, end },
      ends: [first, to],
    });
  };
  /** In "price between 1900 and 2000" and "sales over 2000", the numbers are not years. */
  const followsAmount = ({ before }: Match) =>
    !!only(before?.name, (term) => term.kind === "column" && isFigure(term) && !addsUp(term.column));

  return [
    rule("date", (match) => {
      const [year = 0, month = 0, dayOfMonth] = match.date?.tags.date?.split("-").map(Number) ?? [];
      if (year < 1000 || year > 3000) return undefined;
      return at(
        match,
        dayOfMonth === undefined
          ? day(year, month, 1) && span(isoDay(year, month, 1), "month")
          : day(year, month, dayOfMonth),
      );
    }),
    rule("day=digits|dayOfMonth of? month comma|of? year", (match) => !has(match.before, "top") && ofMonth(match)),
    rule("month day=digits|dayOfMonth comma? year", ofMonth),
    rule("ordinal|last fiscal? grain|halfYear", ({ whole, ordinal, fiscal, grain, after, afterNext }) => {
      const [tag, count] = has(grain, "halfYear") ? ["half", 2] : ["quarter", 4];
      const isOfYear = has(after, "year") || (has(after, "of") && has(afterNext, "year"));
      const index = has(ordinal, "last") ? (isOfYear ? count : 0) : valueOf(ordinal, "ordinal");
      const fits = index > 0 && index <= count && (tag === "half" || grain?.tags.grain === "quarter");
      return fits && [fiscal, { ...whole, tags: { [tag]: String(index) } }];
    }),
    rule("fiscal quarter of? number", ({ fiscal, quarter, number }) => [quarter, fiscal, number]),
    rule("fiscal grain? number", fiscalYear),
    rule("grain fiscal of? number", fiscalYear),
    rule("last|previous number fiscal? grain", lastFew),
    rule("number last grain", lastFew),
    rule("number grain ago", ago),
    rule("ago number grain", ago),
    rule("same grain", ({ whole }) => ({ ...whole, tags: { samePeriod: "" } })),
    rule("which=this|last|previous fiscal? grain fiscal?", relative),
    rule("grain fiscal? which=last|previous|this", (match) => !has(match.after, "period") && relative(match)),
    rule("samePeriod of|in? period", (match) => {
      const period = match.period?.time?.period;
      const isLastYear = period && "unit" in period && period.unit === "year" && period.offset === -1;
      return isLastYear ? timeToken(match, { period, countsBack: "year" }) : match.period;
    }),
    rule("day", (match) => at(match, { unit: "day", offset: valueOf(match.day, "day") })),
    rule("fiscal? toDate", (match) =>
      at(match, { unit: match.toDate?.tags.toDate as Grain, offset: 0, toDate: true, ...fiscalOf(match) }),
    ),
    rule("fiscal grain", ({ whole, grain }) =>
      nameToken(whole, {
        ...whole,
        terms: [{ kind: "time", grain: grain?.tags.grain as Grain, fiscal: true, cost: 0 }],
      }),
    ),
    rule("grain fiscal", ({ whole, grain }) =>
      nameToken(whole, {
        ...whole,
        terms: [{ kind: "time", grain: grain?.tags.grain as Grain, fiscal: true, cost: 0 }],
      }),
    ),
    rule("between first=year and second=year", (match) => {
      const plain = (token?: Token) => token && { ...token, tags: { number: token.tags.number } };
      return followsAmount(match) && [match.between, plain(match.first), match.and, plain(match.second)];
    }),
    rule(
      "grain is|of? year",
      ({ grain, year, before }) => grain?.tags.grain === "year" && !has(before, "by", "each", "per", "ask") && year,
    ),
    rule("name? is? cmp? year", (match) => {
      const { name, is, cmp, year, before } = match;
      const isDate = !!only(name?.name, isDated);
      const bound = { ">": "after", ">=": "since", "<": "before", "<=": "until" }[cmp?.tags.cmp ?? ""];
      const isNumber = cmp
        ? !isDate && !has(cmp, "bound")
        : !!(is && only(name?.name, isFigure)) || (!name && has(before, "cmp"));
      if (isNumber) return [name, is, cmp, year && { ...year, tags: { number: year.tags.number } }];
      const period = at({ ...match, whole: year ?? match.whole }, span(isoDay(valueOf(year, "year"), 1, 1), "year"));
      return [
        name,
        is,
        (cmp && bound && { ...cmp, tags: { ...(has(cmp, "to") && { to: "" }), bound } }) || undefined,
        period,
      ];
    }),
    rule(
      "grain of month",
      ({ grain, month, before }) => grain?.tags.grain === "month" && !has(before, "by", "each", "per") && month,
    ),
    rule("part=month|quarter|half comma|of|in|per? period", partOfYear),
    rule("period part=quarter|half", partOfYear),
    rule("part=quarter|half of? grain", ({ part, grain }) => grain?.tags.grain === "year" && part),
    rule("last? part=month|quarter|half", (match) => {
      const months = match.part && monthsOf(match.part);
      const thisMonth = Number(calendar.today.slice(5, 7));
      const isUnderWay = match.last && months && thisMonth >= months.first && thisMonth < months.first + months.count;
      return months && at(match, { unit: "year", offset: isUnderWay ? -1 : 0, months: { ...months, latest: true } });
    }),
    rule("between first=period and second=period", range),
    rule("from? first=period to second=period", (match) => !(has(match.before, "vs") && !match.from) && range(match)),
    rule(
      "comparative|sup|top in? first=period vs in? second=period",
      ({ first, vs, second }) => /than|que/.test(vs?.text ?? "") && [first, vs, second],
    ),
    rule("bound period", (match) => {
      const { start, end } = resolvePeriod(match.period?.time?.period ?? {}, calendar);
      const bounds = { since: { start }, after: { start: end }, before: { end: start }, until: { end } };
      return at(match, bounds[match.bound?.tags.bound as keyof typeof bounds]);
    }),
    rule("first=period and? second=period", (match) => {
      const [first, second] = [match.first?.time?.period, match.second?.time?.period];
      if (!first || !second) return undefined;
      if ("unit" in first || "unit" in second) return undefined;
      return (
        !!first.start &&
        !first.end &&
        !!second.end &&
        !second.start &&
        at(match, { start: first.start, end: second.end })
      );
    }),
    rule("soFar? in? period soFar?", (match) => {
      const period = match.period?.time?.period;
      const isCurrent = period && "unit" in period && period.offset === 0 && !period.months;
      return match.soFar && (isCurrent ? at(match, { ...period, toDate: true }) : match.period);
    }),
    rule("name is|in|of|from* period", ({ whole, name, period, before }) => {
      const date = only(name?.name, isDated);
      const isAskedFor = has(before, "by", "per", "each", "ask", "agg", "sup", "top", "count") || date?.isImplied;
      return (
        date &&
        period?.time &&
        !isAskedFor &&
        !has(name, "grain") && { ...whole, tags: period.tags, time: { ...period.time, name: date } }
      );
    }),
  ];
}
