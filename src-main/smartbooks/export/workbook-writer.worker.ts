import { parentPort } from "node:worker_threads";
import writeExcelFile, { type Cell } from "write-excel-file/node";
import type { Column, Value } from "../../shared/cell.ts";
import { isNumeric, isTemporal } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { fitsSpreadsheet } from "../../shared/spreadsheet-text.ts";
import { freeName } from "../../shared/words.ts";
import type { WorkbookMessage } from "./workbook.ts";

const sheets: { sheet: string; data: Cell[][]; columns: { width: number }[]; stickyRowsCount: number }[] = [];
let columns: Column[] = [];

parentPort?.on("message", (message: WorkbookMessage) => {
  if ("sheet" in message) {
    ({ columns } = message);
    sheets.push({
      // A sheet's name has at most 31 characters.
      sheet: freeName(message.sheet.slice(0, 27), (name) =>
        sheets.some(({ sheet }) => sheet.toLowerCase() === name.toLowerCase()),
      ),
      data: [columns.map(({ name }) => ({ type: String, value: name, fontWeight: "bold" }))],
      columns: columns.map(({ name }) => ({ width: Math.min(40, Math.max(18, name.length + 2)) })),
      stickyRowsCount: 1,
    });
  } else if ("rows" in message) {
    for (const row of message.rows)
      sheets.at(-1)?.data.push(columns.map((column, index) => cellOf(row[index] ?? null, column)));
  } else {
    void writeExcelFile(sheets)
      .toFile(message.file)
      .then(() => parentPort?.postMessage("written"));
  }
});

/** Whatever a spreadsheet could not hold exactly is written as text. No cell is ever a formula. */
function cellOf(value: Value, { type, unit }: Column): Cell {
  if (value === null || typeof value === "boolean") return value;
  const text = plainText(value);
  if (isNumeric(type) && fitsSpreadsheet(value)) {
    const scale = Math.min(Number(/,\s?(\d+)\)$/.exec(type)?.[1] ?? 0), 8);
    const format = unit === "%" ? '0.00"%"' : scale > 0 ? `#,##0.${"0".repeat(scale)}` : undefined;
    return { type: Number, value: Number(value), format };
  }
  if (isTemporal(type) && /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d{1,3})?Z?)?$/.test(text) && text >= "1900-03") {
    const hasTime = text.includes("T");
    return {
      type: Date,
      value: new Date(hasTime ? text.replace(/Z?$/, "Z") : text),
      format: hasTime ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd",
    };
  }
  return { type: String, value: text };
}
