import { type Connection, selectRows } from "../../engine/duckdb.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import type { Job } from "../../shared/events.ts";
import type { TableDetails } from "../reader.ts";
import { inWorker } from "./in-worker.ts";
import type { StagedColumn, StagedDatabase } from "./sqlite.worker.ts";

export async function loadSqlite(
  connection: Connection,
  file: string,
  folder: string,
  job: Job,
): Promise<TableDetails[]> {
  const { tables } = await inWorker<StagedDatabase>("sqlite", { file, folder }, job);
  for (const table of tables) {
    const names = table.columns.map((_, index) => `c${index}: 'VARCHAR'`).join(", ");
    const rows = `read_csv(${quoteText(table.file)}, columns = {${names}}, auto_detect = false, header = false, quote = '''', escape = '''', nullstr = 'NULL', allow_quoted_nulls = false, new_line = '\\n')`;
    const fields: string[] = [];
    for (const [index, column] of table.columns.entries())
      fields.push(`${await typed(connection, rows, `c${index}`, column)} AS ${quoteName(column.name)}`);
    await connection.run(`CREATE TABLE ${quoteName(table.name)} AS SELECT ${fields.join(", ")} FROM ${rows}`);
  }
  return tables.map(({ name, primary_key, foreign_keys }) => ({ name, primary_key, foreign_keys }));
}

async function typed(connection: Connection, rows: string, field: string, { holds, declared }: StagedColumn) {
  const numberType = holds.includes("real") ? "DOUBLE" : holds.includes("integer") ? "BIGINT" : undefined;
  if (holds.length === 0) return /int|real|floa|doub|dec|num/i.test(declared) ? `${field}::BIGINT` : field;
  if (holds.includes("blob")) return holds.length === 1 ? `unhex(${field}[3:-2])` : field;
  if (!holds.includes("text")) return `${field}::${numberType}`;
  const [[isNumber, isDate, isTimestamp] = []] = await selectRows<boolean[]>(
    connection,
    String.raw`SELECT bool_and(try_cast(v AS DOUBLE) IS NOT NULL),
       bool_and(regexp_full_match(v, '\d{4}-\d\d-\d\d') AND try_cast(v AS DATE) IS NOT NULL),
       bool_and(regexp_full_match(v, '\d{4}-\d\d-\d\d([ T][\d:.]+Z?)?') AND try_cast(v AS TIMESTAMP) IS NOT NULL)
     FROM (SELECT ${field} AS v FROM ${rows}) WHERE lower(v) NOT IN ('', 'null')`,
  );
  const type = isNumber ? numberType : isDate ? "DATE" : isTimestamp ? "TIMESTAMP" : undefined;
  return type ? `try_cast(trim(${field}) AS ${type})` : field;
}
