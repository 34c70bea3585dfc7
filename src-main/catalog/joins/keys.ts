import { type Connection, selectRows } from "../../engine/duckdb.ts";
import { quoteName } from "../../engine/quote.ts";
import type { Facts } from "../facts.ts";
import type { Reading } from "../table-rows.ts";
import type { Key } from "./candidate.ts";

/** `unknown`: nothing repeats in a sample, and the rest cannot be read. */
export type Uniqueness = "unique" | "repeats" | "unknown";

export function uniquenessOf(facts: Facts, reading: Reading, key: Key): Promise<Uniqueness> {
  return facts.once(key.table, `unique ${JSON.stringify(key.columns)}`, () => measure(reading, key));
}

/** Never taken from a sample: one repeated key is enough to count a row twice. */
async function measure({ connection, rowsOf }: Reading, key: Key): Promise<Uniqueness> {
  if (key.table.remote && isPrimaryKey(key)) return "unique";
  const { whole, sample } = await rowsOf(key.table);
  const isDistinct = (relation: string) =>
    holds(connection, `SELECT count(*) = count(DISTINCT key) FROM ${keysSql(relation, key)}`);
  if (!(await isDistinct(sample))) return "repeats";
  if (!whole) return "unknown";
  if (whole === sample) return "unique";
  // Keys are mostly stored in rising order, which proves them distinct in one pass and no memory.
  const rises = `SELECT NOT EXISTS (FROM (SELECT key <= lag(key) OVER () AS falls FROM ${keysSql(whole, key)}) WHERE falls)`;
  return (await holds(connection, rises)) || (await isDistinct(whole)) ? "unique" : "repeats";
}

export function keysSql(relation: string, { columns }: Key, cast = ""): string {
  const names = columns.map((name) => quoteName(name) + cast);
  const key = names.length > 1 ? `{${names.map((name, index) => `part${index}: ${name}`).join(", ")}}` : names.join();
  return `(SELECT ${key} AS key FROM ${relation} WHERE ${names.map((name) => `${name} IS NOT NULL`).join(" AND ")})`;
}

export function isPrimaryKey({ table: { primary_key: primary = [] }, columns }: Key): boolean {
  return primary.length > 0 && primary.every((name) => columns.includes(name));
}

async function holds(connection: Connection, sql: string): Promise<boolean> {
  return (await selectRows<[boolean]>(connection, sql))[0]?.[0] === true;
}
