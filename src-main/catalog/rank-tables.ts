import { stemsOf } from "../shared/words.ts";
import type { VisibleTable } from "../sources/source-view.ts";

const weights = { table: 3, column: 1.5, value: 1 };

/** The tables that share a word with the query, best first. Rare words count for more. */
export function rankTables(
  tables: readonly VisibleTable[],
  query: string,
  valuesOf: (table: VisibleTable) => string[],
) {
  const scores = new Map<VisibleTable, number>();
  for (const word of new Set(stemsOf(query))) {
    const matches = tables.flatMap((table) => {
      const weight = vocabularyOf(table, valuesOf).get(word);
      return weight ? [{ table, weight }] : [];
    });
    const rarity = Math.log(1 + tables.length / matches.length);
    for (const { table, weight } of matches) scores.set(table, (scores.get(table) ?? 0) + weight * rarity);
  }
  return [...scores].toSorted(([, a], [, b]) => b - a).map(([table]) => table);
}

const vocabularies = new WeakMap<VisibleTable, Map<string, number>>();

function vocabularyOf(table: VisibleTable, valuesOf: (table: VisibleTable) => string[]): Map<string, number> {
  const weighted = (texts: string[], weight: number) => texts.flatMap(stemsOf).map((word) => [word, weight] as const);
  const vocabulary =
    vocabularies.get(table) ??
    new Map([
      ...weighted(valuesOf(table), weights.value),
      ...weighted(
        table.columns.map(({ name }) => name),
        weights.column,
      ),
      ...weighted([table.name], weights.table),
    ]);
  vocabularies.set(table, vocabulary);
  return vocabulary;
}
