import { fold } from "../../shared/words.ts";

export interface Word {
  text: string;
  /** As it was typed. */
  raw: string;
}

export interface Input {
  words: Word[];
  /** Parsing gives up when this reaches zero, so no question can make it hang. */
  budget: number;
}

/** Yields every way of reading something at a position, with the position after it. */
export type Parser<T> = (input: Input, at: number) => Iterable<[T, number]>;

/** Signs that carry meaning are words too, so that one the grammar does not know makes it pass. */
export function wordsIn(text: string): Word[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const found =
    spaced.match(/(?<![\p{L}\p{N}])-?\d+(?:[.,]\d+)*(?![\p{L}\p{N}])|[\p{L}\p{M}\p{N}]+|[<>!]=|<>|[<>=%+*/&#$€£]/gu) ??
    [];
  return found.map((raw) => ({ raw, text: fold(raw) }));
}

/** One of the "|"-separated phrases. A word in capitals, such as the state "IN", is never a grammar word. */
export function phrase(alternatives: string): Parser<string> {
  const phrases = alternatives.split("|").map((text) => text.split(" "));
  return function* (input, at) {
    if (input.budget-- <= 0) return;
    for (const parts of phrases) {
      const matches = parts.every((part, index) => {
        const word = input.words[at + index];
        return word?.text === part && !/^\p{Lu}{2,3}$/u.test(word.raw);
      });
      if (matches) yield [parts.join(" "), at + parts.length];
    }
  };
}

/** The key of whichever entry's phrases match. */
export function keyed<Key extends string>(entries: Partial<Record<Key, string>>): Parser<Key> {
  return either(
    ...(Object.entries(entries) as [Key, string][]).map(([key, phrases]) => map(phrase(phrases), () => key)),
  );
}

export function map<A, B>(parser: Parser<A>, convert: (value: A) => B | undefined): Parser<B> {
  return function* (input, at) {
    for (const [value, next] of parser(input, at)) {
      const converted = convert(value);
      if (converted !== undefined) yield [converted, next];
    }
  };
}

export function either<T>(...parsers: Parser<T>[]): Parser<T> {
  return function* (input, at) {
    for (const parser of parsers) yield* parser(input, at);
  };
}

export function optional<T>(parser: Parser<T>): Parser<T | undefined> {
  return either<T | undefined>(parser, (_, at) => [[undefined, at]]);
}

export function sequence<T extends unknown[]>(...parsers: { [K in keyof T]: Parser<T[K]> }): Parser<T> {
  function* from(input: Input, at: number, values: unknown[]): Generator<[T, number]> {
    const parser = parsers[values.length];
    if (!parser) yield [values as T, at];
    else if (input.budget-- > 0)
      for (const [value, next] of parser(input, at)) yield* from(input, next, [...values, value]);
  }
  return (input, at) => from(input, at, []);
}

/** Zero or more. */
export function repeated<T>(parser: Parser<T>): Parser<T[]> {
  const more: Parser<T[]> = (input, at) => all(input, at);
  const all = either<T[]>(
    (_, at) => [[[], at]],
    map(sequence(parser, more), ([first, rest]) => [first, ...rest]),
  );
  return all;
}

/** One or more, with an optional separator: commas are not words. */
export function listOf<T>(parser: Parser<T>, separator: Parser<unknown>): Parser<T[]> {
  const later = map(sequence(optional(separator), parser), ([, value]) => value);
  return map(sequence(parser, repeated(later)), ([first, rest]) => [first, ...rest]);
}
