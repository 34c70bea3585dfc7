import { selectRows } from "../../engine/duckdb.ts";
import { quoteText } from "../../engine/quote.ts";
import type { TableSettings } from "../../shared/read-settings.ts";
import { chosenReading, type Import, type Piece, type PieceColumn, preferredReading } from "../piece.ts";
import { type Heading, headingsOf } from "./column-names.ts";
import { fillLabels } from "./fill-labels.ts";
import {
  type Area,
  columnLetters,
  fieldsIn,
  filledCells,
  findRows,
  isAmongSql,
  type Grid,
  isFilledSql,
  rangeText,
  readRows,
  reportRows,
  type Row,
  rowsInSql,
} from "./grid.ts";
import { findHeader, type Header, isUnitsRow } from "./header.ts";
import { notesAmong } from "./notes.ts";
import { findTotals, isTotalLabel } from "./totals.ts";

/** A table's area, as its first rows explain it. */
interface Outline {
  name: string;
  grid: Grid;
  body: Area;
  headings: Heading[];
  header: Row[];
  units?: Row;
  kinds: Header["kinds"];
  /** The first rows of the body. */
  head: Row[];
}

const sampleRows = 100;

/** Takes one area from cells to columns, and reports each row that is not data. */
export async function shapeTable(run: Import, grid: Grid, area: Area, name: string): Promise<Piece> {
  const settings = run.settings.tables?.[name] ?? {};
  const outline = await outlineOf(run, grid, area, name, settings);
  const body = await withoutOtherRows(run, outline, /:\D+\d/.test(settings.range ?? ""));
  const [[rowCount = 0] = []] = await selectRows<number[]>(
    run.connection,
    `SELECT count(*) FROM ${grid.table} WHERE ${rowsInSql(body.area)} AND ${isFilledSql(area)}`,
  );
  const height = body.area.bottom - body.area.top + 1;
  const emptyCount = height - rowCount - body.cleared;
  if (emptyCount > 0) run.report({ code: "empty-rows", table: name, count: emptyCount });
  const from = `${grid.table} WHERE ${rowsInSql(body.area)}${rowCount < height ? ` AND ${isFilledSql(area)}` : ""}`;
  const columns = await columnsOf(run, outline, from);
  const range = rangeText({ ...body.area, top: outline.header[0]?.at ?? body.area.top });
  const piece = { name, from, columns, delimiter: grid.delimiter, layout: { sheet: grid.sheet, range } };
  return fillLabels(
    run,
    piece,
    outline.head.filter(({ at }) => !body.leftOut.has(at)),
    area.left,
  );
}

async function outlineOf(run: Import, grid: Grid, area: Area, name: string, settings: TableSettings): Promise<Outline> {
  const rows = await readRows(run, grid, area, sampleRows);
  const found = findHeader(rows);
  const count = settings.header_rows ?? (found.evidence === "none" && !settings.range ? 0 : 1);
  const first = settings.range ? 0 : Math.max(0, found.index - Math.max(0, count - 1));
  const header = rows.slice(first, first + count);
  const above = rows[first - 1];
  const groups =
    count === 1 && above && above.at + 1 === header[0]?.at && !filledCells(above)[0]?.endsWith(":") ? above : undefined;
  const next = rows[first + count];
  const units = count > 0 && next && isUnitsRow(next, found.kinds) ? next : undefined;
  reportRows(run, "title-rows", name, rows.slice(0, first));
  if (units) reportRows(run, "units-row", name, [units]);
  if (count === 0 && settings.header_rows === undefined) run.report({ code: "no-header", table: name });
  const top = count > 0 ? ((units ?? header.at(-1))?.at ?? area.top) + 1 : (next?.at ?? area.top);
  const head = rows.filter(({ at }) => at >= top);
  return {
    name,
    grid,
    body: { ...area, top },
    headings: headingsOf(grid, area, header, groups),
    header,
    units,
    kinds: found.kinds,
    head,
  };
}

