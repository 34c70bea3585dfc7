import { readFileSync } from "node:fs";
import { type CellObject, read, set_cptable } from "@e965/xlsx";
import * as codePages from "@e965/xlsx/dist/cpexcel.full.mjs";
import { uncalculatedMark } from "../values/marks.ts";
import { isoText, type NumberWriter, writerFor } from "./cell-format.ts";
import type { Sheet } from "./sheet.ts";

/** The sheets of an .xls, .xlsb or .ods workbook, or of the HTML and XML that some systems export as .xls. */
export function* otherSheets(file: string): Generator<Sheet> {
  set_cptable(codePages);
  // With `raw`, the text of an HTML table is left for Cifra to type.
  const workbook = read(readFileSync(file), {
    dense: true,
    raw: true,
    cellNF: true,
    cellHTML: false,
    cellText: false,
    sheetStubs: true,
    UTC: true,
  });
  const is1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  const writers = new Map<string, NumberWriter>();
  const textOf = ({ t: type, v: value, z: format = "", f: formula }: CellObject, clean: (text: string) => string) => {
    if (type === "e") return errorNames[Number(value)] ?? "#VALUE!";
    if (value === undefined || type === "z") return formula ? uncalculatedMark : undefined;
    if (value instanceof Date) return isoText(value.toISOString());
    if (typeof value !== "number") return clean(String(value));
    const write = writers.get(String(format)) ?? writerFor(String(format), is1904);
    writers.set(String(format), write);
    return write(value);
  };
  for (const [index, name] of workbook.SheetNames.entries()) {
    const sheet = workbook.Sheets[name];
    yield {
      name,
      isHidden: Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden),
      merges: (sheet?.["!merges"] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
      *rows(clean) {
        for (const [at, row] of (sheet?.["!data"] ?? []).entries())
          if (row) yield [at, row.map((cell) => cell && textOf(cell, clean))];
      },
    };
  }
}

const errorNames: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
  42: "#N/A",
};
