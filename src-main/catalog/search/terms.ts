import { LRUCache } from "lru-cache";
import { stemsOf, wordsOf } from "../../shared/words.ts";

/** The words that hold a sentence together, in English, Spanish and Portuguese. They name no data. */
const functionWords = new Set(
  wordsOf(`a about all also an and any are as at be been being both but by can could did do does each either every for
    from had has have he her his how i if in into is it its me more most much many my neither no nor not of on or our per
    please she should so some than that the their them then there these they this those to us was we were what when where
    whether which who whom whose why will with would you your s t
    show list give find tell return display
    al como con cual cuales cuando cuanta cuantas cuanto cuantos de del donde el ella en entre es esa ese esta estan este
    fue fueron hay la las le lo los mas mi o para por que quien quienes se sin son su sus tiene tienen toda todas todo
    todos un una unas unos y cada muestra muestrame dame
    ao aos com da das dos e em essa esse foi foram ha mais meu minha na nao nas nos onde os ou pela pelo quais qual quando
    quanta quantas quanto quantos quem sem seu seus sua suas tem um uma mostre liste`),
);

const letters = "abcdefghijklmnopqrstuvwxyz";
export const minTypoLength = 4;
const maxTypoLength = 24;

export function isFunctionWord(word: string): boolean {
  return functionWords.has(word);
}

const stemmed = new LRUCache<string, string[]>({ max: 50_000 });

/** The stems of a name, which is also cut where an acronym ends or digits begin: `CDSCode`, `sales2024`. */
export function nameStems(name: string): string[] {
  const stems =
    stemmed.get(name) ??
    stemsOf(name.replace(/(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{2})(?=\d)|(?<=\d)(?=\p{L}{2})/gu, " "));
  stemmed.set(name, stems);
  return stems;
}

/** What a word could have been before one slip of the hand: a letter dropped, added, changed or swapped. */
export function corrections(word: string): string[] {
  if (word.length < minTypoLength || word.length > maxTypoLength || !/^[a-z]+$/.test(word)) return [];
  const found = new Set<string>();
  for (let at = 0; at <= word.length; at++) {
    const [head, tail] = [word.slice(0, at), word.slice(at)];
    found.add(head + tail.slice(1)).add(head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2));
    for (const letter of letters) found.add(head + letter + tail).add(head + letter + tail.slice(1));
  }
  found.delete(word);
  return [...found];
}

const pluralEndings: [plural: string, singular: string][] = [
  ["s", ""],
  ["es", ""],
  ["ies", "y"],
  ["ves", "f"],
  ["men", "man"],
  ["ces", "z"],
  ["oes", "ao"],
  ["aes", "ao"],
  ["is", "l"],
  ["ns", "m"],
];

/** The word's possible singulars and plurals, in English, Spanish and Portuguese. */
export function otherNumbers(word: string): string[] {
  const swap = (from: string, to: string) =>
    word.endsWith(from) && word.length - from.length >= 2 ? [word.slice(0, word.length - from.length) + to] : [];
  if (word.length < 3 || /\d/.test(word)) return [];
  return pluralEndings.flatMap(([plural, singular]) => [...swap(plural, singular), ...swap(singular, plural)]);
}
