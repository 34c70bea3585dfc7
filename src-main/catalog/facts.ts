import { LRUCache } from "lru-cache";
import type { Source } from "../shared/source.ts";
import type { VisibleTable } from "../sources/source-view.ts";
import type { Store } from "../store/store.ts";

const maxCachedCharacters = 16_000_000;

/** What has been computed from a table. It is kept across restarts, until the table's source is read again. */
export class Facts {
  private readonly store: Store;
  private readonly cache = new LRUCache<string, { fact: unknown }>({ maxSize: maxCachedCharacters });

  constructor(store: Store) {
    this.store = store;
  }

  get<T>(table: VisibleTable, topic: string): T | undefined {
    const key = keyOf(table, topic);
    const cached = this.cache.get(table.source.version + key);
    if (cached) return cached.fact as T;
    const sql = "SELECT document FROM catalog_facts WHERE source_version = ? AND key = ?";
    const document = this.store.get<{ document: string }>(sql, table.source.version, key)?.document;
    if (document === undefined) return undefined;
    const fact = JSON.parse(document) as T;
    this.cache.set(table.source.version + key, { fact }, { size: key.length + document.length });
    return fact;
  }

  set(table: VisibleTable, facts: [topic: string, fact: unknown][]): void {
    this.store.transaction(() => {
      for (const [topic, fact] of facts) {
        const sql = "INSERT OR REPLACE INTO catalog_facts VALUES (?, ?, ?)";
        this.store.run(sql, table.source.version, keyOf(table, topic), JSON.stringify(fact));
      }
    });
  }

  /** Erases what was still being computed when its source was removed or read again. */
  keepOnly(sources: Source[]): void {
    const versions = JSON.stringify(sources.map(({ version }) => version));
    this.store.run("DELETE FROM catalog_facts WHERE source_version NOT IN (SELECT value FROM json_each(?))", versions);
  }

  async once<T>(table: VisibleTable, topic: string, compute: () => Promise<T>): Promise<T> {
    const known = this.get<T>(table, topic);
    if (known !== undefined) return known;
    const fact = await compute();
    this.set(table, [[topic, fact]]);
    return fact;
  }
}

function keyOf(table: VisibleTable, topic: string): string {
  return `${JSON.stringify(table.name)} ${topic}`;
}
