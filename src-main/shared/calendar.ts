import type { DayRange, Grain, Period } from "./plan.ts";

export interface Calendar {
  /** ISO text. */
  today: string;
  /** From 1 to 12. */
  fiscalYearStartMonth?: number;
}

/** The user's calendar day at this moment, as ISO text. */
export function localDay(now: Date): string {
  return isoDay(now.getFullYear(), now.getMonth() + 1, now.getDate());
}

/** A month or day out of range rolls over, so month 13 is January of the next year. */
export function isoDay(year: number, month: number, day: number): string {
  return new Date(Date.UTC(year, month - 1, day)).toISOString().slice(0, 10);
}

export function partsOf(day: string): [year: number, month: number, day: number] {
  return [Number(day.slice(0, 4)), Number(day.slice(5, 7)), Number(day.slice(8, 10))];
}

/** Each grain as a whole number of days or months. */
export const grainLengths = {
  day: { unit: "day", count: 1 },
  week: { unit: "day", count: 7 },
  month: { unit: "month", count: 1 },
  quarter: { unit: "month", count: 3 },
  year: { unit: "month", count: 12 },
} as const;

/** A month after 31 January is the last day of February. */
export function addGrains(from: string, grain: Grain, times: number): string {
  const [year, month, day] = partsOf(from);
  const { unit, count } = grainLengths[grain];
  if (unit === "day") return isoDay(year, month, day + count * times);
  const [sameDay, lastDay] = [isoDay(year, month + count * times, day), isoDay(year, month + count * times + 1, 0)];
  return sameDay < lastDay ? sameDay : lastDay;
}

/** Weeks start on Monday; quarters and years count from `firstMonth`. */
export function startOf(day: string, grain: Grain, firstMonth = 1): string {
  const [year, month] = partsOf(day);
  const { unit, count } = grainLengths[grain];
  if (unit === "month") return isoDay(year, month - ((month - firstMonth + 12) % count), 1);
  return grain === "day" ? day : addGrains(day, "day", -((new Date(day).getUTCDay() + 6) % 7));
}

export function resolvePeriod(period: Period, { today, fiscalYearStartMonth }: Calendar): DayRange {
  if (!("unit" in period)) return period;
  const { unit, offset, count = 1, months, toDate } = period;
  let start = addGrains(startOf(today, unit, period.fiscal ? fiscalYearStartMonth : 1), unit, offset);
  let end = toDate ? addGrains(addGrains(today, unit, offset + count - 1), "day", 1) : addGrains(start, unit, count);
  if (months) {
    start = addGrains(start, "month", months.first - 1);
    if (months.latest && start > today) start = addGrains(start, "year", -1);
    end = addGrains(start, "month", months.count);
  }
  const back = -(period.yearsBack ?? 0);
  return { start: addGrains(start, "year", back), end: addGrains(end, "year", back) };
}
