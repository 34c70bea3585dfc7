import type { Schema } from "../../catalog/schema.ts";
import { isNumeric, kindOf } from "../../shared/column-kind.ts";
import { isLabelName } from "../../shared/words.ts";
import { readQuestion } from "./read-question.ts";

const maxSuggestions = 5;
const maxTried = 60;

/** Questions about this data that are sure to work, because each has been read before it is offered. */
export function suggestQuestions(schema: Schema, today: string): string[] {
  const spaced = ({ name }: { name: string }) => name.replaceAll("_", " ");
  const columns = schema.tables.toSorted((a, b) => b.rowCount - a.rowCount).flatMap((table) => table.columns);
  const amounts = columns
    .filter(({ name, type }) => isNumeric(type) && !isLabelName(name))
    .slice(0, 4)
    .map(spaced)
    .toReversed();
  const categories = columns
    .filter(({ type, distinct }) => kindOf(type) === "text" && distinct > 1 && distinct <= 30)
    .slice(0, 3)
    .map(spaced);
  const subjects = [...schema.tables.slice(0, 4).map(spaced), ...categories];
  const families = [
    amounts.flatMap((amount) => subjects.map((subject) => `Top 5 ${subject} by ${amount}`)),
    amounts.map((amount) => `Total ${amount} by month`),
    amounts.flatMap((amount) => categories.map((category) => `Total ${amount} by ${category}`)),
    amounts.map((amount) => `Average ${amount}`),
    schema.tables.map((table) => `How many rows of ${spaced(table)} are there?`),
  ];
  const isSure = (question: string) => "plan" in readQuestion(question, schema, today);
  return families.flatMap((family) => family.slice(0, maxTried).find(isSure) ?? []).slice(0, maxSuggestions);
}
