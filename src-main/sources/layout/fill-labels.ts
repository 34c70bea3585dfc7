import { chosenReading, type Import, type Piece, preferredReading } from "../piece.ts";
import type { Row } from "./grid.ts";
import { kindOfCell } from "./header.ts";

/** A pivot table prints each group's label once. A blank can also mean "none", so filling is the user's to choose. */
export async function fillLabels(run: Import, piece: Piece, head: Row[], left: number): Promise<Piece> {
  const cellsOf = (sql: string) => head.map(({ cells }) => cells[Number(sql.slice(1)) - left] ?? null);
  const firstFull = piece.columns.findIndex(({ sql }) => !cellsOf(sql).includes(null));
  const filled = new Set<string>();
  for (const [index, { name: column, sql }] of piece.columns.entries()) {
    const isOutline = index < firstFull && looksLikeGroups(cellsOf(sql));
    const chosen =
      chosenReading(run, piece.name, column, "blanks-kept") ??
      (isOutline ? preferredReading(run, "blanks-kept") : undefined);
    if (chosen === "blanks-filled") filled.add(sql);
    if (chosen ?? isOutline)
      run.readings.push({
        table: piece.name,
        column,
        reading: chosen ?? "blanks-kept",
        basis: chosen ? "confirmed" : "assumed",
      });
  }
  if (filled.size === 0) return piece;
  const table = run.scratchName();
  const fields = piece.columns.map(({ sql }) =>
    filled.has(sql) ? `last_value(${sql} IGNORE NULLS) OVER (ORDER BY rowid) AS ${sql}` : sql,
  );
  await run.connection.run(
    `CREATE TEMP TABLE ${table} AS SELECT ${fields.join(", ")} FROM ${piece.from} ORDER BY rowid`,
  );
  return { ...piece, from: table };
}

/** The first row has a label, a good share of the rest have none, and no label follows itself. */
function looksLikeGroups(cells: (string | null)[]): boolean {
  const labels = cells.filter((cell) => cell !== null);
  const isSparse = labels.length > 1 && labels.length <= cells.length * 0.7;
  return (
    cells[0] !== null &&
    isSparse &&
    labels.every((label, index) => label !== labels[index - 1] && kindOfCell(label) !== undefined)
  );
}
