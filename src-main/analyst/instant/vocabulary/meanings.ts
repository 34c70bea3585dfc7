import { stem, wordsOf } from "../../../shared/words.ts";
import { type Concept, concepts } from "./concepts.ts";

const joiners = new Set(["of", "de", "del", "do", "da", "dos", "das"]);

export const isJoiner = (word: string) => joiners.has(word);

// Each word of a question is looked at in every phrase that it could be part of.
const singulars = new Map<string, string>();
const maxRemembered = 20_000;

/** A form that a word shares with its plural, in any of the three languages. */
export function singular(word: string): string {
  if (singulars.size > maxRemembered) singulars.clear();
  const form =
    singulars.get(word) ??
    stem(
      word
        .replace(/([csi]|rt)oes$/, "$1ao")
        .replace(/(..)ais$/, "$1al")
        .replace(/gens$/, "gem"),
    );
  singulars.set(word, form);
  return form;
}

export function isPlural(word: string): boolean {
  return (/[^su]s$/.test(word) && !["pais", "mes"].includes(word)) || word.endsWith("people");
}

const conceptsByPhrase = new Map<string, Concept>();
for (const [concept, phrases] of Object.entries(concepts)) {
  for (const phrase of phrases.join("|").split("|")) {
    const key = phrase.split(" ").map(singular).join(" ");
    if (!conceptsByPhrase.has(key)) conceptsByPhrase.set(key, concept as Concept);
  }
}

/** What some words say, whatever the language: a concept where there is one, else the word in the singular. */
export function meaningsOf(words: string[]): string[] {
  const stems = words.map(singular);
  const meanings: string[] = [];
  for (let start = 0; start < words.length;) {
    let end = Math.min(words.length, start + 4);
    while (end > start + 1 && !conceptsByPhrase.has(stems.slice(start, end).join(" "))) end--;
    const phrase = stems.slice(start, end).join(" ");
    // "Unit" says that a price is for one; "units" are a quantity.
    if (end === start + 1 && words[start] === "unit") meanings.push("unitary");
    else if (!isJoiner(words[start] ?? "")) meanings.push(conceptsByPhrase.get(phrase) ?? phrase);
    start = end;
  }
  return meanings;
}

/** A header without its unit: "Unit Price (USD)" gives "Unit Price". */
export function bareName(header: string): string {
  return header.replace(/\s*(\([^()]*\)|\[[^[\]]*\])/g, "").trim() || header;
}

const headerMeanings = new WeakMap<object, string[]>();

export function meaningsOfName(named: { name: string }): string[] {
  const meanings = headerMeanings.get(named) ?? meaningsOf(wordsOf(bareName(named.name).replace("#", " number ")));
  headerMeanings.set(named, meanings);
  return meanings;
}

export function means(named: { name: string }, ...wanted: Concept[]): boolean {
  return meaningsOfName(named).some((meaning) => wanted.includes(meaning as Concept));
}
