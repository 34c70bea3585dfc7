import { stem, wordsOf } from "../../shared/words.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { type Candidate, otherEnd } from "../joins/candidate.ts";
import type { ValueHit } from "../values/find-values.ts";
import type { NameIndex } from "./name-index.ts";
import { isFunctionWord } from "./terms.ts";

export interface Searchable {
  tables: readonly VisibleTable[];
  names: NameIndex;
  joins: ReadonlyMap<VisibleTable, Candidate[]>;
}

/** What is known of a query besides its words. */
export interface Evidence {
  hits: ValueHit[];
  /** See `Meanings.nearness`. */
  nearness: Map<VisibleTable, number>;
}

/** How strongly one word or phrase of the query points to each table. */
type Clue = Map<VisibleTable, number>;

const maxWords = 200;
const valueWeights = { exact: 1.2, near: 0.7, part: 0.4 };
/** A question is answered by tables that belong together, so a table also earns from what is found around it. */
const shares = { own: 1, joined: 1, source: 2 };
const meaningWeight = 3;
const hopDecay = 0.7;
const bridgedTables = 4;
const maxBridgeHops = 3;

export function contentWords(query: string): string[] {
  const words = wordsOf(query).slice(0, maxWords);
  const content = words.filter((word) => !isFunctionWord(word));
  return content.length > 0 ? content : words;
}

/** The tables that bear on the query, best first, with those on the join paths between the best. */
export function rankTables(
  searchable: Searchable,
  query: string,
  { hits, nearness }: Evidence,
  limit: number,
): VisibleTable[] {
  const scores: Clue = new Map();
  const sourceScores = new Map<VisibleTable["source"], number>();
  for (const clue of [...cluesOf(searchable, query, hits), meaningClue(nearness)]) {
    const bySource = new Map<VisibleTable["source"], number>();
    for (const [table, strength] of clue) {
      addTo(scores, table, shares.own * strength);
      raise(bySource, table.source, strength);
    }
    for (const [table, strength] of spread(clue, searchable)) addTo(scores, table, shares.joined * strength);
    for (const [source, strength] of bySource) addTo(sourceScores, source, shares.source * strength * focusOf(source));
  }
  const ranked = searchable.tables
    .map((table) => ({ table, score: (scores.get(table) ?? 0) + (sourceScores.get(table.source) ?? 0) }))
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - a.score)
    .slice(0, limit)
    .map(({ table }) => table);

  const chosen = new Set<VisibleTable>();
  for (const [place, table] of ranked.entries()) {
    const bridge = place < bridgedTables ? pathTo(chosen, table, searchable) : [];
    for (const next of [table, ...bridge]) chosen.add(next);
  }
  return [...chosen].slice(0, limit);
}

function cluesOf({ tables, names }: Searchable, query: string, hits: ValueHit[]): Clue[] {
  const rarity = (holders: number) => Math.log(1 + tables.length / holders);
  const clues = new Map<string, Clue>();
  const clueFor = (key: string) => {
    const clue: Clue = clues.get(key) ?? new Map();
    clues.set(key, clue);
    return clue;
  };
  const note = (key: string, term: string, likeness: number, ceiling = Infinity) => {
    const holders = names.holdersOf(term);
    const worth = likeness * Math.min(ceiling, rarity(holders.size));
    for (const [table, weight] of holders) raise(clueFor(key), table, weight * worth);
  };
  const words = contentWords(query);
  for (const word of new Set(words)) {
    // A rare relative of a common word must not count for more than the word itself.
    const ceiling = rarity(names.holdersOf(stem(word)).size);
    for (const [term, likeness] of names.readingsOf(word)) note(stem(word), term, likeness, ceiling);
  }
  for (const length of [2, 3]) {
    for (let start = 0; start + length <= words.length; start++) {
      const phrase = words.slice(start, start + length);
      const term = phrase.map(stem).join("");
      for (const spelling of new Set([term, stem(phrase.join(""))])) note(term, spelling, 0.5);
    }
  }
  for (const [phrase, same] of Map.groupBy(hits, (hit) => hit.phrase)) {
    const holders = new Set(same.map(({ table }) => table)).size + names.holdersOf(stem(phrase)).size;
    for (const { table, match } of same) raise(clueFor(stem(phrase)), table, valueWeights[match] * rarity(holders));
  }
  return [...clues.values()];
}

/** Only the tables that stand out from the rest. */
function meaningClue(nearness: Evidence["nearness"]): Clue {
  return new Map(
    [...nearness].filter(([, near]) => near > 1).map(([table, near]) => [table, meaningWeight * (near - 1)]),
  );
}

/** The clue as it reaches tables one and two joins away. */
function spread(clue: Clue, { joins }: Searchable): Clue {
  const reached = new Map(clue);
  for (let hop = 0; hop < 2; hop++) {
    for (const [table, strength] of Array.from(reached)) {
      for (const join of joins.get(table) ?? []) raise(reached, otherEnd(join, table), strength * hopDecay);
    }
  }
  return reached;
}

/** A source with many tables holds any word by chance. */
function focusOf(source: VisibleTable["source"]): number {
  return source.tables.length ** -0.1;
}

/** The tables between `start` and the nearest of `goals`. */
function pathTo(goals: Set<VisibleTable>, start: VisibleTable, { joins }: Searchable): VisibleTable[] {
  const paths = new Map<VisibleTable, VisibleTable[]>([[start, []]]);
  for (const [table, path] of paths) {
    if (goals.has(table)) return path;
    if (path.length >= maxBridgeHops || goals.size === 0) continue;
    for (const join of joins.get(table) ?? []) {
      const next = otherEnd(join, table);
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return [];
}

function addTo<Key>(scores: Map<Key, number>, key: Key, amount: number): void {
  scores.set(key, (scores.get(key) ?? 0) + amount);
}

function raise<Key>(scores: Map<Key, number>, key: Key, value: number): void {
  if (value > (scores.get(key) ?? 0)) scores.set(key, value);
}
