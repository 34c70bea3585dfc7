import { createReadStream, createWriteStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { type Connection, describeColumns, selectRows } from "../../engine/duckdb.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import { readStatement } from "../../engine/read-statement.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { ImportJob } from "../../sources/reader.ts";
import { derivedSql } from "./derived.ts";
import type { DatasetSpec } from "./spec.ts";
import { asNumber, lowerCase, rowNumber } from "./table.ts";

/** What pandas takes for a blank. Here they are blanks only among numbers, so that `NA` can still be Namibia. */
const blanks = "(?i)|n/?a|#n/a|#na|<na>|-?nan|null|none";

/**
 * Creates the tables `rows` and `data`. The file is read exactly as the YAML says, and not as a user's source would
 * be: a tool's author has checked its answers against those rows, with no total row dropped and nothing guessed.
 */
export async function readCsv(connection: Connection, file: string, spec: DatasetSpec, job: ImportJob): Promise<void> {
  const options = `delim = ${quoteText(spec.separator)}, header = true, skip = 0, quote = '"', escape = '"', comment = '',
    all_varchar = true, null_padding = true, parallel = false, hive_partitioning = false`;
  await connection.run(
    `CREATE TEMP TABLE written AS FROM read_csv(${quoteText(await asUtf8(file, spec.encoding, job))}, ${options})`,
  );
  await connection.run("SET enable_external_access = false");

  const [fields, helpers] = [[`rowid AS ${quoteName(rowNumber)}`], [] as string[]];
  for (const { name } of await describeColumns(connection, "written")) {
    const field = quoteName(name);
    const { type, isCode } = await numberTypeOf(connection, field);
    fields.push(
      `${type && !isCode ? `nullif(TRY_CAST(${field} AS ${type}), ${type === "DOUBLE" ? "'nan'" : "NULL"})` : field} AS ${field}`,
    );
    if (type && isCode) helpers.push(`TRY_CAST(${field} AS ${type}) AS ${quoteName(asNumber(name))}`);
  }
  let select = `SELECT ${fields.join(", ")} FROM written`;
  const ownColumns = async () => (await describeColumns(connection, `(${select})`)).slice(1);
  for (const derived of spec.derived) {
    try {
      const columns = await ownColumns();
      if (columns.some(({ name }) => name.toLowerCase() === derived.name.toLowerCase()))
        throw new Error("Another column has that name.");
      select = `SELECT *, ${derivedSql(derived, columns)} AS ${quoteName(derived.name)} FROM (${select})`;
      await readStatement(connection, select);
      await ownColumns();
    } catch (cause) {
      const reason = messageOf(cause).split("\n\n")[0]?.replaceAll("\n", " ");
      throw new Problem("invalid-derived", `The derived column "${derived.name}" cannot be computed. ${reason}`, {
        cause,
      });
    }
  }

  const names = (await ownColumns()).map(({ name }) => name);
  const caseless = new Set(spec.caseless.flatMap((wanted) => names.filter((own) => wanted.trim() === own.trim())));
  for (const name of caseless) helpers.push(`lower(${quoteName(name)}::VARCHAR) AS ${quoteName(lowerCase(name))}`);
  // Sorted by what is filtered on, so that a call skips most of the table.
  const order = [...caseless].map(lowerCase).concat(rowNumber).map(quoteName).join(", ");
  await connection.run(
    `CREATE TABLE rows AS SELECT ${["*", ...helpers].join(", ")} FROM (${select}) ORDER BY ${order}`,
  );
  await connection.run(`CREATE VIEW data AS SELECT ${names.map(quoteName).join(", ")} FROM rows`);
}

/** Decimals are exact where 18 digits hold them, so that a sum does not depend on the order of adding. */
async function numberTypeOf(connection: Connection, field: string): Promise<{ type?: string; isCode?: boolean }> {
  const text = `trim(${field})`;
  const [[isNumber, isPlain, hasPoint, isCode, whole, scale] = []] = await selectRows<
    [boolean, boolean, boolean, boolean, number, number]
  >(
    connection,
    `SELECT coalesce(bool_and(regexp_full_match(text, '[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?')), false),
       NOT bool_or(regexp_matches(text, '[eE]')), bool_or(contains(text, '.')), bool_or(regexp_matches(text, '^0\\d+$')),
       max(length(split_part(text, '.', 1))), max(length(split_part(text, '.', 2)))
     FROM (SELECT DISTINCT ${text} AS text FROM written) WHERE NOT regexp_full_match(text, '${blanks}')`,
  );
  if (!isNumber || whole === undefined || scale === undefined) return {};
  if (isPlain && !hasPoint) return whole > 38 ? {} : { type: whole > 18 ? "HUGEINT" : "BIGINT", isCode };
  return { type: isPlain && whole + scale <= 18 ? `DECIMAL(18, ${scale})` : "DOUBLE" };
}

async function asUtf8(file: string, encoding: string, { folder, signal }: ImportJob): Promise<string> {
  // Python's names for encodings, as the web spells them.
  const label = encoding.toLowerCase().replaceAll("_", "-").replace(/-sig$/, "").replace("latin-", "latin");
  const copy = path.join(folder, "utf-8.csv");
  try {
    const decoder = new TextDecoderStream(label, { fatal: true }) as unknown as NodeJS.ReadWriteStream;
    await pipeline(createReadStream(file), decoder, createWriteStream(copy), { signal });
    return copy;
  } catch (cause) {
    if (!/ENCODING/.test(String((cause as { code?: string }).code))) throw cause;
    const message = `${path.basename(file)} cannot be read as ${encoding}. Set \`encoding\` under dataset.source, for example to latin-1.`;
    throw new Problem("unreadable-source", message, { cause });
  }
}
