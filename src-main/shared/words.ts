/** Lower case, without accents. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The folded words of a name or sentence: `unitPrice`, `unit_price` and "Unit price" are the same two. */
export function wordsOf(text: string): string[] {
  return fold(text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")).match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A form that a folded word shares with its plural. It need not be a word itself. */
export function stem(word: string): string {
  if (word.length < 4) return word === "ids" ? "id" : word;
  return word
    .replace(/ies$/, "y")
    .replace(/ie$/, "y")
    .replace(/([^s])s$/, "$1")
    .replace(/(.{3})e$/, "$1")
    .replace(/(.{2}[^s])s$/, "$1");
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stem);
}

const labelWords = new Set(["id", "key", "code", "codigo", "zip", "postcode", "phone", "year", "ano", "yr"]);

/** Whether a column's name says that its numbers are labels, such as ids or years, rather than amounts. */
export function isLabelName(name: string): boolean {
  const words = wordsOf(name);
  return labelWords.has(words.at(-1) ?? "") || labelWords.has(words[0] ?? "");
}

/** A name that needs no quoting in SQL or Python: "Sales 2024" gives `sales_2024`. */
export function slug(text: string, fallback: string): string {
  return (fold(text).match(/[\p{L}\p{N}]+/gu) ?? [fallback]).join("_").slice(0, 60);
}

/** `name`, or the first of `name_2`, `name_3`… that is free. */
export function freeName(name: string, isTaken: (candidate: string) => boolean): string {
  let candidate = name;
  for (let suffix = 2; isTaken(candidate); suffix++) candidate = `${name}_${suffix}`;
  return candidate;
}

/** Trimmed headers, with blank ones named and repeats numbered. SQL ignores case, so repeats do too. */
export function uniqueNames(headers: readonly string[]): string[] {
  const taken = new Set<string>();
  return headers.map((header, index) => {
    const name = freeName(header.trim() || `column_${index + 1}`, (candidate) => taken.has(candidate.toLowerCase()));
    taken.add(name.toLowerCase());
    return name;
  });
}
