import type { ReportProgress } from "../../shared/events.ts";
import { isNumber } from "../values/number-forms.ts";
import { CellWriter, type StagedGrid } from "./cell-writer.ts";
import { otherSheets } from "./other-workbooks.ts";
import type { Cells, Sheet } from "./sheet.ts";

export async function stageWorkbook(
  { file, target }: { file: string; target: string },
  progress: ReportProgress,
): Promise<StagedGrid[]> {
  const grids: StagedGrid[] = [];
  progress({ message: "Reading" });
  for (const sheet of otherSheets(file)) grids.push(stageSheet(sheet, `${target}-${grids.length}`));
  return grids;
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
