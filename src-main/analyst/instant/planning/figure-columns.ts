import { resolvePeriod } from "../../../shared/calendar.ts";
import type { Filter, Grouping } from "../../../shared/plan.ts";
import type { Formula } from "../reading/business-figures.ts";
import type { Time } from "../reading/clauses.ts";
import { outputName } from "../wording/names.ts";
import { lengthOf } from "./compared-periods.ts";
import { definitionOf, type Outputs } from "./formulas.ts";
import { hasFlag, type Planning } from "./planning.ts";
import { growthIn } from "./splits.ts";
import { calendarOf } from "./time.ts";

interface Layout {
  groupings: Grouping[];
  /** Two selections of rows that each figure is computed for, and compared between. */
  sides?: { suffix: string; filters: Filter[] }[];
  /** The rows whose share of each figure is asked for. */
  part?: Filter[];
  /** A budget brings its own shares and running totals. */
  hasBudget: boolean;
}

/** Adds each figure with what is computed from it. Gives a look-up of the column by which a figure is ranked or tested. */
export function addFigures(
  planning: Planning,
  outputs: Outputs,
  figures: Formula[],
  { groupings, sides, part, hasBudget }: Layout,
) {
  const grow = growthIn(planning);
  const time = groupings.find((grouping) => grouping.grain ?? grouping.part);
  const derive: Outputs["derive"] = (word, figure) =>
    outputs.derive(word, figure, figures.length > 1 ? figure.of : undefined);
  const add = (figure: Formula): string => {
    if (sides) {
      const [of = "", to] = sides.map((side) => outputs.figure(figure, side));
      derive("difference", { kind: "difference", of, to });
      const growth = derive("growth", { kind: "percent_difference", of, to });
      return grow ? growth : of;
    }
    if (part) {
      const of = outputs.figure(figure, { filters: part });
      return derive("share", {
        kind: "percent",
        of,
        to: outputs.figure(figure, { suffix: outputName("overall", planning.language) }),
      });
    }
    const of = outputs.figure(figure);
    if (hasFlag(planning, "running") && time && !hasBudget) derive("running", { kind: "running_total", of });
    if (grow) {
      const yearOnYear = grow.grain === "year" && time?.grain !== "year" ? { yearOnYear: true } : {};
      derive("change", { kind: "change", of, ...yearOnYear });
      return derive("growth", { kind: "growth", of, ...yearOnYear });
    }
    if (hasFlag(planning, "share") && !hasBudget)
      derive("share", { kind: "share", of, ...(time && groupings.length > 1 && { within: [time.name] }) });
    return of;
  };
  const names = new Map(figures.map((figure) => [definitionOf(figure), add(figure)]));
  if (figures.length === 2 && hasFlag(planning, "difference") && !sides && !hasBudget) {
    const [of = "", to] = names.values();
    outputs.derive("difference", { kind: "difference", of, to });
  }
  return (figure: Formula) => names.get(definitionOf(figure)) ?? "";
}

export function periodSuffix(planning: Planning, { period }: Time, index: number): string {
  if ("unit" in period) return outputName(index === 0 ? "later" : "earlier", planning.language);
  const { start = "" } = resolvePeriod(period, calendarOf(planning));
  const grain = lengthOf(planning, period)?.grain;
  return start.slice(0, grain === "year" ? 4 : grain === "day" || grain === "week" ? 10 : 7).replaceAll("-", "_");
}
