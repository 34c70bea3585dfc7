import { hash } from "node:crypto";
import { type Embedder, localEmbedder } from "../../models/embedder.ts";
import { within } from "../../shared/promises.ts";
import type { Settings } from "../../shared/settings.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import type { Store } from "../../store/store.ts";
import type { Outline } from "../outline.ts";
import { unlessUnreadable } from "../table-rows.ts";

export interface MeaningEffects {
  store: Store;
  settings: () => Settings;
}

/** Enough for the model to load. After it, the search goes on by words alone. */
const patienceMs = 5000;
/** Up to this many tables are embedded while a search waits. More are left to the background. */
const maxAwaitedTables = 20;
const maxColumns = 40;

/** How near each table is to a query in meaning, whatever the words or language. It is idle without a search model. */
export class Meanings {
  private readonly effects: MeaningEffects;
  private open:
    | { file: string; embedder: Embedder; known: WeakMap<Outline, Map<VisibleTable, Float32Array>> }
    | undefined;

  constructor(effects: MeaningEffects) {
    this.effects = effects;
  }

  /** In standard deviations above the mean of all tables, which makes one model's figures comparable with another's. */
  async nearness(outline: Outline, query: string, signal: AbortSignal): Promise<Map<VisibleTable, number>> {
    if (!this.effects.settings().searchModelFile) return new Map();
    return (await within(patienceMs, unlessUnreadable(this.compare(outline, query, signal), signal))) ?? new Map();
  }

  async learnAll(outline: Outline, signal: AbortSignal): Promise<void> {
    if (!this.effects.settings().searchModelFile) return this.close();
    await unlessUnreadable(this.vectorsOf(outline, Infinity, signal), signal);
    const inUse = JSON.stringify(outline.tables.map((table) => this.keyOf(textOf(outline, table))));
    this.effects.store.run("DELETE FROM table_vectors WHERE key NOT IN (SELECT value FROM json_each(?))", inUse);
  }

  /** Throws if the file is not a model that can embed. */
  async check(file: string, signal: AbortSignal): Promise<void> {
    // In a process of its own, which neither stops the model in use nor is stopped with it.
    const embedder = localEmbedder(file);
    await embedder.embed("test", signal).finally(() => embedder.stop());
  }

  close(): void {
    this.open?.embedder.stop();
    this.open = undefined;
  }

  private async compare(outline: Outline, query: string, signal: AbortSignal) {
    const asked = await this.model().embedder.embed(query, signal);
    const vectors = [...(await this.vectorsOf(outline, maxAwaitedTables, signal))];
    const cosines = vectors.map(([, vector]) => dot(asked, vector));
    const mean = cosines.reduce((sum, cosine) => sum + cosine, 0) / cosines.length;
    const deviation = Math.sqrt(cosines.reduce((sum, cosine) => sum + (cosine - mean) ** 2, 0) / cosines.length) || 1;
    return new Map(vectors.map(([table], index) => [table, ((cosines[index] ?? 0) - mean) / deviation]));
  }

  private async vectorsOf(outline: Outline, maxNew: number, signal: AbortSignal) {
    const { store } = this.effects;
    const { embedder, known } = this.model();
    const isFirstUse = !known.has(outline);
    const vectors = known.get(outline) ?? new Map<VisibleTable, Float32Array>();
    known.set(outline, vectors);
    const missing = () => outline.tables.filter((table) => !vectors.has(table));
    for (const table of isFirstUse ? outline.tables : []) {
      const sql = "SELECT vector FROM table_vectors WHERE key = ?";
      const kept = store.get<{ vector: Uint8Array }>(sql, this.keyOf(textOf(outline, table)))?.vector;
      if (kept) vectors.set(table, new Float32Array(kept.slice().buffer));
    }
    for (const table of missing().length <= maxNew ? missing() : []) {
      const text = textOf(outline, table);
      const key = this.keyOf(text);
      const vector = await embedder.embed(text, signal);
      store.run("INSERT OR REPLACE INTO table_vectors VALUES (?, ?)", key, new Uint8Array(vector.buffer));
      vectors.set(table, vector);
    }
    return vectors;
  }

  private keyOf(text: string): string {
    return hash("sha256", `${this.effects.settings().searchModelFile}\0${text}`, "base64");
  }

  private model() {
    const file = this.effects.settings().searchModelFile;
    if (this.open?.file !== file) {
      this.close();
      this.open = { file, embedder: localEmbedder(file), known: new WeakMap() };
    }
    return this.open;
  }
}

function textOf(outline: Outline, table: VisibleTable): string {
  const { description = "", synonyms = [], metrics = [] } = outline.entryOf(table) ?? {};
  const subject = [...new Set([table.source.name, table.name, ...synonyms, description])].join(" ").trim();
  const parts = [...metrics, ...table.columns].slice(0, maxColumns).map(({ name }) => name);
  return `${subject}: ${parts.join(", ")}`.replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
}

function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}