/** Cuts off the notes, and empties the total rows and the repeats of the header. */
async function withoutOtherRows(run: Import, outline: Outline, keepsEnd: boolean) {
  const { name, grid, body, kinds, head, header } = outline;
  const [[lastFilled] = []] = await selectRows<(number | null)[]>(
    run.connection,
    `SELECT max(rowid) FROM ${grid.table} WHERE ${rowsInSql({ ...body, top: Math.max(body.top, body.bottom - 5000) })} AND ${isFilledSql(body)}`,
  );
  const tail = await readRows(
    run,
    grid,
    { ...body, top: Math.max(body.top, (lastFilled ?? body.bottom) - sampleRows) },
    sampleRows + 1,
  );
  const notes = keepsEnd ? [] : notesAmong(tail, head, kinds);
  reportRows(run, "note-rows", name, notes);
  const last = tail.at(-1 - notes.length);
  const area = {
    ...body,
    bottom:
      last?.at ?? (notes[0] ? notes[0].at - 1 : tail.length === 0 && head.length > 0 ? body.bottom : body.top - 1),
  };

  const fields = fieldsIn(area);
  const names = header.at(-1)?.cells ?? [];
  const isRepeat = names.flatMap((cell, column) => (cell === null ? [] : `${fields[column]} = ${quoteText(cell)}`));
  const isRule = `regexp_full_match(concat(${fields.slice(0, 3).join(", ")}), '[-=_*\`]{3,}') AND ${fields[0]} IS NOT NULL`;
  const canRepeat = isRepeat.length > 1 || kinds.some(Boolean);
  const conditions = [
    ...(isRepeat.length > 0 && canRepeat ? [isRepeat.slice(0, 3).join(" AND ")] : []),
    `CASE WHEN ${fields[0]}[1:3] IN ('---', '===', '___', '***', '\`\`\`') THEN ${isRule} END`,
  ];
  const repeats = await findRows(run, grid, area, 100_000, conditions.join(" OR "));
  reportRows(run, "repeated-headers", name, repeats);
  await clearRows(run, grid, area, repeats);
  const totals = await totalRows(run, outline, area, last);
  reportRows(run, "total-rows", name, totals);
  const leftOut = new Set([...repeats, ...totals].map(({ at }) => at));
  while (leftOut.has(area.bottom)) area.bottom--;
  await clearRows(run, grid, area, totals);
  return { area, leftOut, cleared: [...leftOut].filter((at) => at <= area.bottom).length };
}

async function totalRows(
  run: Import,
  { name: table, grid, kinds, head, headings }: Outline,
  area: Area,
  last: Row | undefined,
): Promise<Row[]> {
  const { proven, doubtful } = await findTotals(run, grid, area, kinds, head, last);
  const example = doubtful[0] ?? proven[0];
  if (!example) return [];
  const column =
    headings[
      Math.max(
        0,
        example.cells.findIndex((cell) => cell !== null && isTotalLabel(cell)),
      )
    ]?.name ?? "";
  const chosen =
    chosenReading(run, table, column, "totals-kept") ??
    (doubtful.length > 0 ? preferredReading(run, "totals-kept") : undefined);
  const reading = chosen ?? (doubtful.length > 0 ? "totals-kept" : "totals-left-out");
  run.readings.push({
    table,
    column,
    reading,
    basis: chosen ? "confirmed" : doubtful.length > 0 ? "assumed" : "evident",
  });
  if (reading === "totals-left-out") return [...proven, ...doubtful];
  // The choice is about the doubtful rows where there are any, and otherwise overrules the arithmetic.
  return doubtful.length > 0 ? proven : [];
}

/** Only the area's own cells, because a table beside it may share these rows. */
async function clearRows(run: Import, grid: Grid, area: Area, rows: Row[]): Promise<void> {
  const inside = rows.map(({ at }) => at).filter((at) => at <= area.bottom);
  if (inside.length === 0) return;
  const blanks = fieldsIn(area).map((field) => `${field} = NULL`);
  await run.connection.run(`UPDATE ${grid.table} SET ${blanks.join(", ")} WHERE ${isAmongSql(inside)}`);
}

async function columnsOf(
  run: Import,
  { name: table, grid, body, headings, header, units }: Outline,
  from: string,
): Promise<PieceColumn[]> {
  const columns = headings.map((heading, index) => ({ ...heading, sql: `c${body.left + index}`, index }));
  const unnamed = columns.filter(({ written }) => written === "");
  const [counts = []] =
    unnamed.length > 0
      ? await selectRows<number[]>(
          run.connection,
          `SELECT ${unnamed.map(({ sql }) => `count(${sql})`).join(", ")} FROM ${from}`,
        )
      : [];
  const empty = unnamed.filter((_, index) => counts[index] === 0);
  const kept = columns.filter((column) => !empty.includes(column));
  const renamed = header.length > 0 ? kept.filter(({ name, written }) => name !== written) : [];
  if (empty.length > 0)
    run.report({
      code: "empty-columns",
      table,
      count: empty.length,
      examples: empty.map(({ index }) => columnLetters(body.left + index)),
    });
  if (renamed.length > 0)
    run.report({ code: "renamed-columns", table, count: renamed.length, examples: renamed.map(({ name }) => name) });

  const beyond = unnamed.findIndex(
    ({ index }, at) =>
      counts[at] !== 0 && index >= (grid.rowLengths?.[header.at(-1)?.at ?? -1] ?? Infinity) - body.left,
  );
  if (beyond >= 0)
    reportRows(
      run,
      "long-rows",
      table,
      await readRows(run, grid, body, 10, `${unnamed[beyond]?.sql} IS NOT NULL`),
      counts[beyond],
    );
  return kept.map(({ name, sql, description, index }) => ({
    name,
    sql,
    description,
    unit: units?.cells[index]?.replace(/^[([]|[)\]]$/g, ""),
  }));
}
