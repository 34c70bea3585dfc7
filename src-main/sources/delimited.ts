import { type Connection, describeColumns, selectRows } from "../engine/duckdb.ts";
import { quoteList, quoteName } from "../engine/quote.ts";

const missingMarks = quoteList(["", "-", "NA", "N/A", "n/a", "NULL", "null"]);

/** Loads a CSV or TSV file as text, then types each column on all its rows: DuckDB's own guess rounds decimals. */
export async function loadDelimited(connection: Connection, file: string, table: string): Promise<void> {
  await connection.run(
    `CREATE TEMP TABLE raw AS FROM read_csv(${file}, header = true, all_varchar = true, sample_size = -1, skip = 0, hive_partitioning = false)`,
  );
  const fields: string[] = [];
  for (const { name } of await describeColumns(connection, "temp.raw")) {
    const column = quoteName(name);
    const present = `CASE WHEN NOT list_contains(${missingMarks}, trim(${column})) THEN trim(${column}) END`;
    const type = await typeOf(connection, present);
    fields.push(type ? `(${present})::${type} AS ${column}` : column);
  }
  await connection.run(`CREATE TABLE ${table} AS SELECT ${fields.join(", ")} FROM temp.raw`);
}

async function typeOf(connection: Connection, expression: string): Promise<string | undefined> {
  const [[isNumber, wholeDigits, scale, isDate, isTimestamp, isBoolean] = []] = await selectRows<
    [boolean, number, number, boolean, boolean, boolean]
  >(
    connection,
    String.raw`SELECT bool_and(regexp_full_match(v, '[-+]?(0|[1-9]\d*)(\.\d+)?')),
       max(length(split_part(ltrim(v, '+-'), '.', 1))), max(length(split_part(v, '.', 2))),
       bool_and(regexp_full_match(v, '\d{4}-\d\d-\d\d') AND try_cast(v AS DATE) IS NOT NULL),
       bool_and(regexp_full_match(v, '\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?') AND try_cast(v AS TIMESTAMP) IS NOT NULL),
       bool_and(lower(v) IN ('true', 'false'))
     FROM (SELECT ${expression} AS v FROM temp.raw) WHERE v IS NOT NULL`,
  );
  const digits = (wholeDigits ?? 0) + (scale ?? 0);
  if (isNumber && scale === 0) return digits <= 18 ? "BIGINT" : undefined;
  if (isNumber) return digits <= 38 ? `DECIMAL(${digits <= 18 ? 18 : 38}, ${scale})` : "DOUBLE";
  if (isDate) return "DATE";
  if (isTimestamp) return "TIMESTAMP";
  return isBoolean ? "BOOLEAN" : undefined;
}
