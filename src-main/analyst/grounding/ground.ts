import type { Value } from "../../shared/cell.ts";
import { formatValue, plainText } from "../../shared/format-value.ts";
import type { Figure } from "../../shared/request.ts";
import type { StoredCell } from "../../threads/stored-cell.ts";

const citationOrNumber = /\{\{\s*([^[\]{}]+)\[(\d+)\]\.([^{}]+?)\s*\}\}|\d+(?:,\d{3})*(?:\.\d+)?/g;
const numberWords = /\b(hundred|thousand|million|billion|trillion)s?\b|\{\{/i;

/** Keeps the sentences whose every figure is in a result that was read from a source, or is one that the user gave. */
export function ground(draft: string, cells: StoredCell[], question: string): { text: string; figures: Figure[] } {
  const sourced = cells.filter(({ sources }) => sources.length > 0);
  const given = new Set(question.match(citationOrNumber));
  const kept = [
    ...new Intl.Segmenter("en", { granularity: "sentence" }).segment(draft.replaceAll("].", "]\u2060")),
  ].flatMap(({ segment }) => {
    const figures: Figure[] = [];
    let isGrounded = true;
    const sentence = segment.replaceAll("]\u2060", "].");
    const text = sentence.replace(citationOrNumber, (typed, name?: string, row?: string, column?: string) => {
      const figure = name ? cited(sourced, name, Number(row), column ?? "") : matching(sourced, typed);
      if (figure) figures.push(figure);
      else isGrounded &&= !name && given.has(typed);
      return figure?.text ?? typed;
    });
    return isGrounded && !numberWords.test(sentence.replace(citationOrNumber, "")) ? [{ text, figures }] : [];
  });
  return {
    text: kept
      .map(({ text }) => text)
      .join("")
      .trim(),
    figures: kept.flatMap(({ figures }) => figures),
  };
}

function cited(cells: StoredCell[], name: string, row: number, columnName: string): Figure | undefined {
  const cell = cells.find((candidate) => candidate.name === name);
  const index = cell?.frame?.columns.findIndex((column) => column.name === columnName) ?? -1;
  const [value, column] = [cell?.frame?.head[row]?.[index], cell?.frame?.columns[index]];
  if (!cell || !column || value === undefined) return undefined;
  return { text: formatValue(value, column, "en"), cell_uuid: cell.uuid, row, column: column.name };
}

function matching(cells: StoredCell[], typed: string): Figure | undefined {
  for (const { uuid, frame, code } of cells) {
    // A number that the query itself spells out may only have been passed through it.
    if (code.match(/\d+(\.\d+)?/g)?.includes(typed.replaceAll(",", ""))) continue;
    for (const [row, values] of frame?.head.entries() ?? []) {
      const column = frame?.columns[values.findIndex((value) => roundsTo(value, typed))];
      if (column) return { text: typed, cell_uuid: uuid, row, column: column.name };
    }
  }
  return undefined;
}

function roundsTo(value: Value, typed: string): boolean {
  const decimals = typed.split(".")[1]?.length ?? 0;
  return (
    value !== null &&
    Math.abs(Math.abs(Number(plainText(value))) - Number(typed.replaceAll(",", ""))) <= 0.5 * 10 ** -decimals
  );
}
