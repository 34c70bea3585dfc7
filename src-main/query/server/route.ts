import { LRUCache } from "lru-cache";
import { Problem } from "../../shared/problem.ts";
import type { Source } from "../../shared/source.ts";
import type { Connector } from "../../sources/servers/connector.ts";
import { connectorFor } from "../../sources/servers/connectors.ts";
import { type TableReference, tableReferences } from "../../sources/servers/table-references.ts";
import { type Token, tokenize } from "../../sources/servers/tokens.ts";
import type { SourceView, VisibleTable } from "../../sources/source-view.ts";
import type { FindDataframe } from "../lineage.ts";

export interface Reference extends TableReference {
  table: VisibleTable | undefined;
  isDataframe: boolean;
}

/** SQL as one dialect splits it, with what its names stand for. */
export interface Scan {
  sql: string;
  connector: Connector;
  tokens: Token[];
  references: Reference[];
}

/** `server` is missing where tables of a server meet other data, which happens in DuckDB. */
export interface Route extends Scan {
  server?: Source;
}

const splits = new LRUCache<string, { tokens: Token[]; references: TableReference[] }>({
  maxSize: 500_000,
  sizeCalculation: (_, key) => key.length,
});

/** Where SQL must run, or nothing if it touches no server. `chosen` is the source that the caller named. */
export function routeOf(
  sql: string,
  view: SourceView,
  chosen: Source | undefined,
  findDataframe?: FindDataframe,
): Route | undefined {
  const scan = (dialect: string): Scan => {
    const connector = connectorFor(dialect);
    const key = `${dialect} ${sql}`;
    const tokens = splits.get(key)?.tokens ?? tokenize(sql, connector.syntax);
    const split = splits.get(key) ?? { tokens, references: tableReferences(tokens) };
    splits.set(key, split);
    const references = split.references.map((reference) => {
      const path = reference.path.map((part) => part.toLowerCase());
      const table = tableAt(path, view, chosen);
      return {
        ...reference,
        table,
        isDataframe: !table && path.length === 1 && Boolean(findDataframe?.(path[0] ?? "")),
      };
    });
    return { sql, connector, tokens, references };
  };
  const outsider = ({ references }: Scan, server: Source) =>
    references.find(({ table, isDataframe }) => isDataframe || (table && table.source.id !== server.id));

  if (chosen?.origin.kind === "server") {
    const scanned = scan(chosen.origin.dialect);
    const name = outsider(scanned, chosen)?.path.join(".");
    if (name === undefined) return { ...scanned, server: chosen };
    throw new Problem("not-on-server", `${name} is not on "${chosen.name}". ${twoSteps}`, { sql });
  }

  const dialects = new Set(view.sources.flatMap(({ origin }) => (origin.kind === "server" ? [origin.dialect] : [])));
  if (dialects.size === 0) return undefined;
  for (const dialect of dialects) {
    const scanned = scan(dialect);
    const server = scanned.references.find(({ table }) => table?.remote)?.table?.source;
    const speaksIt = server?.origin.kind === "server" && server.origin.dialect === dialect;
    if (speaksIt && !outsider(scanned, server)) return { ...scanned, server };
  }
  // DuckDB quotes names and text as PostgreSQL does.
  const local = scan("postgresql");
  return local.references.some(({ table }) => table?.remote) ? local : undefined;
}

export const twoSteps =
  "First aggregate or filter on the server, in a query of its own that is kept in a thread; then join that result by its name, with no source.";

/** A server's table answers to Cifra's name for it, `source.table`, and to the server's own, `schema.table`. */
function tableAt(path: string[], view: SourceView, chosen: Source | undefined): VisibleTable | undefined {
  const [name, schema, database] = path.toReversed();
  const isOwnName = ({ remote, source }: VisibleTable) =>
    remote?.[1]?.toLowerCase() === name &&
    remote?.[0]?.toLowerCase() === schema &&
    (chosen ? source.id === chosen.id : database === undefined || database === source.name);
  const onServers = schema === undefined ? [] : view.tables.filter(isOwnName);
  if (chosen) {
    const own = onServers[0] ?? (schema === undefined ? view.resolve([chosen.name, ...path]) : undefined);
    if (own) return own;
  }
  const known = view.resolve(path);
  if (known && !known.remote) return known;
  const candidates = [...new Set([...(known && database === undefined ? [known] : []), ...onServers])];
  const rivals = candidates.filter(({ source }) => !known || source.id === known.source.id);
  if (new Set(rivals.map(({ source, remote }) => `${source.id} ${remote?.[0]}`)).size <= 1) return rivals[0];
  const choices = rivals.map(({ source, remote = [] }) => [source.name, ...remote].join(".")).join(" or ");
  throw new Problem("ambiguous-table", `${path.join(".")} could be more than one table. Write ${choices}.`);
}
