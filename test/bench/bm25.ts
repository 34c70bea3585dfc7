const [saturation, lengthWeight] = [1.2, 0.75];

/** Words cut at case changes, without a plural's ending: the usual preparation for BM25 over schemas. */
function tokensOf(text: string): string[] {
  const words =
    text
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => (word.length > 3 ? word.replace(/ies$/, "y").replace(/(?<!s)s$/, "") : word));
}

/** Plain Okapi BM25. Returns a search that gives the places of the best documents. */
export function bm25(documents: string[]): (query: string, limit: number) => number[] {
  const tokens = documents.map(tokensOf);
  const meanLength = tokens.flat().length / tokens.length;
  const postings = Map.groupBy(
    tokens.flatMap((own, place) =>
      [...Map.groupBy(own, (token) => token)].map(([token, { length: count }]) => {
        const norm = 1 - lengthWeight + (lengthWeight * own.length) / meanLength;
        return { token, place, weight: (count * (saturation + 1)) / (count + saturation * norm) };
      }),
    ),
    ({ token }) => token,
  );
  return (query, limit) => {
    const scores = new Map<number, number>();
    for (const token of new Set(tokensOf(query))) {
      const holders = postings.get(token) ?? [];
      const rarity = Math.log(1 + (documents.length - holders.length + 0.5) / (holders.length + 0.5));
      for (const { place, weight } of holders) scores.set(place, (scores.get(place) ?? 0) + rarity * weight);
    }
    return [...scores]
      .toSorted(([, a], [, b]) => b - a)
      .slice(0, limit)
      .map(([place]) => place);
  };
}
