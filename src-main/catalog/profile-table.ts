import { type Connection, selectRows } from "../engine/duckdb.ts";
import { quoteName } from "../engine/quote.ts";
import type { ColumnProfile } from "../shared/catalog.ts";
import type { Column, Value } from "../shared/cell.ts";
import { kindOf } from "../shared/column-kind.ts";

const maxListedValues = 2000;
const maxListedLength = 120;

export async function profileTable(connection: Connection, table: string, columns: Column[]): Promise<ColumnProfile[]> {
  const profiles: ColumnProfile[] = [];
  for (const column of columns) profiles.push(await profileColumn(connection, table, column));
  return profiles;
}

async function profileColumn(connection: Connection, table: string, { name, type }: Column): Promise<ColumnProfile> {
  const column = quoteName(name);
  const kind = kindOf(type);
  const range = kind === "text" || kind === "other" ? "NULL, NULL" : `min(${column}), max(${column})`;
  const [[rows, present, estimate, min, max] = [0, 0, 0, null, null]] = await selectRows<
    [number, number, number, Value, Value]
  >(connection, `SELECT count(*), count(${column}), approx_count_distinct(${column}), ${range} FROM ${table}`);
  const profile: ColumnProfile = {
    name,
    nulls: rows - present,
    distinct: Math.min(estimate, present),
    unique: false,
    min,
    max,
  };

  // The estimate can be off by a third, so it only decides what is worth counting exactly.
  if (kind !== "other" && rows > 0 && present === rows && estimate > rows / 2) {
    const [[exact] = [0]] = await selectRows<[number]>(connection, `SELECT count(DISTINCT ${column}) FROM ${table}`);
    profile.distinct = exact;
    profile.unique = exact === rows;
  }
  if (kind === "text" && estimate <= maxListedValues * 2) {
    const listed = await selectRows<[string]>(
      connection,
      `SELECT ${column}::VARCHAR AS listed FROM ${table} WHERE length(${column}::VARCHAR) <= ${maxListedLength}
       GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT ${maxListedValues + 1}`,
    );
    if (listed.length <= maxListedValues) profile.values = listed.flat();
  }
  return profile;
}
