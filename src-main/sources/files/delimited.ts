import { statSync } from "node:fs";
import path from "node:path";
import { selectRows } from "../../engine/duckdb.ts";
import { quoteText } from "../../engine/quote.ts";
import { gridPieces } from "../layout/grid-pieces.ts";
import { fieldsIn, type Grid } from "../layout/grid.ts";
import type { Import, Piece } from "../piece.ts";
import { type Dialect, dialectOf, parseRows } from "./dialect.ts";
import { loadGrid, readTextSql } from "./load-grid.ts";
import { stage } from "./stage.ts";
import { encodingOf, firstText } from "./text.ts";

const directBytes = 4 << 20;

export async function readDelimited(run: Import, file: string): Promise<Piece[]> {
  const encoding = await encodingOf(file, run.settings.encoding);
  if (encoding !== "utf-8") run.report({ code: "encoding", detail: encoding });
  const head = await firstText({ file, encoding });
  const dialect = dialectOf(head, run.settings.delimiter);
  const rowLengths = parseRows(head, dialect).data.map(({ length }) => length);
  const isRegular =
    encoding === "utf-8" &&
    !dialect.hasHint &&
    dialect.delimiter.length === 1 &&
    dialect.escapeChar === '"' &&
    !/^\n|\n\n/.test(head.slice(0, 1 << 14));
  let grid =
    isRegular && statSync(file).size > directBytes
      ? await readDirectly(run, file, dialect, Math.max(...rowLengths))
      : undefined;
  if (!grid) {
    const staged = await stage(
      "delimited",
      { file, encoding, dialect, target: path.join(run.job.folder, run.scratchName()) },
      run.job,
    );
    if (staged.height === 0) return [];
    grid = await loadGrid(run, staged);
  }
  return gridPieces(run, [{ ...grid, delimiter: dialect.delimiter, rowLengths }]);
}

/** DuckDB's parser is many times faster, but takes only regular files. It gives up on the first thing that is not. */
async function readDirectly(
  run: Import,
  file: string,
  { delimiter }: Dialect,
  width: number,
): Promise<Grid | undefined> {
  const table = run.scratchName();
  const fields = fieldsIn({ left: 0, right: width - 1 });
  // Padding short rows, such as titles and notes, cannot be combined with line breaks inside quotes.
  for (const isPadded of [true, false]) {
    const cells = fields.map((field) => `${cleanSql(field, !isPadded)} AS ${field}`);
    const options = `delim = ${quoteText(delimiter)}, quote = '"', escape = '"', strict_mode = true, null_padding = ${isPadded}`;
    try {
      await run.connection.run(
        `CREATE TEMP TABLE ${table} AS SELECT ${cells.join(", ")} FROM ${readTextSql(file, fields, options)}`,
      );
    } catch (error) {
      if (run.job.signal.aborted || !/CSV/.test(String(error))) throw error;
      if (/null_padding/.test(String(error)) && /new line/.test(String(error))) continue;
      return undefined;
    }
    const [[height = 0] = []] = await selectRows<number[]>(run.connection, `SELECT count(*) FROM ${table}`);
    return { table, width, height, merges: [], entries: [] };
  }
  return undefined;
}

/** What `CellWriter.clean` does to the cells of an ordinary export. Most need nothing, which is quick to see. */
function cleanSql(text: string, hasLineBreaks: boolean): string {
  const signs = [`${text} < '!'`, `suffix(${text}, ' ')`, `suffix(${text}, '\t')`, `length(${text}) < strlen(${text})`];
  if (hasLineBreaks) signs.push(`contains(${text}, '\n')`);
  const trimmed = `trim(${hasLineBreaks ? `replace(${text}, '\r\n', '\n')` : text}, ' \t\n\u00A0\u202F\u3000')`;
  return `CASE WHEN ${signs.join(" OR ")} THEN nullif(nfc_normalize(${trimmed}), '') ELSE ${text} END`;
}
