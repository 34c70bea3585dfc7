import { type Caller, canSee, user } from "../../shared/caller.ts";
import { kindOf } from "../../shared/column-kind.ts";
import type { Events } from "../../shared/events.ts";
import type { VerifiedQuery } from "../../shared/verified-query.ts";
import { fold, stemsOf } from "../../shared/words.ts";
import type { Sources } from "../../sources/sources.ts";
import type { Store } from "../../store/store.ts";

const maxExamples = 3;
const minSimilarity = 0.3;

/** Two wordings are one question only if they differ in case, accents, spacing or closing punctuation. */
export function questionKey(question: string): string {
  return fold(question)
    .replace(/^[\s¿¡]+|[\s?!.]+$/g, "")
    .replace(/\s+/g, " ");
}

/** The queries that the user has verified. One that no longer fits the schema is dropped when it is next looked at. */
export class Memory {
  private readonly effects: { store: Store; sources: Sources; events: Events };

  constructor(effects: Memory["effects"]) {
    this.effects = effects;
  }

  save(query: VerifiedQuery): void {
    this.effects.store.run("INSERT OR REPLACE INTO verified_queries VALUES (?, ?)", query.key, JSON.stringify(query));
    this.effects.events.emit({ topic: "memory" });
  }

  forget(key: string): void {
    this.effects.store.run("DELETE FROM verified_queries WHERE key = ?", key);
    this.effects.events.emit({ topic: "memory" });
  }

  find(caller: Caller, question: string): VerifiedQuery | undefined {
    const found = this.effects.store.documents<VerifiedQuery>(
      "SELECT document FROM verified_queries WHERE key = ?",
      questionKey(question),
    );
    return this.usable(caller, found)[0];
  }

  list(caller: Caller): VerifiedQuery[] {
    return this.usable(
      caller,
      this.effects.store.documents("SELECT document FROM verified_queries ORDER BY rowid DESC"),
    );
  }

  similarTo(caller: Caller, question: string): VerifiedQuery[] {
    const asked = new Set(stemsOf(question));
    return this.list(caller)
      .map((query) => {
        const words = new Set(stemsOf(query.question));
        return { query, similarity: words.intersection(asked).size / words.union(asked).size };
      })
      .filter(({ similarity }) => similarity >= minSimilarity)
      .toSorted((a, b) => b.similarity - a.similarity)
      .slice(0, maxExamples)
      .map(({ query }) => query);
  }

  private usable(caller: Caller, queries: VerifiedQuery[]): VerifiedQuery[] {
    const sources =
      queries.length > 0 ? new Map(this.effects.sources.list(user).map((source) => [source.id, source])) : undefined;
    return queries.filter(({ key, needs }) => {
      const fits = needs.every(({ sourceId, table, columns }) => {
        const present = sources?.get(sourceId)?.tables.find(({ name }) => name === table)?.columns;
        return (
          present &&
          Object.entries(columns).every(([name, kind]) =>
            present.some((column) => column.name === name && broadKind(column.type) === kind),
          )
        );
      });
      if (!fits) this.forget(key);
      return (
        fits &&
        canSee(
          caller,
          needs.map(({ sourceId }) => sourceId),
        )
      );
    });
  }
}

/** Next month's file may bring the first decimal to a column of whole numbers, and the query still holds. */
export function broadKind(type: string): string {
  const kind = kindOf(type);
  return kind === "integer" ? "decimal" : kind;
}
