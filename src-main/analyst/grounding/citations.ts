import { formatValue } from "../../shared/format-value.ts";
import type { Witness } from "./evidence.ts";
import type { Place } from "./match-figure.ts";

export const citationPattern = /\{\{([^{}]*)\}\}/g;

/** The place that `name[row].column` points at. A value that was not read from a source has none. */
export function citedPlace(citation: string, witnesses: Witness[]): Place | undefined {
  const [, name, rowText = "0", columnName] = /^\s*([^[\].]+?)(?:\[(\d+)\])?\.\s*"?(.+?)"?\s*$/.exec(citation) ?? [];
  const witness = witnesses.find(({ cell }) => cell.name === name?.toLowerCase());
  const column =
    witness?.columns.findIndex((candidate) => candidate.name.toLowerCase() === columnName?.toLowerCase()) ?? -1;
  const row = Number(rowText);
  const isUsable = (witness?.rows[row]?.[column] ?? null) !== null && witness?.columns[column]?.origin !== "invented";
  return witness && isUsable ? { witness, row, column } : undefined;
}

export function printPlace({ witness, row, column }: Place, locale: string): string {
  const described = witness.columns[column];
  return described ? formatValue(witness.rows[row]?.[column] ?? null, described, locale) : "";
}
