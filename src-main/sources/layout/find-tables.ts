import { selectRows } from "../../engine/duckdb.ts";
import type { Import } from "../piece.ts";
import { type Area, fieldsIn, filledCells, type Grid, isFilledSql, readRows, type Row, rowsInSql } from "./grid.ts";
import { findHeader, type Header, kindOfCell } from "./header.ts";
import { opensNote } from "./notes.ts";

const maxGaps = 400;
const rowsPerRun = 40;

/** The areas of a grid that each hold one table, with its titles and notes. Together they cover the grid. */
export async function findTables(run: Import, grid: Grid): Promise<Area[]> {
  const whole = { top: 0, left: 0, bottom: grid.height - 1, right: grid.width - 1 };
  const tables: Area[] = [];
  for (const band of await splitAtEmptyRows(run, grid, whole)) {
    const strips = await splitAtEmptyColumns(run, grid, band);
    for (const strip of strips)
      tables.push(...(strips.length > 1 ? await splitAtEmptyRows(run, grid, strip) : [strip]));
  }
  return tables;
}

/** An empty row ends a table only if another header follows it. */
async function splitAtEmptyRows(run: Import, grid: Grid, area: Area): Promise<Area[]> {
  const gaps = await selectRows<[number]>(
    run.connection,
    `SELECT rowid FROM ${grid.table} WHERE ${rowsInSql(area)} AND NOT (${isFilledSql(area)}) LIMIT ${maxGaps}`,
  );
  if (gaps.length === 0) return [area];
  const empty = new Set(gaps.flat());
  const starts = [area.top - 1, ...empty].map((at) => at + 1).filter((at) => !empty.has(at));
  const wanted = new Set(starts.flatMap((start) => Array.from({ length: rowsPerRun }, (_, index) => start + index)));
  const runs: Row[][] = [];
  for (const row of await readRows(run, grid, area, wanted.size, `rowid IN (${[...wanted].join(", ") || "NULL"})`)) {
    if (runs.at(-1)?.at(-1)?.at === row.at - 1) runs.at(-1)?.push(row);
    else runs.push([row]);
  }

  const tops = [area.top];
  let table: Row[] = [];
  for (const rows of runs) {
    const titles = table.slice(table.findLastIndex((row) => filledCells(row).length > 1 || opensNote(row)) + 1);
    // Lone cells straight under the last table are its own.
    const ownTitles = titles.slice(
      Math.max(
        0,
        titles.findIndex((row) => empty.has(row.at - 1)),
      ),
      titles.some((row) => empty.has(row.at - 1)) ? undefined : 0,
    );
    if (!startsTable(rows, ownTitles, table)) table.push(...rows);
    else {
      table = [...ownTitles, ...rows];
      tops.push(table[0]?.at ?? area.top);
    }
  }
  return tops.map((top, index) => ({ ...area, top, bottom: (tops[index + 1] ?? area.bottom + 1) - 1 }));
}

function startsTable(rows: Row[], titles: Row[], above: Row[]): boolean {
  const header = findHeader(rows);
  const names = rows[header.index];
  if (!names || header.evidence === "none" || header.index === rows.length - 1 || filledCells(names).length < 2)
    return false;
  const earlier = above.length > 0 ? findHeader(above.slice(0, rowsPerRun)) : undefined;
  if (!earlier || !holdsData(above, earlier)) return false;
  const text = (some: Row[]) => JSON.stringify(some.map(({ cells }) => cells));
  if (text([names]) === text(above.slice(earlier.index, earlier.index + 1))) {
    // The same header is a new page of one table, unless a title of its own tells "Budget" from "Actual".
    const ownTitles = [...titles, ...rows.slice(0, header.index)];
    return ownTitles.length > 0 && text(ownTitles) !== text(above.slice(0, earlier.index));
  }
  const hasWordsUnderAmounts = earlier.kinds.some(
    (kind, column) => kind && rows.slice(header.index).every(({ cells }) => kindOfCell(cells[column]) === "text"),
  );
  return header.evidence === "proven" || hasWordsUnderAmounts;
}

/** As opposed to titles, or a few pairs such as "Region, North" that describe the export. */
function holdsData(rows: Row[], header: Header): boolean {
  const body = rows.slice(header.index + 1).filter((row) => filledCells(row).length > 1);
  if (body.some((row) => filledCells(row).length > 2) || body.length > 8) return true;
  const isTyped = (row: Row) =>
    row.cells.some((cell, column) => header.kinds[column] && kindOfCell(cell) === header.kinds[column]);
  return header.evidence === "proven" && body.length > 1 && body.every(isTyped);
}

/** An empty column is a mere spacer, unless the rows on its two sides do not line up. */
async function splitAtEmptyColumns(run: Import, grid: Grid, area: Area): Promise<Area[]> {
  const head = await readRows(run, grid, area, rowsPerRun);
  const fields = fieldsIn(area);
  const isUsed = fields.map((_, column) => head.some(({ cells }) => cells[column] !== null));
  if (!isUsed.slice(isUsed.indexOf(true), isUsed.lastIndexOf(true)).includes(false)) return [area];
  const extents = fields.map(
    (field) => `[count(${field}), min(if(${field} IS NULL, NULL, rowid)), max(if(${field} IS NULL, NULL, rowid))]`,
  );
  const [columns = []] = await selectRows<[number, number, number][]>(
    run.connection,
    `SELECT ${extents.join(", ")} FROM ${grid.table} WHERE ${rowsInSql(area)}`,
  );
  const strips = columns.flatMap(([count], left) => {
    if (count === 0 || (columns[left - 1]?.[0] ?? 0) > 0) return [];
    const end = columns.findIndex(([other], index) => index > left && other === 0);
    const own = columns.slice(left, end < 0 ? undefined : end);
    const rows = head
      .map(({ at, cells }) => ({ at, cells: cells.slice(left, left + own.length) }))
      .filter((row) => filledCells(row).length > 0);
    const header = rows.length > 0 ? findHeader(rows) : undefined;
    const names = header && rows[header.index];
    const bottom = Math.max(...own.map((column) => column[2]));
    const isFull = names !== undefined && own.every(([filled]) => filled >= 0.8 * (bottom - names.at + 1));
    // A table of its own has labels as well as amounts.
    const isTable = isFull && header?.evidence === "proven" && own.length > 1 && header.kinds[0] !== "number";
    return [{ left, isTable, top: names?.at, bottom, key: names?.cells[0] }];
  });
  const cuts = strips.filter((strip, index) => {
    const before = strips[index - 1];
    return (
      before?.isTable &&
      strip.isTable &&
      (before.top !== strip.top || before.bottom !== strip.bottom || before.key === strip.key)
    );
  });
  const lefts = [area.left, ...cuts.map(({ left }) => area.left + left)];
  return lefts.map((left, index) => ({ ...area, left, right: (lefts[index + 1] ?? area.right + 1) - 1 }));
}
