import { fold } from "../../shared/words.ts";
import { filledCells, type Row } from "./grid.ts";
import { type Header, kindOfCell } from "./header.ts";
import { isTotalLabel } from "./totals.ts";

const noteOpening =
  /^((data )?sources?|notes?|fuentes?|fontes?|notas?|obs\.?|observ\w+|elabora\w+)\s*(\d\s*)?[:.–-]|^(generated|exported|printed|prepared|last updated|generado|exportado|gerado) (on|by|at|from|el|por|em)\b|^(\*+|†|©|\(\d\)|\[\d\]|#)\s*\p{L}+\s|^\(?\d+ (rows?|records?|filas|registros|linhas)\b/u;

export function opensNote(row: Row): boolean {
  return filledCells(row).length <= 2 && noteOpening.test(fold(filledCells(row)[0] ?? ""));
}

/** The notes among a table's last rows. A row that merely lacks its amounts is data. */
export function notesAmong(tail: Row[], head: Row[], kinds: Header["kinds"]): Row[] {
  const isLone = (row: Row) => filledCells(row).length === 1 && kindOfCell(filledCells(row)[0]) === "text";
  const isNoteShaped = (row: Row) => isLone(row) || opensNote(row);
  const first = tail.findLastIndex((row) => !isNoteShaped(row)) + 1;
  const data = [...head, ...tail].filter((row) => !isNoteShaped(row));
  if (data.every((row) => filledCells(row).length === 1) && !kinds.some(Boolean)) {
    const last = tail.at(-1);
    return last && tail.length > 1 && opensNote(last) && !head.some((row) => row.at !== last.at && opensNote(row))
      ? [last]
      : [];
  }
  const firstColumn = Math.min(...data.map(({ cells }) => cells.findIndex((cell) => cell !== null)));
  const isDoubleSpaced = head.length > 2 && head.every((row, index) => row.at !== (head[index - 1]?.at ?? -2) + 1);
  const start = tail.findIndex((row, index) => {
    if (index < first) return false;
    const column = row.cells.findIndex((cell) => cell !== null);
    const text = row.cells[column] ?? "";
    const above = tail[index - 1];
    const longest = Math.max(0, ...data.map(({ cells }) => cells[column]?.length ?? 0));
    const wordCount = text.split(" ").length;
    const isSetApart =
      above !== undefined && ((row.at > above.at + 1 && !isDoubleSpaced) || filledCells(above).some(isTotalLabel));
    return (
      opensNote(row) ||
      isSetApart ||
      (kinds[column] !== undefined && wordCount > 1) ||
      (column <= firstColumn && wordCount > 3 && text.length > 1.5 * longest)
    );
  });
  return start < 0 ? [] : tail.slice(start);
}
