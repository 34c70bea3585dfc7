import path from "node:path";
import { gridPieces } from "../layout/grid-pieces.ts";
import type { Grid } from "../layout/grid.ts";
import type { Import, Piece } from "../piece.ts";
import { loadGrid } from "./load-grid.ts";
import { stage } from "./stage.ts";

export async function readWorkbook(run: Import, file: string): Promise<Piece[]> {
  const sheets = await stage("workbook", { file, target: path.join(run.job.folder, run.scratchName()) }, run.job);
  const empty = sheets.filter(({ height }) => height === 0);
  if (empty.length > 0)
    run.report({ code: "empty-sheets", count: empty.length, examples: empty.map(({ sheet = "" }) => sheet) });
  const grids: Grid[] = [];
  for (const sheet of sheets) if (sheet.height > 0) grids.push(await loadGrid(run, sheet));
  return gridPieces(run, grids);
}
