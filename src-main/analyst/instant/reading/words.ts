import { fold } from "../../../shared/words.ts";

export interface Span {
  start: number;
  end: number;
}

export interface Word extends Span {
  /** Folded. For quoted text, all that is between the quotes. */
  text: string;
  /** As it was typed. */
  raw: string;
  isQuoted: boolean;
}

const wordPattern = new RegExp(
  [
    /(?<![\p{L}\p{N}])["“‘'«`]{1,2}(?<quoted>[^"“”«»\n]{1,200}?)["”’'»`]{1,2}(?![\p{L}\p{N}])/u,
    /\d{4}-\d\d(?:-\d\d)?(?!\d)|\d{1,2}\/(?:\d{1,2}\/)?\d{4}/u,
    /(?:(?<=^|\s)-)?\d+(?:[.,]\d+)*(?=[km]\b|[^\p{L}\p{N}°]|$)/u,
    /[Ff][Yy](?=\d)|\p{Lu}?\p{Ll}[\p{Ll}\p{M}]+(?=\p{Lu})|[\p{L}\p{M}\p{N}°]+/u,
    /(?<=\s)[-–](?=\s)|(?<=\d)[-–](?=\d)|[<>!=]=|<>/u,
    // Any other sign is a word too, so that one that the grammar does not know makes it pass.
    /[^\s\-–—_'’‘"“”¿¡`\p{L}\p{N}]/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

export function wordsIn(text: string): Word[] {
  return [...text.matchAll(wordPattern)].map((match) => {
    const raw = match.groups?.quoted ?? match[0];
    const isQuoted = raw !== match[0];
    const folded = fold(raw).replace("–", "-").replace("°", "o");
    return { raw, text: folded, isQuoted, start: match.index, end: match.index + match[0].length };
  });
}

/** Plain digits with a decimal point, or nothing where the separators could be read in two ways. */
export function numberIn(text: string, decimalMark: "." | ","): string | undefined {
  const shapes = {
    ".": /^-?(\d+|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?$/,
    ",": /^-?(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/,
  };
  // Spanish is written with either mark, depending on the country.
  if (decimalMark === "," && /^-?[1-9]\d{0,2},\d{3}$/.test(text)) return undefined;
  const mark = [decimalMark, "." as const].find((candidate) => shapes[candidate].test(text));
  return mark && text.replaceAll(mark === "." ? "," : ".", "").replace(",", ".");
}
