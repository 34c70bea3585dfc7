import { LRUCache } from "lru-cache";
import type { TableEntry } from "../../shared/glossary.ts";
import { stem, stemsOf } from "../../shared/words.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { corrections, nameStems, otherNumbers } from "./terms.ts";

/** How strongly a word speaks for a table, by where it stands. */
const weights = { table: 2, column: 1, source: 0.8, description: 0.6 };
/** How much of that an inexact reading keeps. */
const likeness = { typo: 0.7, kin: 0.6, piece: 0.8 };
const minPiece = 3;

/** The words of tables' names, columns and glossary entries. */
export class NameIndex {
  private readonly postings = new Map<string, Map<VisibleTable, number>>();
  private readonly byOpening: Map<string, string[]>;
  private readonly readings = new LRUCache<string, Map<string, number>>({
    max: 2000,
    memoMethod: (word) => this.read(word),
  });

  constructor(tables: readonly VisibleTable[], entryOf: (table: VisibleTable) => TableEntry | undefined) {
    for (const table of tables) this.addTable(table, entryOf(table));
    // `hometeam` also counts as `home` and `team`, when both are words elsewhere.
    for (const [term, holders] of Array.from(this.postings)) {
      for (const piece of this.piecesOf(term)) {
        for (const [table, weight] of holders) this.add(piece, table, weight * likeness.piece);
      }
    }
    this.byOpening = Map.groupBy(this.postings.keys(), (term) => term.slice(0, minPiece));
  }

  holdersOf(term: string): ReadonlyMap<VisibleTable, number> {
    return this.postings.get(term) ?? new Map();
  }

  /** The indexed terms that a folded word may mean, each with a likeness of up to 1. */
  readingsOf(word: string): ReadonlyMap<string, number> {
    return this.readings.memo(word);
  }

  private read(word: string): Map<string, number> {
    const own = stem(word);
    const readings = new Map<string, number>();
    const offer = (terms: string[], value: number) => {
      for (const term of terms) if (this.postings.has(term) && !readings.has(term)) readings.set(term, value);
    };
    offer([own, ...otherNumbers(word).map(stem)], 1);
    if (readings.size === 0) offer([...corrections(own), ...corrections(word).map(stem)], likeness.typo);
    offer(this.byOpening.get(own.slice(0, minPiece))?.filter((term) => areKin(own, term)) ?? [], likeness.kin);
    return readings;
  }

  private addTable(table: VisibleTable, entry: TableEntry | undefined): void {
    const addName = (name: string, weight: number) => {
      const stems = nameStems(name);
      // One word of a long name says less than a name of one word.
      for (const term of stems) this.add(term, table, weight * (0.6 + 0.4 / stems.length));
      if (stems.length > 1) this.add(stems.join(""), table, weight);
    };
    const addNotes = (
      { synonyms = [], description = "" }: Pick<TableEntry, "synonyms" | "description">,
      weight: number,
    ) => {
      for (const synonym of synonyms) addName(synonym, weight);
      if (description) for (const term of stemsOf(description)) this.add(term, table, weights.description);
    };
    addName(table.name, weights.table);
    addName(table.source.name, weights.source);
    addNotes(entry ?? {}, weights.table);
    const stored = new Set(table.columns.map(({ name }) => name));
    const noted = entry?.columns?.filter(({ name, expression }) => expression || stored.has(name)) ?? [];
    for (const column of [...table.columns, ...noted]) {
      addName(column.name, weights.column);
      addNotes(column, weights.column);
    }
    for (const metric of entry?.metrics ?? []) {
      addName(metric.name, weights.table);
      addNotes(metric, weights.table);
    }
  }

  private add(term: string, table: VisibleTable, weight: number): void {
    const holders = this.postings.get(term) ?? new Map<VisibleTable, number>();
    this.postings.set(term, holders.set(table, Math.max(weight, holders.get(table) ?? 0)));
  }

  private piecesOf(term: string): string[] {
    for (let cut = minPiece; cut <= term.length - 2 && term.length >= 6; cut++) {
      const [head, tail] = [stem(term.slice(0, cut)), term.slice(cut)];
      const tails = [tail, `${tail}e`].filter(
        (piece) => this.postings.has(piece) && (piece.length >= minPiece || piece === "id"),
      );
      if (this.postings.has(head) && tails.length > 0) return [head, ...tails];
    }
    return [];
  }
}

/** An abbreviation (`pop`, population), or two words of one family (enrolled, enrollment). */
function areKin(word: string, term: string): boolean {
  if (/\d/.test(word) || word.length < 4) return false;
  let shared = 0;
  while (shared < word.length && word[shared] === term[shared]) shared++;
  if (shared === term.length) return shared >= minPiece;
  if (shared === word.length) return term.length - shared <= 4;
  return shared >= 5 && term.length - shared <= 4 && word.length - shared <= 4;
}
