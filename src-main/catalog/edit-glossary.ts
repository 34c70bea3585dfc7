import { isDeepStrictEqual } from "node:util";
import type { Engine } from "../engine/engine.ts";
import type { GlossaryDocument, JoinEntry, TableEntry } from "../shared/glossary.ts";
import { Problem } from "../shared/problem.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import { bindDefinitions, hasDefinitions } from "./definitions.ts";
import type { Glossary } from "./glossary.ts";
import { columnNamed, tableNamed } from "./names.ts";

const maxFaultsShown = 20;

/**
 * Saves all of the document or, if anything new in it is wrong, none.
 * What a change in the data has broken since it was saved may stay, so that it can be mended one piece at a time.
 */
export async function editGlossary(
  { engine, glossary }: { engine: Engine; glossary: Glossary },
  view: SourceView,
  { tables = [], ...conventions }: GlossaryDocument,
  { replace, signal }: { replace: boolean; signal: AbortSignal },
): Promise<void> {
  const entries = new Map<VisibleTable, TableEntry>();
  const faults: string[] = [];
  for (const written of tables) {
    try {
      const table = tableNamed(view, written.name, written.source);
      if (entries.has(table)) throw new Problem("invalid-glossary", `${table.sqlName} is listed twice.`);
      const saved = glossary.entryOf(table);
      const entry = withStoredNames(view, table, written, saved);
      entries.set(table, entry);
      if (!hasDefinitions(entry)) continue;
      await engine.use([], signal, async ({ connection }) => {
        const { faults: found } = await bindDefinitions(connection, table.columns, entry);
        const old = saved && found.length > 0 ? (await bindDefinitions(connection, table.columns, saved)).faults : [];
        faults.push(...found.filter((fault) => !old.includes(fault)));
      });
    } catch (error) {
      if (!(error instanceof Problem) || signal.aborted) throw error;
      faults.push(error.message);
    }
  }
  if (faults.length > 0) {
    const more = faults.length > maxFaultsShown ? [`And ${faults.length - maxFaultsShown} more.`] : [];
    const lines = ["The glossary was not changed.", ...faults.slice(0, maxFaultsShown), ...more];
    throw new Problem("invalid-glossary", lines.join("\n"));
  }
  glossary.save(entries, conventions, replace);
}

/** The entry with every name spelled as it is in the data. */
function withStoredNames(view: SourceView, table: VisibleTable, entry: TableEntry, saved?: TableEntry): TableEntry {
  const isSaved = (item: object, list: object[] = []) => list.some((old) => isDeepStrictEqual(old, item));
  for (const list of [entry.columns ?? [], entry.metrics ?? []]) {
    const repeated = [...Map.groupBy(list, ({ name }) => name.toLowerCase())].find(([, same]) => same.length > 1);
    if (repeated) throw new Problem("invalid-glossary", `"${repeated[0]}" is defined twice for ${table.sqlName}.`);
  }
  const storedJoin = (join: JoinEntry): JoinEntry => {
    const isSibling = table.source.tables.some(({ name }) => name.toLowerCase() === join.table.toLowerCase());
    const target = tableNamed(view, join.table, join.source ?? (isSibling ? table.source.name : undefined));
    return {
      column: columnNamed(table, join.column).name,
      source: target.source === table.source ? undefined : target.source.name,
      table: target.name,
      references: columnNamed(target, join.references).name,
      ignore: join.ignore,
    };
  };
  return {
    ...entry,
    name: table.name,
    columns: entry.columns?.map((column) =>
      column.expression || isSaved(column, saved?.columns)
        ? column
        : { ...column, name: columnNamed(table, column.name).name },
    ),
    joins: entry.joins?.map((join) => (isSaved(join, saved?.joins) ? join : storedJoin(join))),
  };
}
