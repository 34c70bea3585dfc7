import type { Dataframe } from "../../engine/dataframe.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import { formatValue } from "../../shared/format-value.ts";
import type { Aggregate, Comparison, Filter, Plan } from "../../shared/plan.ts";
import type { Figure } from "../../shared/request.ts";

const aggregateWords: Record<Aggregate, string> = {
  sum: "total",
  avg: "average",
  median: "median",
  min: "lowest",
  max: "highest",
  count: "number of",
  count_distinct: "number of distinct",
};

const comparisonWords: Record<Comparison, string> = {
  "=": "is",
  "<>": "is not",
  "<": "is below",
  "<=": "is at most",
  ">": "is above",
  ">=": "is at least",
};

const spaced = (name: string) => name.replaceAll("_", " ").replaceAll('"', "");

export function nameFor({ measures, groupings, ranking }: Plan): string {
  const names = [...measures, ...groupings].map(({ name }) => name);
  if (ranking) return `${ranking.direction === "desc" ? "top" : "bottom"}_${groupings[0]?.name}_by_${ranking.by}`;
  return measures.length > 0 ? names.join("_by_") : names.toReversed().join("_by_");
}

/** How the question was read, so that the asker can see a misreading. */
export function describePlan(plan: Plan): string {
  const { measures, groupings, filters, ranking } = plan;
  const listed = groupings.map(({ name }) => spaced(name)).join(" and ");
  const measured = measures.map((measure) => measureWords(plan, measure)).join(" and ");
  return [
    measured ? `${measured}${listed && ` by ${listed}`}` : listed,
    `from ${spaced(plan.table)}`,
    filters.length > 0 && `where ${filters.map(filterWords).join(" and ")}`,
    ranking && `${ranking.direction === "desc" ? "highest" : "lowest"} first`,
  ]
    .filter(Boolean)
    .join(", ");
}

function measureWords(plan: Plan, { aggregate, column }: Plan["measures"][number]): string {
  return `${aggregateWords[aggregate ?? "sum"]} ${spaced(column ?? (plan.table.includes(".") ? "rows" : plan.table))}`;
}

function filterWords(filter: Filter): string {
  if (!("values" in filter)) return "";
  const { column, comparison, values } = filter;
  const [first] = values;
  if (typeof first === "object" && "date" in first)
    return `${spaced(column)} is ${comparison === "<" ? "before" : "on or after"} ${first.date}`;
  const listed = values.map((value) => (typeof value === "string" ? value : Object.values(value).join("")));
  return `${spaced(column)} ${comparisonWords[comparison as Comparison]} ${listed.join(" or ")}`;
}

/** The result in a sentence. Every figure is printed from the dataframe, and says where it stands. */
export function describeResult(
  plan: Plan,
  { uuid, frame }: { uuid: string; frame: Dataframe },
): { text: string; figures: Figure[] } {
  const figures: Figure[] = [];
  const print = (row: number, index: number) => {
    const [value = null, column] = [frame.head[row]?.[index], frame.columns[index]];
    if (value === null || !column) return "(blank)";
    const text = formatValue(value, column, "en");
    if (isNumeric(column.type)) figures.push({ text, cell_uuid: uuid, row, column: column.name });
    return text;
  };
  const last = frame.columns.length - 1;
  const sentence = () => {
    if (frame.head[0]?.every((value) => value === null) ?? true) return "No rows match.";
    if (plan.ranking) {
      const leaders = frame.head
        .filter((row) => row[last] === frame.head[0]?.[last])
        .slice(0, 5)
        .map((_, row) => print(row, 0));
      const end = plan.ranking.direction === "desc" ? "highest" : "lowest";
      const by = spaced(plan.ranking.by);
      return `${new Intl.ListFormat("en").format(leaders)} ${leaders.length > 1 ? "tie for" : "has"} the ${end} ${by}: ${print(0, last)}.`;
    }
    if (frame.rowCount > 1 || (plan.measures.length > 0 && plan.groupings.length > 0))
      return "The table has the breakdown.";
    const names =
      plan.measures.length > 0
        ? plan.measures.map((measure) => measureWords(plan, measure))
        : frame.columns.map(({ name }) => spaced(name));
    return names.map((name, index) => `The ${name} is ${print(0, index)}.`).join(" ");
  };
  return { text: sentence(), figures };
}
