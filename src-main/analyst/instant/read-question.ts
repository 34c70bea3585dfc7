import type { Schema } from "../../catalog/schema.ts";
import { type Language, languageOf } from "../../shared/language.ts";
import { languages } from "../../shared/messages.ts";
import type { Plan } from "../../shared/plan.ts";
import { followUp } from "./follow-up.ts";
import { planFor } from "./planning/bind.ts";
import { type Clause, Doubt } from "./reading/clauses.ts";
import { parse, type Scene } from "./reading/grammar.ts";
import { type Token, tokensOf } from "./reading/tokens.ts";
import { wordsIn } from "./reading/words.ts";
import { fluency } from "./vocabulary/keywords.ts";

export interface Reading {
  plan: Plan;
  sql: string;
  language: Language;
  /** The messages that the plan answers: one question, and any follow-ups to it. */
  asked: string[];
}

export interface Misreading {
  doubt: Doubt;
  language: Language;
  tokens: Token[];
}

const maxLength = 600;
const maxWords = 70;

/** The one plan that the whole question stands for, or why there is none. `earlier` is what a follow-up would follow. */
export function readQuestion(
  question: string,
  schema: Schema,
  today: string,
  earlier: string[] = [],
): Reading | Misreading {
  const lastLanguage = earlier[0] === undefined ? undefined : lex(earlier[0], schema).language;
  const { tokens, language, doubt } = lex(question, schema, lastLanguage);
  try {
    if (doubt) throw doubt;
    const scene = { schema, today, language };
    const clauses = parse(tokens, scene);
    const merged = earlier.length > 0 ? followUp(clauses, () => clausesSoFar(earlier, scene)) : undefined;
    return { ...planFor(merged ?? clauses, scene), language, asked: merged ? [...earlier, question] : [question] };
  } catch (error) {
    if (error instanceof Doubt) return { doubt: error, language, tokens };
    throw error;
  }
}

function clausesSoFar(messages: string[], scene: Scene): Clause[] {
  return messages
    .map((message) => parse(lex(message, scene.schema, scene.language).tokens, scene))
    .reduce((before, next) => followUp(next, () => before) ?? next);
}

/** The question's tokens in the language that it is most fluent in. */
function lex(
  question: string,
  schema: Schema,
  likely?: Language,
): { tokens: Token[]; language: Language; doubt?: Doubt } {
  const preferred = likely ?? languageOf(question.slice(0, maxLength));
  const words = wordsIn(question.slice(0, maxLength));
  if (question.length > maxLength || words.length > maxWords)
    return { tokens: [], language: preferred, doubt: new Doubt("long") };
  const texts = words.filter(({ isQuoted }) => !isQuoted).map(({ text }) => text);
  const scores = {
    en: fluency(texts, "en"),
    es: fluency(texts, "es"),
    pt: fluency(texts, "pt") + Number(/médi[ao]|mês/i.test(question)),
  };
  const ranked = languages.toSorted(
    (a, b) => scores[b] - scores[a] || Number(b === preferred) - Number(a === preferred),
  );
  const [language = preferred, next = preferred] = ranked;
  const tokens = tokensOf(question, words, schema, language);
  const isKnown = (list: Token[]) => list.every(({ tags }) => Object.keys(tags).length > 0);
  // "No" is "not" in Spanish and "in the" in Portuguese, so with it the language must be certain.
  if (texts.includes("no"))
    return {
      tokens,
      language,
      doubt:
        scores[language] === scores[next] && !likely && !/[¿¡ñãõç]/.test(question) ? new Doubt("unsure") : undefined,
    };
  const other = isKnown(tokens) || scores[next] === 0 ? undefined : tokensOf(question, words, schema, next);
  return other && isKnown(other) ? { tokens: other, language: next } : { tokens, language };
}
