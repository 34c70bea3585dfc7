import type { ReportProgress } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import { isNumber } from "../values/number-forms.ts";
import { CellWriter, type StagedGrid } from "./cell-writer.ts";
import type { Cells, Sheet } from "./sheet.ts";
import { firstBytes } from "./text.ts";
import { openPackage } from "./xlsx-parts.ts";
import { xlsxSheets } from "./xlsx.ts";

export async function stageWorkbook(
  { file, target }: { file: string; target: string },
  progress: ReportProgress,
): Promise<StagedGrid[]> {
  const zip = String(await firstBytes(file, 2)) === "PK" ? await openPackage(file).catch(damaged) : undefined;
  try {
    const bookPart = (await zip?.relations(""))?.find(({ kind }) => kind === "officeDocument")?.part;
    const sheets =
      zip && bookPart?.endsWith(".xml")
        ? xlsxSheets(zip, bookPart, progress)
        : (await import("./other-workbooks.ts")).otherSheets(file);
    const grids: StagedGrid[] = [];
    for await (const sheet of sheets) grids.push(stageSheet(sheet, `${target}-${grids.length}`));
    return grids;
  } finally {
    zip?.close();
  }
}

function damaged(cause: unknown): never {
  throw new Problem("unreadable-source", "The workbook is damaged or cut short. Save or download it again.", { cause });
}

function stageSheet(sheet: Sheet, file: string): StagedGrid {
  const writer = new CellWriter(file);
  const tall = Map.groupBy(
    sheet.merges.filter(({ top, bottom }) => bottom > top),
    ({ top }) => top,
  );
  let labels: { column: number; bottom: number; text: string }[] = [];
  let repeated = 0;
  let next = 0;
  for (const [at, cells] of sheet.rows((text) => writer.clean(text))) {
    for (; next < at; next++) writer.write([]);
    next++;
    if (labels.length > 0) labels = labels.filter(({ bottom }) => bottom >= at);
    if (labels.length > 0 && cells.some(Boolean)) {
      for (const { column, text } of labels) cells[column] = text;
      repeated += labels.length;
    }
    for (const { left, bottom } of tall.get(at) ?? []) {
      const text = cells[left];
      if (text && isLabel(cells, left)) labels.push({ column: left, bottom, text });
    }
    writer.write(cells);
  }
  const grid = writer.close();
  if (sheet.isHidden) grid.entries.push({ code: "hidden-sheet" });
  if (repeated > 0) grid.entries.push({ code: "merged-labels", count: repeated });
  return { ...grid, sheet: sheet.name, merges: sheet.merges.filter(({ left, right }) => right > left).slice(0, 5000) };
}

/** An amount merged down several rows counts once. A whole number that opens the row, such as a year, is a label. */
function isLabel(cells: Cells, column: number): boolean {
  const text = cells[column] ?? "";
  return !isNumber(text) || (/^\d+$/.test(text) && !cells.slice(0, column).some(Boolean));
}
