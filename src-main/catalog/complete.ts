import { fold } from "../shared/words.ts";
import type { SourceView } from "../sources/source-view.ts";
import type { Catalog } from "./catalog.ts";
import type { Glossary } from "./glossary.ts";

export interface Completion {
  kind: "metric" | "column" | "table" | "value";
  text: string;
  /** Where it is from: a table, or a value's column. */
  detail: string;
  /** How many characters at the end of the question it replaces. */
  replaces: number;
}

const maxCompletions = 6;
const maxWords = 3;
const minTypedLength = 2;
const maxTablesForValues = 40;
const maxColumnsForValues = 20;

const indexes = new WeakMap<object, { folded: string; text: string }[]>();

/** Names and stored values that begin with the question's last words. It reads no data, so it keeps up with typing. */
export function completionsFor(
  question: string,
  view: SourceView,
  { catalog, glossary }: { catalog: Catalog; glossary: Glossary },
): Completion[] {
  const starts = [...question.matchAll(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu)].map(({ index }) => index).slice(-maxWords);
  for (const typed of starts.map((start) => question.slice(start)).filter(({ length }) => length >= minTypedLength)) {
    const prefix = fold(typed);
    const found = new Map<string, Completion>();
    const offer = (kind: Completion["kind"], detail: string, owner: object | undefined, texts: () => string[]) => {
      if (!owner || found.size >= maxCompletions) return;
      const index = indexes.get(owner) ?? texts().map((text) => ({ text, folded: fold(text) }));
      indexes.set(owner, index);
      for (const { text, folded } of index) {
        if (folded.startsWith(prefix) && folded !== prefix && !found.has(folded))
          found.set(folded, { kind, text, detail, replaces: typed.length });
      }
    };
    for (const table of view.tables) {
      const metrics = glossary.entryOf(table)?.metrics;
      offer("metric", table.name, metrics, () => spaced(metrics ?? []));
      offer("table", table.source.name, table, () => spaced([table]));
      offer("column", table.name, table.columns, () => spaced(table.columns));
    }
    for (const table of view.tables.slice(0, maxTablesForValues)) {
      for (const { name } of table.columns.filter(({ type }) => type === "VARCHAR").slice(0, maxColumnsForValues)) {
        const values = catalog.knownProfile(view, table, name)?.values;
        offer("value", name, values, () => values ?? []);
      }
    }
    if (found.size > 0) return [...found.values()].slice(0, maxCompletions);
  }
  return [];
}

function spaced(named: readonly { name: string }[]): string[] {
  return named.map(({ name }) => name.replaceAll("_", " "));
}
