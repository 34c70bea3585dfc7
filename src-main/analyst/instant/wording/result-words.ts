import type { Dataframe } from "../../../engine/dataframe.ts";
import { addGrains, isoDay } from "../../../shared/calendar.ts";
import { isNumeric } from "../../../shared/column-kind.ts";
import { formatValue } from "../../../shared/format-value.ts";
import type { Grouping } from "../../../shared/plan.ts";
import type { Figure } from "../../../shared/request.ts";
import { dateWords, type PlanWords } from "./plan-words.ts";

const maxNamed = 8;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The result in a few sentences. Every figure is printed from the dataframe, and says where it stands. */
export function describeResult(words: PlanWords, { uuid, frame }: { uuid: string; frame: Dataframe }) {
  const { plan, say, scene } = words;
  const figures: Figure[] = [];
  const rows = frame.head;
  const indexOf = (name: string) => frame.columns.findIndex((column) => column.name === name);
  const valueAt = (row: number, name: string) => rows[row]?.[indexOf(name)] ?? null;
  const print = (row: number, name: string): string => {
    const [value, column] = [valueAt(row, name), frame.columns[indexOf(name)]];
    if (value === null || !column) return say("blank");
    const grouping = plan.groupings.find((each) => each.name === name);
    const time = grouping && timeWords(words, grouping, formatValue(value, { name, type: "" }, "en"));
    if (time) return time;
    const text = formatValue(value, column, scene.language);
    if (!isNumeric(column.type)) return text;
    figures.push({ text, cell_uuid: uuid, row, column: name });
    return column.unit && column.unit !== "%" ? `${text} ${column.unit}` : text;
  };
  const shown = frame.columns.map(({ name }) => name);
  const isGrouping = (name: string) => plan.groupings.some((grouping) => grouping.name === name);
  const keys = shown.filter((name) => isGrouping(name) && name !== (plan.measures.length === 0 && plan.ranking?.by));
  const values = shown.filter((name) => !keys.includes(name));
  const nameOf = (row: number) =>
    keys
      .slice(0, 3)
      .map((name) => print(row, name))
      .join(" · ");
  const pairs = (row: number, names: string[]) =>
    names.map((name) => `${capitalised(words.label(name))}: ${print(row, name)}.`);
  const some = (indexes: number[], total = indexes.length) =>
    words.list([...indexes.slice(0, maxNamed).map(nameOf), ...(total > maxNamed ? [say("others")] : [])]);
  const all = rows.map((_, row) => row);
  const isWhole = rows.length === frame.rowCount;
  // The figure that was asked for is the one that the others lead up to.
  const main =
    values.findLast((name) =>
      plan.derived?.some((each) => each.name === name && ["ratio", "percent"].includes(each.kind)),
    ) ?? values[0];
  const time = plan.groupings.find(({ grain, part }) => grain ?? part);

  const ranked = (by: string, direction: string): string[] => {
    const leaders = all.filter((row) => valueAt(row, by) === valueAt(0, by));
    const name = some(leaders);
    const lead = say(leaders.length > 1 ? "tie" : "leads", {
      name,
      direction,
      of: words.label(by),
      value: print(0, by),
    });
    const details =
      leaders.length === 1
        ? pairs(0, values.filter((other) => other !== by && valueAt(0, other) !== null).slice(0, 4))
        : [];
    const next = all
      .slice(leaders.length, 3)
      .filter((row) => valueAt(row, by) !== null)
      .map((row) => `${nameOf(row)} (${print(row, by)})`);
    return [capitalised(lead), ...details, ...(next.length > 0 ? [say("next", { list: words.list(next) })] : [])];
  };
  const series = (of: string): string[] => {
    const filled = all.filter((row) => valueAt(row, of) !== null);
    const [first = 0, last = 0] = [filled[0], filled.at(-1)];
    const peak = filled.reduce(
      (best, row) => (Number(valueAt(row, of)) > Number(valueAt(best, of)) ? row : best),
      first,
    );
    const span = {
      of: capitalised(words.label(of)),
      first: print(first, of),
      start: nameOf(first),
      last: print(last, of),
      end: nameOf(last),
    };
    const latest = values.filter((name) => name !== of && valueAt(last, name) !== null).slice(0, 3);
    return [
      say("series", span),
      ...(peak === first || peak === last ? [] : [say("peak", { value: print(peak, of), name: nameOf(peak) })]),
      ...(latest.length > 0 ? [`${capitalised(nameOf(last))} — ${pairs(last, latest).join(" ")}`] : []),
    ];
  };
  const sentences = (): string[] => {
    if (rows[0]?.every((value) => value === null) ?? true) return [say("empty")];
    if (keys.length === 0 && rows.length === 1) return pairs(0, values);
    const { ranking } = plan;
    const sortedBy =
      ranking?.by ??
      (time || plan.measures.length === 0 ? undefined : plan.measures.find(({ hidden }) => !hidden)?.name);
    if (
      keys.length > 0 &&
      sortedBy &&
      values.includes(sortedBy) &&
      !ranking?.within &&
      (ranking?.limit ?? (rows.length > 1 && plan.measures.length > 0))
    ) {
      const top =
        main && !ranking && main !== sortedBy && isWhole ? undefined : ranked(sortedBy, ranking?.direction ?? "desc");
      return (
        top ?? [
          `${capitalised(words.label(main ?? ""))}: ${words.list(all.slice(0, maxNamed).map((row) => `${nameOf(row)} ${print(row, main ?? "")}`))}${rows.length > maxNamed ? "…" : "."}`,
        ]
      );
    }
    if (rows.length === 1) return pairs(0, shown.slice(0, maxNamed));
    if (time && keys.length === 1 && main && isWhole && !ranking && !plan.thresholds) return series(main);
    const [only] = shown;
    if (only && shown.length === 1 && frame.rowCount <= maxNamed)
      return [`${capitalised(words.label(only))}: ${words.list(all.map((row) => print(row, only)))}.`];
    return [say("inTable")];
  };
  /** Where two tables are set side by side, the keys that only one of them has. */
  const unmatched = () => {
    if (new Set(plan.measures.map(({ table }) => table ?? plan.table)).size < 2 || keys.length === 0) return [];
    return plan.measures.flatMap(({ name, hidden }) => {
      const lacking = hidden ? [] : all.filter((row) => valueAt(row, name) === null);
      return lacking.length > 0 ? [say("unmatched", { of: words.label(name), list: some(lacking) })] : [];
    });
  };
  return { sentences: [...sentences(), ...unmatched()], figures };
}

function timeWords(words: PlanWords, { grain, part }: Grouping, value: string): string | undefined {
  const { language } = words.scene;
  if (part === "month_of_year") return dateWords(isoDay(2001, Number(value), 1), language, { month: "long" });
  // 1 January 2001 was a Monday.
  if (part === "weekday") return dateWords(isoDay(2001, 1, Number(value)), language, { weekday: "long" });
  if (part) return part === "hour" ? `${value}:00` : words.say("quarter", { number: value, year: "" }).trim();
  if (!grain || !/^\d{4}-\d\d-\d\d$/.test(value)) return undefined;
  return grain === "week"
    ? words.say("week", { day: words.day(value) })
    : words.period({ start: value, end: addGrains(value, grain, 1) });
}
