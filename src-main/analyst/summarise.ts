import { isNumeric } from "../shared/column-kind.ts";
import { formatValue } from "../shared/format-value.ts";
import type { Language } from "../shared/language.ts";
import { translator } from "../shared/messages.ts";
import type { Figure } from "../shared/request.ts";
import type { StoredCell } from "../threads/stored-cell.ts";

const messages = {
  empty: ["The query found no rows.", "La consulta no encontró filas.", "A consulta não encontrou linhas."],
  table: ["The result is in the table.", "El resultado está en la tabla.", "O resultado está na tabela."],
  unsourced: [
    "The table has values that were typed into the query, not read from your data. Do not rely on them.",
    "La tabla tiene valores escritos en la consulta, no leídos de tus datos. No te fíes de ellos.",
    "A tabela tem valores escritos na consulta, não lidos dos seus dados. Não confie neles.",
  ],
} as const;

const maxColumnsInASentence = 4;

/** An answer for a result that came with no sentence: a single row is read out, and a table speaks for itself. */
export function summarise(
  { uuid, frame }: StoredCell,
  language: Language,
  isSourced = true,
): { answer: string; figures: Figure[] } {
  const t = translator(messages, language);
  const [row] = frame?.head ?? [];
  if (!isSourced) return { answer: t("unsourced"), figures: [] };
  if (!frame || !row) return { answer: t("empty"), figures: [] };
  if (frame.rowCount > 1 || row.length > maxColumnsInASentence || row.includes(null))
    return { answer: t("table"), figures: [] };
  const parts = frame.columns.map((column, index) => ({
    column,
    text: formatValue(row[index] ?? null, column, language),
  }));
  return {
    answer: `${parts.map(({ column, text }) => `${column.name.replaceAll("_", " ")}: ${text}`).join("; ")}.`,
    figures: parts
      .filter(({ column }) => isNumeric(column.type))
      .map(({ column, text }) => ({ text, cell_uuid: uuid, row: 0, column: column.name })),
  };
}
