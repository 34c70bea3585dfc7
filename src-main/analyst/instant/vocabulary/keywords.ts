import type { Language } from "../../../shared/language.ts";
import { languages } from "../../../shared/messages.ts";
import { concepts } from "./concepts.ts";
import { english } from "./english.ts";
import { singular } from "./meanings.ts";
import { common, type Phrases } from "./phrases.ts";
import { portuguese } from "./portuguese.ts";
import { spanish } from "./spanish.ts";

interface Keywords {
  /** The keys that each phrase is listed under. */
  keys: Map<string, string[]>;
  grammarWords: Set<string>;
  businessWords: Set<string>;
}

function index(phrases: Phrases, language: Language): Keywords {
  const keys = new Map<string, string[]>();
  for (const [key, listed] of [...Object.entries(common), ...Object.entries(phrases)]) {
    for (const phrase of listed.split(/\|\s*/)) keys.set(phrase, [...(keys.get(phrase) ?? []), key]);
  }
  const business = Object.values(concepts).flatMap((entry) => entry[languages.indexOf(language)]?.split(/[| ]/) ?? []);
  return {
    keys,
    grammarWords: new Set([...keys.keys()].flatMap((phrase) => phrase.split(" "))),
    businessWords: new Set(business.map(singular)),
  };
}

export const keywords: Record<Language, Keywords> = {
  en: index(english, "en"),
  es: index(spanish, "es"),
  pt: index(portuguese, "pt"),
};

/** How much of a question is in a language. Business words count for less: they may be the data's own headers. */
export function fluency(words: string[], language: Language): number {
  const { grammarWords, businessWords } = keywords[language];
  return words.reduce((sum, word) => sum + (grammarWords.has(word) ? 3 : Number(businessWords.has(singular(word)))), 0);
}
