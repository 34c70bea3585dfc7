import type { Warning } from "../../shared/cell.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { SourceTable } from "../../shared/source.ts";
import { freeName } from "../../shared/words.ts";
import type { RemoteTable } from "./connector.ts";
import type { Server } from "./server.ts";
import { quoteRemote } from "./spelling.ts";

const listingLimitMs = 60_000;
const maxCountedRows = 50_000;
/** What counting stops at. It also stands for a table that there was no time to count, which must not pass for empty. */
const manyRows = maxCountedRows + 1;
const countLimitMs = 2000;
/** For all the tables together. Those that are not reached keep the server's estimate. */
const countingBudgetMs = 5000;

/** What the login can read, and what the user should know of that login. */
export async function inspectServer(server: Server, signal: AbortSignal) {
  const { connector, address } = server;
  const ask = server.asker({ signal, limitMs: listingLimitMs });
  const tables = (await connector.listTables(ask, address)).filter(({ columns }) => columns.length > 0);
  if (tables.length === 0) {
    const place = [address.database, address.schema].filter(Boolean).join(".");
    throw new Problem(
      "no-tables",
      `Connected, but "${address.user}" can read no table in ${place}. Check that name, or ask for SELECT rights.`,
    );
  }
  const warnings = (await connector.listPrivileges(ask)).map((privilege): Warning => ({
    code: "privileged-login",
    severity: "warning",
    message: `The login "${address.user}" ${privilege}. Cifra only reads, but a login with only SELECT rights is safer.`,
  }));
  return { tables, warnings };
}

/** The server's tables under the names that Cifra knows them by, with their sizes. */
export async function sourceTables(server: Server, tables: RemoteTable[], job: Job): Promise<SourceTable[]> {
  const names = namesOf(tables);
  const nameAt = new Map(tables.map((table) => [JSON.stringify([table.schema, table.name]), names.get(table)]));
  const deadline = performance.now() + countingBudgetMs;
  const described: SourceTable[] = [];
  for (const table of tables) {
    const { schema, name, columns, primary_key, foreignKeys, estimatedRows = manyRows } = table;
    described.push({
      name: names.get(table) ?? name,
      remote: [schema, name],
      row_count: performance.now() < deadline ? await countRows(server, table, job.signal) : estimatedRows,
      // A decimal of no fixed size has one only in a result. This one stands for it in descriptions.
      columns: columns.map((column) => ({ ...column, type: column.type.replace(/^DECIMAL(?!\()/, "DECIMAL(38,10)") })),
      primary_key,
      foreign_keys: foreignKeys.flatMap((key) => {
        const target = nameAt.get(JSON.stringify([key.schema, key.table]));
        return target ? [{ columns: key.columns, table: target, references: key.references }] : [];
      }),
    });
  }
  return described;
}

/** A table keeps its name, unless another schema has one of that name: then all but the default one are `schema_table`. */
function namesOf(tables: RemoteTable[]): Map<RemoteTable, string> {
  const namesakes = Map.groupBy(tables, ({ name }) => name.toLowerCase());
  const keepsName = (table: RemoteTable) =>
    table.isInDefaultSchema || namesakes.get(table.name.toLowerCase())?.length === 1;
  const taken = new Set<string>();
  const names = new Map<RemoteTable, string>();
  // Of Orders and orders, the second is the one that an unquoted name means.
  const precedence = (table: RemoteTable) => (keepsName(table) ? Number(table.name !== table.name.toLowerCase()) : 2);
  for (const table of tables.toSorted((a, b) => precedence(a) - precedence(b))) {
    const name = freeName(keepsName(table) ? table.name : `${table.schema}_${table.name}`, (candidate) =>
      taken.has(candidate.toLowerCase()),
    );
    taken.add(name.toLowerCase());
    names.set(table, name);
  }
  return names;
}

/** Exact for a small table. A large one is never counted. */
async function countRows(server: Server, table: RemoteTable, signal: AbortSignal): Promise<number> {
  const ask = server.asker({ signal, limitMs: countLimitMs });
  const path = quoteRemote(server.connector.syntax, table.schema, table.name);
  let estimate = table.estimatedRows ?? 0;
  try {
    estimate ||= (await server.connector.estimateRows?.(ask, path)) ?? 0;
    if (estimate > maxCountedRows) return estimate;
    return Number(
      (await ask(`SELECT count(*) FROM (SELECT 1 AS one FROM ${path} LIMIT ${manyRows}) AS counted`))[0]?.[0],
    );
  } catch (error) {
    // A slow or broken view must not keep the other tables from being added.
    if (error instanceof Problem && !signal.aborted) return estimate || (error.code === "time-limit" ? manyRows : 0);
    throw error;
  }
}
