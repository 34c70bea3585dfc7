import type { Dataframe } from "../engine/dataframe.ts";
import type { ReadStatement } from "../engine/read-statement.ts";
import { nodesOf } from "../engine/syntax-tree.ts";
import type { Warning } from "../shared/cell.ts";
import { Problem } from "../shared/problem.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";

/** Where a result came from. */
export interface Lineage {
  /** Citations, for people. */
  sources: string[];
  /** A caller may read the result only if it may see all of these. */
  sourceIds: string[];
  /** The names of the dataframes that it read. */
  inputs: string[];
}

export type NamedResult = Lineage & { frame: Dataframe; code?: string; warnings?: Warning[] };
export type FindDataframe = (name: string) => NamedResult | undefined;

export interface Reads {
  view: SourceView;
  tables: VisibleTable[];
  dataframes: Map<string, NamedResult>;
  readsCatalog: boolean;
}

/** What a statement's names stand for. A source's table wins over a dataframe of the same name. */
export function resolveReads(statement: ReadStatement, view: SourceView, findDataframe?: FindDataframe): Reads {
  const reads: Reads = { view, tables: [], dataframes: new Map(), readsCatalog: statement.readsCatalog };
  for (const path of statement.references) {
    const name = path.at(-1) ?? "";
    const table = view.resolve(path);
    const dataframe = !table && path.length === 1 ? findDataframe?.(name) : undefined;
    if (table) reads.tables.push(table);
    else if (dataframe) reads.dataframes.set(name, dataframe);
    else if (path.some((part) => /[/\\].*parquet/.test(part))) {
      throw new Problem("not-allowed", "Refused: a query cannot read a file by its path. Add the file as a source.");
    } else if (isSystemView(path, statement)) reads.readsCatalog = true;
  }
  return reads;
}

function isSystemView(path: string[], { tree }: ReadStatement): boolean {
  const isOwnName = nodesOf(tree).some(({ key }) => typeof key === "string" && key.toLowerCase() === path[0]);
  return !isOwnName && path.some((part) => /^(information_schema|pg_|duckdb_|sqlite_|pragma_)/.test(part));
}

export function lineageOf({ view, tables, dataframes, readsCatalog }: Reads): Lineage {
  const frames = [...dataframes.values()];
  const read = tables.map(({ source }) => source);
  const revealed = readsCatalog ? view.sources : read;
  return {
    sources: [...new Set([...read.map(({ citation }) => citation), ...frames.flatMap(({ sources }) => sources)])],
    sourceIds: [...new Set([...revealed.map(({ id }) => id), ...frames.flatMap(({ sourceIds }) => sourceIds)])],
    inputs: [...dataframes.keys()],
  };
}
