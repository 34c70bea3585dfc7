import { within } from "../../shared/promises.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import type { Outline } from "../outline.ts";
import { serverPatienceMs, unlessUnreadable } from "../table-rows.ts";
import { findValues, type FoundTerm, type ValueHit } from "../values/find-values.ts";
import type { StoredValues } from "../values/stored-values.ts";
import type { Meanings } from "./meanings.ts";
import { contentWords, rankTables } from "./rank-tables.ts";
import { nameStems } from "./terms.ts";

export interface Findings {
  /** The best tables, then others, up to the limit. */
  tables: VisibleTable[];
  hits: ValueHit[];
  /** The columns of a table that the query names, or in which it names a value. */
  namedColumns: (table: VisibleTable) => Set<string>;
  /** How many tables' values were not searched, because they are still being indexed. */
  indexing: number;
}

/** Up to this many new tables are all indexed before a search. Of more, only those that it finds by name are. */
const maxAwaitedTables = 40;
const lastResortMs = 5000;

/** Ranks by what is known, reads what is missing of the best tables, and ranks again. */
export async function findTables(
  { values, meanings }: { values: StoredValues; meanings: Meanings },
  outline: Outline,
  { query, limit, signal }: { query: string; limit: number; signal: AbortSignal },
): Promise<Findings> {
  const { view } = outline;
  const words = contentWords(query);
  const filled = (ranked: VisibleTable[]) => [...new Set([...ranked, ...view.tables.slice(0, limit)])].slice(0, limit);
  if (words.length === 0) return { tables: filled([]), hits: [], namedColumns: () => new Set(), indexing: 0 };

  const { names, showsValues } = outline;
  const isName = (word: string) => [...names.readingsOf(word).values()].includes(1);
  const nearness = await meanings.nearness(outline, query, signal);
  const rank = (scanned: FoundTerm[]) => {
    const lookup = (terms: string[], openings?: string[]) => [
      ...values.lookUp((version, table) => outline.tableOf(version, table), terms, openings),
      ...scanned.filter(({ term }) => terms.includes(term)),
    ];
    const hits = showsValues ? findValues(query, lookup, isName) : [];
    return { hits, ranked: rankTables(outline, query, { hits, nearness }, limit) };
  };
  let { hits, ranked } = rank([]);
  const isPending = (table: VisibleTable) => showsValues && values.pending(table).length > 0;
  const pending = view.tables.filter(isPending);
  const shortlist = filled(ranked);
  const index = (table: VisibleTable) => unlessUnreadable(values.indexTable(view, table, signal), signal);

  const local = pending.filter(({ remote }) => !remote);
  const awaited = local.length <= maxAwaitedTables ? local : shortlist.filter((table) => local.includes(table));
  for (const table of awaited) if (values.isQuick(table)) await index(table);
  // With nothing found by name, a stored value is the only hope, and is worth a longer wait.
  const deadline = performance.now() + lastResortMs;
  const isLost = hits.length === 0 && words.every((word) => names.readingsOf(word).size === 0);
  for (const table of isLost ? local : []) {
    if (values.isQuick(table) && performance.now() < deadline) await index(table);
  }
  const onServers = shortlist.filter((table) => table.remote && isPending(table));
  if (onServers.length > 0) await within(serverPatienceMs, Promise.allSettled(onServers.map(index)));
  const direct = [...new Set([...shortlist, ...awaited])];
  const scanned = showsValues ? await values.scan(view, direct, query, signal) : [];
  if (pending.length > 0 || scanned.length > 0) ({ hits, ranked } = rank(scanned));

  const tables = filled(ranked);
  const terms = new Set(words.flatMap((word) => [...names.readingsOf(word).keys()]));
  const termsIn = (text: string) => nameStems(text).filter((term) => terms.has(term)).length;
  const namedColumns = (table: VisibleTable) => {
    const synonyms = new Map(outline.entryOf(table)?.columns?.map((column) => [column.name, column.synonyms ?? []]));
    const named = table.columns
      .map(({ name }) => ({ name, count: Math.max(...[name, ...(synonyms.get(name) ?? [])].map(termsIn)) }))
      .filter(({ count }) => count > 0)
      .toSorted((a, b) => b.count - a.count);
    const holding = hits.filter((hit) => hit.table === table).map(({ column }) => column);
    return new Set([...holding, ...named.map(({ name }) => name)]);
  };
  return {
    tables,
    hits: hits.filter(({ table }) => tables.includes(table)),
    namedColumns,
    indexing: pending.filter((table) => isPending(table) && !direct.includes(table)).length,
  };
}
