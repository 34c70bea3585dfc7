import { selectRows } from "../../engine/duckdb.ts";
import { freeName, slug } from "../../shared/words.ts";
import type { Import, Piece } from "../piece.ts";
import { findTables } from "./find-tables.ts";
import { type Area, areaOf, fieldsIn, type Grid, readRows, reportRows, rowsInSql } from "./grid.ts";
import { shapeTable } from "./shape-table.ts";

/** The tables of a delimited file, or of all a workbook's sheets. */
export async function gridPieces(run: Import, grids: Grid[]): Promise<Piece[]> {
  const pieces: Piece[] = [];
  const taken = new Set(grids.flatMap((grid) => nameBefore(run, grid) ?? []));
  const claim = (name: string) => {
    const free = freeName(name, (candidate) => taken.has(candidate));
    taken.add(free);
    return free;
  };
  for (const grid of grids) {
    const base = nameBefore(run, grid) ?? (grids.length === 1 ? loneName(run) : claim(slug(grid.sheet ?? "", "sheet")));
    taken.add(base);
    const found = (await findTables(run, grid)).map((area, index) => {
      const name = index === 0 ? base : claim(base);
      const range = run.settings.tables?.[name]?.range;
      return { name, found: area, chosen: range === undefined ? undefined : areaOf(range, grid) };
    });
    const tables = found.filter(
      (table) => table.chosen ?? !found.some(({ chosen }) => chosen && overlap(chosen, table.found)),
    );
    for (const entry of grid.entries) run.report({ ...entry, table: base });
    for (const { name, found: area, chosen } of tables) {
      if (tables.length > 1) run.report({ code: "several-tables", table: name, count: tables.length });
      if (chosen)
        await reportOutside(
          run,
          grid,
          name,
          tables.map((table) => table.chosen ?? table.found),
        );
      pieces.push(await shapeTable(run, grid, chosen ?? area, name));
    }
  }
  return pieces;
}

/** A table keeps its name when its workbook gains or loses a sheet, so that saved queries go on working. */
function nameBefore({ previous }: Import, { sheet }: Grid): string | undefined {
  return sheet === undefined ? undefined : previous?.tables.find(({ layout }) => layout?.sheet === sheet)?.name;
}

function loneName({ previous, sourceName }: Import): string {
  return (previous?.tables.length === 1 ? previous.tables[0]?.name : undefined) ?? sourceName;
}

function overlap(a: Area, b: Area): boolean {
  return a.top <= b.bottom && b.top <= a.bottom && a.left <= b.right && b.left <= a.right;
}

async function reportOutside(run: Import, grid: Grid, table: string, areas: Area[]): Promise<void> {
  const whole = { top: 0, left: 0, bottom: grid.height - 1, right: grid.width - 1 };
  const isOutside = fieldsIn(whole)
    .map((field, column) => {
      const covering = areas.filter(({ left, right }) => left <= column && column <= right);
      return [`${field} IS NOT NULL`, ...covering.map((area) => `NOT (${rowsInSql(area)})`)].join(" AND ");
    })
    .join(" OR ");
  const [[count = 0] = []] = await selectRows<number[]>(
    run.connection,
    `SELECT count(*) FROM ${grid.table} WHERE ${isOutside}`,
  );
  reportRows(run, "outside-range", table, await readRows(run, grid, whole, 10, isOutside), count);
}
