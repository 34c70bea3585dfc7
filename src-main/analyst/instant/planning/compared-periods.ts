import { addGrains, resolvePeriod } from "../../../shared/calendar.ts";
import { Grain, type Period } from "../../../shared/plan.ts";
import { clausesOf, type Time } from "../reading/clauses.ts";
import { inYearOf } from "../reading/period-rules.ts";
import { ensure, hasFlag, type Planning } from "./planning.ts";
import { calendarOf, settled, type Timeline } from "./time.ts";

/** A period's length, as a number of the largest grain that fits. */
export function lengthOf(planning: Planning, period: Period): { grain: Grain; count: number } | undefined {
  if ("unit" in period && !period.months) return { grain: period.unit, count: period.count ?? 1 };
  const { start, end } = resolvePeriod(period, calendarOf(planning));
  if (!start || !end) return undefined;
  for (const grain of Grain.options.toReversed()) {
    for (let count = 1; count <= 366 && addGrains(start, grain, count) <= end; count++) {
      if (addGrains(start, grain, count) === end) return { grain, count };
    }
  }
  return undefined;
}

function yearBefore(period: Period): Period {
  if ("unit" in period) return { ...period, yearsBack: (period.yearsBack ?? 0) + 1 };
  return {
    start: period.start && addGrains(period.start, "year", -1),
    end: period.end && addGrains(period.end, "year", -1),
  };
}

function periodBefore(planning: Planning, period: Period): Period {
  const length = lengthOf(planning, period);
  ensure(length);
  if ("unit" in period && !period.months) return { ...period, offset: period.offset - length.count };
  const { start = "" } = resolvePeriod(period, calendarOf(planning));
  return { start: addGrains(start, length.grain, -length.count), end: start };
}

/** A period that is still running is set against as much of the earlier one. */
function soFar(period: Period): Period {
  return "unit" in period && period.offset === 0 && !period.months && period.unit !== "day"
    ? { ...period, toDate: true }
    : period;
}

/** The two periods that a question compares, the later one first; or nothing if it compares none. */
export function comparedPeriods(
  planning: Planning,
  timeline: Timeline,
  grain: Grain | undefined,
): [Time, Time] | undefined {
  const times = clausesOf(planning.clauses, "period");
  const [grow] = clausesOf(planning.clauses, "grow");
  const [first, second, third] = times;
  if (!first) return undefined;
  const at = (period: Period): Time => ({ name: first.name, period });
  const ordered = (a: Period, b: Period): [Time, Time] => {
    const [startA = "", startB = ""] = [a, b].map((period) => resolvePeriod(period, calendarOf(planning)).start);
    ensure(startA !== startB);
    return startA > startB ? [at(a), at(b)] : [at(b), at(a)];
  };

  if (!second) {
    if (first.ends && !grain && (grow || hasFlag(planning, "compare"))) return ordered(...first.ends);
    const period = soFar(settled(planning, timeline, first.period));
    const length = lengthOf(planning, period);
    if (!grow) return undefined;
    if (grow.grain === "year")
      return length?.grain === "year" && length.count > 1 ? undefined : ordered(period, yearBefore(period));
    const step = grow.grain ?? grain;
    if (step && (step !== length?.grain || length.count > 1)) return undefined;
    // "Growth compared with last year" does not say of which period.
    ensure(!hasFlag(planning, "compare"));
    return ordered(period, periodBefore(planning, period));
  }

  ensure(!third);
  const calendar = calendarOf(planning);
  const [main, other] = first.countsBack && !second.countsBack ? [second, first] : [first, second];
  const own = settled(planning, timeline, inYearOf(main.period, other.period, calendar));
  const theirs = settled(planning, timeline, inYearOf(other.period, own, calendar));
  const [ownLength, theirLength] = [lengthOf(planning, own), lengthOf(planning, theirs)];
  ensure(ownLength && theirLength);
  const isLastYear = "unit" in theirs && theirs.unit === "year" && theirs.offset === -1 && !theirs.months;
  const isPartOfYear = ownLength.grain !== "year" || ("toDate" in own && !!own.toDate);
  if (other.countsBack === "year" || (isLastYear && isPartOfYear)) {
    const period = other.countsBack ? soFar(own) : own;
    ensure(hasFlag(planning, "compare") || grow || other.countsBack);
    return ordered(period, yearBefore(period));
  }
  if (other.countsBack) {
    ensure(other.countsBack === ownLength.grain);
    return ordered(own, periodBefore(planning, own));
  }
  ensure(ownLength.grain === theirLength.grain && ownLength.count === theirLength.count);
  return ordered(own, theirs);
}
