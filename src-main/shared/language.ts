import type { languages } from "./messages.ts";
import { wordsOf } from "./words.ts";

export type Language = (typeof languages)[number];

// Function words only: nouns in a question often come from the data, which may be in another language.
const commonWords: Record<Language, string> = {
  en: "the of and is are was were what which who why how many much in by for with from to did does has have than each per show last this there that it",
  es: "el la los las del de y es son fue fueron que cual cuales quien por cuanto cuantos cuantas como en con para un una hay cada muestra este esta se al mas donde su sus pasado tiene",
  pt: "o os as da das do dos de e sao foi foram que qual quais quem por quanto quantos quantas como em na nas nos com para um uma ha cada mostre este esta se ao mais onde nao pelo pela passado tem",
};

const vocabularies = Object.entries(commonWords).map(([language, words]) => ({
  language: language as Language,
  words: new Set(words.split(" ")),
}));

/** The language that a question or answer is most likely in. English, where nothing says otherwise. */
export function languageOf(text: string): Language {
  const words = wordsOf(text);
  const marks = {
    en: 0,
    es: /[¿¡ñ]/i.test(text) ? 1 : 0,
    pt: /[ãõç]/i.test(text.replace(/\p{Lu}\p{L}+/gu, "")) ? 1 : 0,
  };
  const scores = vocabularies.map(({ language, words: known }) => ({
    language,
    score: marks[language] + words.filter((word) => known.has(word)).length,
  }));
  return scores.reduce((best, next) => (next.score > best.score ? next : best)).language;
}
