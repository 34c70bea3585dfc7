import { Readable } from "node:stream";
import Papa from "papaparse";
import type { ReportProgress } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import { CellWriter, type StagedGrid } from "./cell-writer.ts";
import type { Dialect } from "./dialect.ts";
import { readText, type TextFile } from "./text.ts";

export interface DelimitedTask extends TextFile {
  dialect: Dialect;
  target: string;
}

const maxRowLength = 16 << 20;

/** Takes any encoding, line end and row length, and keeps empty lines, so that rows have the numbers that the user sees. */
export async function stageDelimited(
  { dialect, target, ...source }: DelimitedTask,
  progress: ReportProgress,
): Promise<StagedGrid> {
  const writer = new CellWriter(target);
  const { hasHint, ...options } = dialect;
  let rowCount = 0;
  let chunksWithoutRows = 0;
  const badQuote = (row: number) =>
    new Problem(
      "unreadable-source",
      `Row ${row + 1} has a quotation mark that is not closed where its field ends. Close it, or double it ("") if it is part of the text.`,
    );
  const text = Readable.from(readText(source, progress), { highWaterMark: 1 });
  try {
    await new Promise<void>((resolve, reject) => {
      Papa.parse<string[]>(text, {
        ...options,
        newline: "\n",
        chunk({ data, errors }) {
          // A fault in the row that the chunk cut short is judged again with the next one.
          const fault = errors.find(({ type, row = 0 }) => type === "Quotes" && row < data.length);
          chunksWithoutRows = data.length > 0 ? 0 : chunksWithoutRows + 1;
          if (fault || chunksWithoutRows << 20 > maxRowLength) throw badQuote(rowCount + (fault?.row ?? 0));
          for (const row of data)
            writer.write(rowCount++ === 0 && hasHint ? [] : row.map((cell) => writer.clean(cell)));
        },
        complete: () => resolve(),
        error: reject,
      });
    });
  } catch (error) {
    text.destroy();
    writer.close();
    throw error;
  }
  return writer.close();
}
