import type { Schema } from "../../catalog/schema.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import type { Plan } from "../../shared/plan.ts";
import type { Inquiry } from "../inquiry.ts";
import { caveatsOf } from "./wording/caveats.ts";
import { PlanWords } from "./wording/plan-words.ts";
import { describeResult } from "./wording/result-words.ts";

/** Runs a plan as a cell of the thread, on today's calendar, and words its result in the inquiry's language. */
export async function runPlan(
  plan: Plan,
  inquiry: Inquiry,
  schema: Schema = inquiry.schema,
  sql = compilePlan(plan, schema, inquiry.today),
) {
  const words = new PlanWords(plan, { schema, today: inquiry.today, language: inquiry.language });
  const reading = words.reading();
  inquiry.step({ kind: "read", detail: reading });
  inquiry.step({ kind: "run" });
  const columns = [
    ...[...plan.measures, ...(plan.derived ?? [])].map(({ name }) => ({
      name,
      unit: words.unit(name),
      description: words.definition(name),
    })),
    ...plan.groupings.map(({ name }) => ({ name, unit: words.unit(name) })),
  ];
  const cell = await inquiry.workspace.runSql(sql, inquiry, { name: nameFor(plan), plan, columns });
  const { sentences, figures } = describeResult(words, cell);
  return { cell, answer: [...sentences, words.say("reading", { reading }), ...caveatsOf(words)].join(" "), figures };
}

function nameFor({ measures, groupings, ranking, tally }: Plan): string {
  const [measure, grouping] = [
    measures[0]?.name,
    groupings
      .map(({ name }) => name)
      .slice(0, 2)
      .join("_"),
  ];
  if (ranking?.limit)
    return `${ranking.direction === "desc" ? "top" : "bottom"}_${groupings[0]?.name}_by_${ranking.by}`;
  return [tally ?? measure, grouping].filter(Boolean).join("_by_");
}
