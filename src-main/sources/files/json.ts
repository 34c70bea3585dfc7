import path from "node:path";
import { freeName, slug, uniqueNames } from "../../shared/words.ts";
import type { Import, Piece } from "../piece.ts";
import { loadGrid } from "./load-grid.ts";
import { stage } from "./stage.ts";
import { encodingOf } from "./text.ts";

export async function readJson(run: Import, file: string): Promise<Piece[]> {
  const encoding = await encodingOf(file, run.settings.encoding);
  if (encoding !== "utf-8") run.report({ code: "encoding", detail: encoding });
  const { tables, leftOut } = await stage(
    "json",
    { file, encoding, target: path.join(run.job.folder, run.scratchName()) },
    run.job,
  );
  if (leftOut.length > 0) run.report({ code: "other-fields", count: leftOut.length, examples: leftOut });
  const pieces: Piece[] = [];
  for (const { key, grid, fields } of tables.filter((table) => table.fields.length > 0)) {
    const name = freeName(tables.length === 1 ? run.sourceName : slug(key, "records"), (taken) =>
      pieces.some((piece) => piece.name === taken),
    );
    const names = uniqueNames(fields.map((field) => field.name));
    const columns = fields.map(({ type }, index) => ({
      name: names[index] ?? "",
      sql: type ? `c${index + 1}::JSON::${type}` : `c${index + 1}`,
      isTyped: type !== undefined,
    }));
    for (const entry of grid.entries) run.report({ ...entry, table: name });
    pieces.push({ name, from: (await loadGrid(run, grid)).table, columns });
  }
  return pieces;
}
