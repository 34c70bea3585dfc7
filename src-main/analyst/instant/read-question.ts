import type { Schema } from "../../catalog/schema.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import { conditionsIn, type Plan } from "../../shared/plan.ts";
import { Problem } from "../../shared/problem.ts";
import { questionParser } from "./grammar.ts";
import { type Word, wordsIn } from "./parser.ts";
import { planReading } from "./plan-reading.ts";
import { type Match, matchTerms } from "./terms.ts";
import { english } from "./vocabulary.ts";

export type Understanding = { plan: Plan; sql: string } | { reason: string };

const maxWords = 60;
const parseBudget = 200_000;
const grammarWords = new Set(JSON.stringify(Object.values(english)).match(/[a-z0-9]+/g));

/** The one plan that the whole question stands for, or why there is none. */
export function readQuestion(question: string, schema: Schema, today: string): Understanding {
  const words = wordsIn(question);
  if (words.length > maxWords)
    return { reason: "That is too long for me to read without a model. Can you ask it in one short sentence?" };
  const matches = matchTerms(words, schema);
  const input = { words, budget: parseBudget };
  const plans = new Map<string, Plan>();
  for (const [reading, end] of questionParser(matches, today)(input, 0)) {
    const plan = end === words.length ? planReading(reading, schema) : undefined;
    const sql = plan && compileIfJoinable(plan, schema);
    if (plan && sql) plans.set(sql, plan);
  }
  const [only, ...others] = plans;
  if (only && others.length === 0 && input.budget > 0) return { sql: only[0], plan: only[1] };
  if (!only) return { reason: whyUnread(words, matches) };
  const columns = new Set([...plans.values()].flatMap(columnsOf));
  const disputed = [...columns].filter((column) =>
    [...plans.values()].some((plan) => !columnsOf(plan).includes(column)),
  );
  return {
    reason: `That can be read in more than one way${disputed.length > 0 ? `: it could use ${disputed.join(" or ")}` : ""}. Which do you mean?`,
  };
}

function compileIfJoinable(plan: Plan, schema: Schema): string | undefined {
  try {
    return compilePlan(plan, schema);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function columnsOf(plan: Plan): string[] {
  const measured = plan.measures.map(({ column }) => ({ table: plan.table, column }));
  return [...measured, ...plan.groupings, ...conditionsIn(plan.filters)].map(({ table, column }) =>
    column ? `${table}.${column}` : table,
  );
}

function whyUnread(words: Word[], matches: Match[]): string {
  const quoted = (phrases: string[]) => [...new Set(phrases)].map((text) => `“${text}”`).join(", ");
  const known = matches.map(({ start, end }) =>
    words
      .slice(start, end)
      .map(({ raw }) => raw)
      .join(" "),
  );
  const unknown = words
    .filter(
      ({ text }, index) =>
        !grammarWords.has(text) &&
        !/^\d/.test(text) &&
        !matches.some(({ start, end }) => start <= index && index < end),
    )
    .map(({ raw }) => raw);
  return [
    known.length > 0 ? `I found ${quoted(known)} in the data, but` : "Without a model,",
    unknown.length > 0 ? `I could not place ${quoted(unknown)}.` : "I could not be sure what to compute.",
    "Can you reword it, or pick a suggestion?",
  ].join(" ");
}
