import { Problem } from "../../shared/problem.ts";
import { type ColumnReading, isSameKind } from "../../shared/readings.ts";
import { chosenReading, type Import, preferredReading } from "../piece.ts";
import { withoutStoredMark } from "./marks.ts";
import type { Finding } from "./survey.ts";

/** What else the table says about how it is written. */
export interface Surroundings {
  table: string;
  findings: Finding[];
  delimiter?: string;
}

/** Picks between day and month first, or decimal point and comma: the user's word, then evidence, then a guess. */
export function chooseReading(
  run: Import,
  column: string,
  finding: Finding,
  { table, findings, delimiter }: Surroundings,
): ColumnReading | undefined {
  const [likeliest, rival] = finding.readings;
  if (!likeliest) return undefined;
  const chosen = chosenReading(run, table, column, likeliest);
  if (chosen && !finding.readings.includes(chosen)) {
    throw new Problem(
      "reading-conflict",
      `"${column}" is set to be read ${chosen}, but "${withoutStoredMark(finding.proof?.[0] ?? "")}" can only be read ${likeliest}. ` +
        `Correct the file, or flip the reading: cifra source flip ${run.sourceName} --column "${column}"`,
    );
  }
  const confirmed = chosen ?? (rival && preferredReading(run, likeliest));
  if (confirmed) return { table, column, reading: confirmed, basis: "confirmed" };
  if (!rival) return { table, column, reading: likeliest, basis: "evident" };

  const [neighbours, ...dissenting] = new Set(
    findings.flatMap(({ readings }) =>
      readings.length === 1 ? readings.filter((other) => isSameKind(other, likeliest)) : [],
    ),
  );
  // Semicolons are what spreadsheets write where the comma is the decimal mark and the day comes first.
  const customary = delimiter?.startsWith(";")
    ? finding.readings.find((one) => one === "decimal-comma" || one === "day-first")
    : undefined;
  if (neighbours && dissenting.length === 0 && (customary ?? likeliest) === neighbours)
    return { table, column, reading: neighbours, basis: "evident" };
  // Whatever writes decimal commas between commas would not give some values three places and others none.
  if (delimiter === "," && finding.hasCommaGroups && !neighbours)
    return { table, column, reading: "decimal-point", basis: "evident" };
  const before = run.previous?.readings?.find(
    (old) => old.table === table && old.column === column && isSameKind(old.reading, likeliest),
  );
  return { table, column, reading: before?.reading ?? neighbours ?? customary ?? likeliest, basis: "assumed" };
}
