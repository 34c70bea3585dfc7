import { randomUUID } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import type { Dataframe } from "../../engine/dataframe.ts";
import { quoteName, quoteText } from "../../engine/quote.ts";
import type { FrameServices } from "../../query/chart-data.ts";
import { isNumeric, isTemporal } from "../../shared/column-kind.ts";
import { formulaStart, plainNumber } from "../../shared/spreadsheet-text.ts";

/** DuckDB writes it, so it can be of any size. Text that a spreadsheet would run gains a leading apostrophe. */
export function writeCsv({ engine, files }: FrameServices, frame: Dataframe, file: string, signal: AbortSignal) {
  const asText = (text: string) =>
    `if(regexp_matches(${text}, ${quoteText(formulaStart)}) AND NOT regexp_matches(${text}, ${quoteText(plainNumber)}), '''' || ${text}, ${text})`;
  const fields = frame.columns.map(({ name, type }) => {
    const field = `result.${quoteName(name)}`;
    const text = /^(STRUCT|MAP)\(|\]$/.test(type) ? `to_json(${field})::VARCHAR` : `${field}::VARCHAR`;
    const heading = new RegExp(formulaStart).test(name) ? `'${name}` : name;
    return `${isNumeric(type) || isTemporal(type) ? field : asText(text)} AS ${quoteName(heading)}`;
  });
  return engine.use([], signal, async (session) => {
    const draft = path.join(session.folder, `${randomUUID()}.csv`);
    session.scratchFiles.push(draft);
    const rows = `SELECT ${fields.join(", ")} FROM (${await files.select(session, frame)}) AS result`;
    await session.connection.run(`COPY (${rows}) TO ${quoteText(draft)} (FORMAT csv, HEADER)`);
    const output = createWriteStream(file);
    // Without the byte order mark, Excel does not read the file as UTF-8.
    output.write("\uFEFF");
    await pipeline(createReadStream(draft), output, { signal });
  });
}
