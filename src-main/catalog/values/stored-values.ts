import type { DuckDBDataChunk } from "@duckdb/node-api";
import { selectRows } from "../../engine/duckdb.ts";
import { quoteList, quoteName } from "../../engine/quote.ts";
import { kindOf } from "../../shared/column-kind.ts";
import { KeyedQueue, unlessAborted } from "../../shared/promises.ts";
import type { Source } from "../../shared/source.ts";
import type { SourceView, VisibleTable } from "../../sources/source-view.ts";
import { isFunctionWord } from "../search/terms.ts";
import { type TableRows, unlessUnreadable } from "../table-rows.ts";
import { type FoundTerm, phrasesOf } from "./find-values.ts";
import { ValueIndex } from "./value-index.ts";
import { termsSql } from "./value-terms.ts";

const cellsPerQuery = 200_000;
const maxColumnsPerQuery = 200;
const maxIndexedValues = 2_000_000;
/** A table with no more text cells than this is indexed while a question waits. */
const quickCells = 20_000;
/** Above this, a table is searched directly only for what looks like a name or a code. */
const maxFreelyScannedRows = 5_000_000;
const scanLimitMs = 4000;

/** Finds stored text values: in the index, or in the table itself while that is not indexed. */
export class StoredValues {
  private readonly homeFolder: string;
  private readonly rows: TableRows;
  private readonly turns = new KeyedQueue();
  private readonly finished = new WeakSet<VisibleTable>();
  private opened: ValueIndex | undefined;

  constructor(homeFolder: string, rows: TableRows) {
    this.homeFolder = homeFolder;
    this.rows = rows;
  }

  /** The text columns that have yet to be read. */
  pending(table: VisibleTable): string[] {
    if (this.finished.has(table)) return [];
    const pending = textColumns(table).filter((name) => (this.index.stateOf(table, name) ?? "started") === "started");
    if (pending.length === 0) this.finished.add(table);
    return pending;
  }

  isQuick(table: VisibleTable): boolean {
    // Only a sample of a server's table is read, however large it is.
    return Boolean(table.remote) || table.row_count * textColumns(table).length <= quickCells;
  }

  indexTable(view: SourceView, table: VisibleTable, signal: AbortSignal): Promise<void> {
    const turn = this.turns.run(`${table.source.version} ${table.name}`, async () => {
      for (const columns of groupsOf(table, this.pending(table))) {
        const chunks = await this.rows.read(view, signal, async ({ connection, rowsOf }) => {
          const { whole, sample } = await rowsOf(table);
          if (whole && whole !== sample && table.row_count > maxIndexedValues) {
            const sql = `SELECT approx_count_distinct(${quoteName(columns[0] ?? "")}) FROM ${whole}`;
            const [[estimate] = [0]] = await selectRows<[number]>(connection, sql);
            if (estimate > maxIndexedValues) return undefined;
          }
          // In the index's own order, which makes writing it an append.
          const sql = `SELECT json_array(term, place, value, whole) FROM (${termsSql(whole ?? sample, columns)}) ORDER BY term`;
          return (await connection.run(sql)).fetchAllChunks();
        });
        await this.index.add(table, columns, chunks ? jsonLists(chunks) : "oversized", signal);
      }
    });
    return unlessAborted(turn, signal);
  }

  /** Looks only among the columns that `visible` has. */
  lookUp(visible: (version: string, table: string) => VisibleTable | undefined, terms: string[], openings?: string[]) {
    return this.index.find(terms, openings).flatMap(({ column: { version, table: name, column }, ...term }) => {
      const table = visible(version, name);
      return table?.columns.some((own) => own.name === column) ? [{ ...term, table, column }] : [];
    });
  }

  /** Searches the columns of these tables that are not in the index, for as long as a question can wait. */
  async scan(view: SourceView, tables: VisibleTable[], query: string, signal: AbortSignal): Promise<FoundTerm[]> {
    const found: FoundTerm[] = [];
    const unindexed = tables.flatMap((table) => {
      const isWorthIt = (name: string) =>
        (table.row_count <= maxFreelyScannedRows && this.index.stateOf(table, name) !== "oversized") ||
        namesSomething(query);
      const columns = table.remote
        ? []
        : textColumns(table).filter((name) => this.index.stateOf(table, name) !== "indexed");
      return groupsOf(table, columns.filter(isWorthIt)).map((group) => ({ table, columns: group }));
    });
    const phrases = unindexed.length > 0 ? phrasesOf(query) : [];
    const words = [...new Set(phrases.filter(({ length }) => length === 1).flat())];
    if (words.length === 0) return found;
    const wanted = quoteList(phrases.map((phrase) => phrase.join(" ")));
    const limited = AbortSignal.any([signal, AbortSignal.timeout(scanLimitMs)]);
    const scanning = this.rows.read(view, limited, async ({ connection, rowsOf }) => {
      for (const { table, columns } of unindexed) {
        const { whole, sample } = await rowsOf(table);
        const sql = `FROM (${termsSql(whole ?? sample, columns, words)}) WHERE list_contains(${wanted}, term)`;
        for (const [term, place, value, isWhole] of await selectRows<[string, number, string, number]>(connection, sql))
          found.push({ term, value, isWhole: isWhole === 1, table, column: columns[place] ?? "" });
      }
    });
    await unlessUnreadable(scanning, signal).catch((error: unknown) => {
      if (signal.aborted || !limited.aborted) throw error;
    });
    return found;
  }

  keepOnly(sources: Source[], signal: AbortSignal): Promise<void> {
    return this.index.keepOnly(new Set(sources.map(({ version }) => version)), signal);
  }

  close(): void {
    this.opened?.close();
  }

  private get index(): ValueIndex {
    this.opened ??= new ValueIndex(this.homeFolder);
    return this.opened;
  }
}

function textColumns({ columns, row_count, remote }: VisibleTable): string[] {
  if (row_count === 0 && !remote) return [];
  return columns.filter(({ type }) => kindOf(type) === "text").map(({ name }) => name);
}

function groupsOf(table: VisibleTable, columns: string[]): string[][] {
  const fitting = table.remote ? Infinity : Math.floor(cellsPerQuery / (table.row_count || 1));
  const size = Math.max(1, Math.min(maxColumnsPerQuery, fitting));
  return [...Map.groupBy(columns, (_, index) => Math.floor(index / size)).values()];
}

function* jsonLists(chunks: DuckDBDataChunk[]): Generator<string> {
  for (const chunk of chunks) yield `[${(chunk.getColumnValues(0) as string[]).join()}]`;
}

/** Quotes, an address, a code, a capital in mid-sentence, or a few words that make no sentence. */
function namesSomething(query: string): boolean {
  const words = query.toLowerCase().split(/\s+/);
  return /["“@]|\p{L}[-_]?\d|\d{5}|\S\s+\p{Lu}/u.test(query) || (words.length <= 3 && !words.some(isFunctionWord));
}
