import { LRUCache } from "lru-cache";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import { remember, unlessAborted } from "../../shared/promises.ts";
import type { VisibleTable } from "../source-view.ts";
import type { Servers } from "./servers.ts";
import type { Spool } from "./spool.ts";
import { cast } from "./typed-rows.ts";

const limits = { rows: 50_000, values: 500_000, ms: 10_000 };
/** The catalog comes back to a table for its profile, its values and each of its joins. */
const sampleLifeMs = 30_000;
/** Long enough for whoever has just been handed a sample to take its file. */
const graceMs = 5000;

export type Sampler = ReturnType<typeof samplerOf>;

export function sampleRowsOf({ columns }: VisibleTable): number {
  return Math.min(limits.rows, Math.ceil(limits.values / columns.length));
}

/** Gives a session a table's first rows, to be profiled or checked. No more of the table is read. */
export function samplerOf(servers: Servers) {
  const recent = new LRUCache<string, Promise<Spool>>({
    max: 32,
    ttl: sampleLifeMs,
    ttlAutopurge: true,
    dispose: (spool) => void setTimeout(() => void spool.then((old) => old.discard()).catch(() => {}), graceMs).unref(),
  });
  return async (
    session: Session,
    table: VisibleTable,
    signal: AbortSignal,
    relation = `temp.${quoteName(`sample of ${table.source.name}.${table.name}`)}`,
  ) => {
    const maxRows = sampleRowsOf(table);
    const sql = servers.firstRowsSql(table, maxRows + 1);
    const reading = remember(recent, `${table.source.version} ${sql}`, () =>
      servers.read(table.source, sql, new AbortController().signal, limits.ms),
    );
    const spool = await unlessAborted(reading, signal);
    // For a profile, a value that its type cannot hold counts as missing.
    const fields = spool.columns.map(
      ({ type }, index) => `try(${cast(type, index)}) AS ${quoteName(table.columns[index]?.name ?? "")}`,
    );
    session.discard();
    await session.connection.run(
      `CREATE OR REPLACE TEMP TABLE ${relation} AS SELECT ${fields.join(", ")} FROM ${await spool.relation(session)}`,
    );
    return { relation, isWhole: spool.rowCount <= maxRows };
  };
}
