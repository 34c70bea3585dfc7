import { compilePlan } from "../../../query/compile-plan.ts";
import { tableIn } from "../../../query/plan/context.ts";
import { holdsSales } from "../reading/business-figures.ts";
import type { Plan } from "../../../shared/plan.ts";
import { Problem } from "../../../shared/problem.ts";
import { type Clause, Doubt, type Mention } from "../reading/clauses.ts";
import type { Scene } from "../reading/grammar.ts";
import { isFigure } from "../reading/rules.ts";
import { impliedBy, type Term } from "../reading/terms.ts";
import { listingPlan } from "./listing.ts";
import { outlineOf } from "./outline.ts";
import { ensure, type Planning } from "./planning.ts";
import { isAggregated } from "./subjects.ts";
import { totalsPlan } from "./totals.ts";

interface Attempt {
  choices: Map<Mention, Term>;
  cost: number;
  outcome: Plan | Doubt;
}

const maxAttempts = 300;
/** A reading that takes this many more liberties than the plainest one is not what was meant, even if that one fails. */
const maxExtraCost = 1.4;
/** Revenue is revenue, however it has to be computed. */
const maxExtraCostOfFigures = 3.4;

/**
 * The one plan that the clauses stand for. Every combination of meanings is tried; the plainest that makes a plan wins,
 * and if two are equally plain and differ, the question is ambiguous.
 */
export function planFor(clauses: Clause[], scene: Scene): { plan: Plan; sql: string } {
  const attempts = attemptsAt(clauses, scene).toSorted((a, b) => a.cost - b.cost);
  const plainest = attempts[0]?.cost ?? 0;
  const found = new Map<string, Attempt & { plan: Plan }>();
  for (const attempt of attempts) {
    const [best] = found.values();
    if (best && attempt.cost > best.cost + 0.01) break;
    const hasFigure = [...attempt.choices.values()].some(({ kind }) => kind === "figure" || kind === "time");
    if (attempt.cost > plainest + (hasFigure ? maxExtraCostOfFigures : maxExtraCost)) continue;
    const plan = attempt.outcome;
    if (plan instanceof Doubt) {
      // A plain reading that only lacks a detail is asked about, rather than passed over for a far-fetched one.
      if (!best && ["aggregate", "ambiguous", "currencies"].includes(plan.reason)) throw plan;
      continue;
    }
    try {
      found.set(compilePlan(plan, scene.schema, scene.today), { ...attempt, plan });
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
    }
  }
  const [first, second] = found;
  if (first && !second) return { sql: first[0], plan: first[1].plan };
  if (!first)
    throw attempts.map(({ outcome }) => outcome).find((outcome) => outcome instanceof Doubt) ?? new Doubt("unsure");
  const rivals = [...found.values()];
  const at = (attempt: Attempt, { start }: Mention) =>
    [...attempt.choices].filter(([mention]) => mention.start === start).map(([, term]) => optionOf(term));
  const disputed = [...first[1].choices.keys()].find(
    (mention) => new Set(rivals.map((rival) => at(rival, mention).join())).size > 1,
  );
  throw new Doubt(
    "ambiguous",
    disputed?.text ? [disputed] : [],
    disputed ? [...new Set(rivals.flatMap((rival) => at(rival, disputed)))] : [],
  );
}

/** A meaning in words that name it alone. */
function optionOf(term: Term): string {
  if (term.kind === "time") return term.grain ?? "";
  const field = term.kind === "figure" ? term.field : "column" in term ? term : undefined;
  const formula =
    term.kind === "figure" && !field && "measure" in term.formula ? term.formula.measure.times?.column : undefined;
  const words = [term.table.name, field?.column.name ?? formula, term.kind === "value" && term.values[0]];
  return words.filter(Boolean).join(" ").replaceAll("_", " ");
}

/** Plans again and again, each time taking the next untried meaning of the last name that has one. */
function attemptsAt(clauses: Clause[], scene: Scene): Attempt[] {
  const implied = (concept: string): Mention => {
    let terms: Term[] | undefined;
    return {
      start: -1,
      end: -1,
      text: "",
      isImplied: true,
      get terms() {
        return (terms ??= impliedBy(concept, scene.schema).filter(isFigure));
      },
    };
  };
  const [revenue, actual] = [implied("revenue"), implied("actual")];
  const attempts: Attempt[] = [];
  let path: { taken: number; of: number }[] = [];
  do {
    if (attempts.length === maxAttempts) throw new Doubt("unsure");
    const choices = new Map<Mention, Term>();
    const choose = (mention: Mention) => {
      const known = choices.get(mention);
      if (known) return known;
      const step = (path[choices.size] ??= { taken: 0, of: mention.terms.length });
      const term = mention.terms[step.taken];
      if (!term) throw new Doubt("unsure");
      choices.set(mention, term);
      return term;
    };
    const outcome = attempt({ ...scene, clauses, choose, revenue, actual }, choices);
    attempts.push({ choices, outcome, cost: costOf(choices) });
    path = path.slice(0, path.findLastIndex(({ taken, of }) => taken + 1 < of) + 1);
    const last = path.at(-1);
    if (last) last.taken++;
  } while (path.length > 0);
  return attempts;
}

function attempt(planning: Planning, choices: Map<Mention, Term>): Plan | Doubt {
  try {
    const outline = outlineOf(planning);
    const plan = isAggregated(planning, outline) ? totalsPlan(planning, outline) : listingPlan(planning, outline);
    ensureNear(plan, choices, planning);
    return plan;
  } catch (error) {
    if (error instanceof Doubt) return error;
    throw error;
  }
}

/** A loose match is trusted in the table that is asked about, or in one that the question names; elsewhere it may be chance. */
function ensureNear(plan: Plan, choices: Map<Mention, Term>, { schema }: Planning): void {
  if (holdsSales(tableIn(schema, plan.table))) return;
  const named = [
    plan.table,
    ...[...choices.values()].flatMap((term) => (term.kind === "table" ? term.table.sqlName : [])),
  ];
  for (const [mention, term] of choices) {
    const isLoose =
      term.kind === "value"
        ? term.cost > 0 && mention.text === mention.text.toLowerCase()
        : term.kind === "column" && term.cost >= 1.5;
    ensure(!isLoose || named.includes(term.table?.sqlName ?? ""), "unplaced", [mention]);
  }
}

/** Loose matches cost, and so does each further table. All else being equal, a word means a table before a column. */
function costOf(choices: Map<Mention, Term>): number {
  const terms = [...choices.values()];
  const lowest = (mention: Mention) => Math.min(...mention.terms.map(({ cost }) => cost));
  const looseness = [...choices].reduce(
    (sum, [mention, term]) => sum + term.cost - lowest(mention) - (term.kind === "table" ? 0.1 : 0),
    0,
  );
  return looseness + new Set(terms.flatMap(({ table }) => table ?? [])).size;
}
