import { randomUUID } from "node:crypto";
import { user } from "../../shared/caller.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec, SmartbookDocument } from "../../shared/smartbook.ts";
import { type CellFields, type Edit, maxCells } from "../../shared/smartbooks/edit.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import { freeName, slug } from "../../shared/words.ts";
import type { SmartbookServices } from "../services.ts";
import { withReads } from "./cell-reads.ts";
import { renameIn } from "./rename.ts";

/** The Smartbook after one of the user's edits. */
export async function applyEdit(
  services: SmartbookServices,
  uuid: string,
  document: SmartbookDocument,
  edit: Edit,
): Promise<SmartbookDocument> {
  const { cells } = document;
  const withCells = (changed: CellSpec[]) => ({ ...document, cells: changed });
  const isTaken = takenNames(services, uuid, cells);
  if (edit.type === "title") return { ...document, title: edit.title };
  if (edit.type === "filters") return { ...document, filters: edit.filters };
  if (edit.type === "arrange") {
    return withCells(
      cells.map((cell) => ({ ...cell, tile: { ...cell.tile, place: edit.names.indexOf(cell.name) + 1 || undefined } })),
    );
  }
  if (edit.type === "add") {
    if (cells.length >= maxCells) throw new Problem("too-many-cells", `A Smartbook holds at most ${maxCells} cells.`);
    const name = freeName(slug(edit.name ?? "", edit.kind === "sql" ? "query" : edit.kind), isTaken);
    const blank = { uuid: randomUUID(), kind: edit.kind, name, code: "", reads: [] };
    return withCells(cells.toSpliced(edit.index ?? cells.length, 0, await updated(services, blank, edit)));
  }

  const cell = cells.find((candidate) => candidate.uuid === edit.cell_uuid);
  if (!cell) throw new Problem("unknown-cell", "That cell is no longer in the Smartbook.");
  const others = cells.filter((other) => other !== cell);
  if (edit.type === "remove") return withCells(others);
  if (edit.type === "move") return withCells(others.toSpliced(edit.index, 0, cell));
  if (edit.type === "approve") {
    if (cell.kind === "python") services.python.approve(cell.code);
    return withCells(cells.with(cells.indexOf(cell), { ...cell, unapproved: undefined }));
  }

  const name = edit.name === undefined ? cell.name : slug(edit.name, cell.name);
  const changed = cells.with(cells.indexOf(cell), { ...(await updated(services, cell, edit)), name });
  if (name === cell.name) return withCells(changed);
  if (isTaken(name)) throw new Problem("name-taken", `"${name}" already names a table or a cell. Choose another name.`);
  const filters = document.filters?.map((filter) => (filter.table === cell.name ? { ...filter, table: name } : filter));
  const renamed = await Promise.all(changed.map((other) => renameIn(services.engine, other, cell.name, name)));
  return { ...document, filters, cells: renamed };
}

async function updated(services: SmartbookServices, cell: CellSpec, fields: CellFields): Promise<CellSpec> {
  const { settings, title = cell.title, chart = cell.chart } = fields;
  const merged =
    settings && JSON.stringify({ ...looseSettings(cell.code), ...settings }, (_, value: unknown) => value ?? undefined);
  const code = merged ?? fields.code ?? cell.code;
  const next = { ...cell, title: title || undefined, chart, tile: { ...cell.tile, ...fields.tile } };
  if (code === cell.code) return next;
  if (cell.kind === "python" && !cell.unapproved) services.python.approve(code);
  return withReads(services.engine, { ...next, code, plan: undefined, columns: undefined });
}

/** The Smartbook's names, the tables', and those of cells that its threads may yet save into it. */
function takenNames({ store, sources }: SmartbookServices, uuid: string, cells: CellSpec[]): (name: string) => boolean {
  const sql = `SELECT 1 FROM cells JOIN threads ON threads.uuid = container_uuid
    WHERE smartbook_uuid = ? AND name = ? AND document ->> 'status' = 'pending'`;
  return (name) =>
    cells.some((cell) => cell.name === name) ||
    sources.viewFor(user).hasTable(name) ||
    Boolean(store.get(sql, uuid, name));
}
