import { describeColumns, selectRows } from "../engine/duckdb.ts";
import { quoteName } from "../engine/quote.ts";
import { isTemporal } from "../shared/column-kind.ts";
import { columnDifferences } from "./conflicts.ts";
import type { Import, Piece } from "./piece.ts";
import type { StoredTable } from "./store-table.ts";

/** The column that says which file of a folder a row came from. */
export const fileColumn = "source_file";

type Summary = [rowCount: number, digest: string, ...periods: (string | null)[]];

/** Reports the files of one table that do not belong together: other columns, the same rows, or the same period. */
export async function comparePieces(
  run: Import,
  pieces: [Piece, ...Piece[]],
  stored: StoredTable,
  appended: Set<Piece>,
): Promise<void> {
  const table = stored.details.name;
  const columns = (await describeColumns(run.connection, quoteName(table))).filter(({ name }) => name !== fileColumn);
  const dates = columns.filter(({ type }) => isTemporal(type)).map(({ name }) => name);
  const aggregates = [
    "count(*)",
    `sum(hash(${columns.map(({ name }) => quoteName(name)).join(", ")}))::VARCHAR`,
    ...dates.flatMap((name) => [`min(${quoteName(name)})::VARCHAR`, `max(${quoteName(name)})::VARCHAR`]),
  ];
  const seen: { file?: string; summary: Summary }[] = [];
  for (const piece of pieces) {
    const { file } = piece;
    const differences = columnDifferences(pieces[0].columns, piece.columns);
    if (differences.length > 0)
      run.report({ code: "columns-differ", table, file, detail: pieces[0].file, examples: differences });
    const [summary] = await selectRows<Summary>(
      run.connection,
      `SELECT ${aggregates.join(", ")} FROM (${stored.rowsOf(piece)})`,
    );
    if (!summary || summary[0] === 0) continue;
    const twin = seen.find((other) => other.summary[1] === summary[1]);
    // The files of a folder may well share a period, as when there is one for each branch.
    const overlapping =
      appended.has(piece) && dates.length > 0 ? seen.find((other) => overlaps(other.summary, summary)) : undefined;
    if (twin) run.report({ code: "same-rows", table, file, detail: twin.file });
    else if (overlapping) {
      const examples = [overlapping, { file, summary }].map(
        (one) => `${one.file}: ${one.summary[2]} to ${one.summary[3]}`,
      );
      run.report({ code: "periods-overlap", table, column: dates[0], file, detail: overlapping.file, examples });
    }
    seen.push({ file, summary });
  }
}

/** One column of dates that has moved on is enough: birthdays overlap every month. */
function overlaps([, , ...a]: Summary, [, , ...b]: Summary): boolean {
  const periods = a.flatMap((from, index) => {
    const [to, otherFrom, otherTo] = [a[index + 1], b[index], b[index + 1]];
    return index % 2 === 0 && from && to && otherFrom && otherTo ? [from <= otherTo && otherFrom <= to] : [];
  });
  return periods.length > 0 && periods.every(Boolean);
}
