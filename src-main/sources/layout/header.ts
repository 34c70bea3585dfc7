import { isDate, isYear } from "../values/date-forms.ts";
import { isMissingMark } from "../values/marks.ts";
import { isNumber, isUnitLabel } from "../values/number-forms.ts";
import { filledCells, type Row } from "./grid.ts";

export type CellKind = "number" | "date" | "text";

export interface Header {
  /** The index of the row that names the columns or, if none does, of the first row of data. */
  index: number;
  /** `proven` has words where the rows below have numbers or dates; `presumed` merely comes first. */
  evidence: "proven" | "presumed" | "none";
  /** For each column, whether it mostly holds numbers or dates. */
  kinds: (CellKind | undefined)[];
}

const maxTitleRows = 30;

export function kindOfCell(cell: string | null | undefined): CellKind | undefined {
  if (cell === null || cell === undefined || isMissingMark(cell) || isRule(cell)) return undefined;
  return isNumber(cell) ? "number" : isDate(cell) ? "date" : "text";
}

/** A line drawn with characters, as in a printed report. */
export function isRule(cell: string): boolean {
  return /^[-=_*`]{3,}$/.test(cell);
}

/** Finds the header among the first rows of a table, past any titles, export details and group labels. */
export function findHeader(rows: Row[]): Header {
  const widest = Math.max(...rows.map(widthOf));
  const isTitle = (row: Row) => widthOf(row) * 2 <= widest || /^(#\s|\/\/)|:$/.test(filledCells(row)[0] ?? "");
  const firstWide = Math.max(
    0,
    rows.findIndex((row) => !isTitle(row)),
  );
  const body = rows.slice(firstWide + 1);
  const kinds = columnKinds(body);
  const precedesHeader = (index: number) =>
    rows.slice(index + 1, index + 4).some((row, offset) => {
      const { names, values } = compare(row, kinds, body);
      return row.at > (rows[index + offset]?.at ?? 0) + 1 && names > 0 && values === 0 && widthOf(row) === widest;
    });
  let best: number | undefined;
  for (const [index, row] of rows.slice(0, maxTitleRows).entries()) {
    if (best === undefined && filledCells(row).some((cell) => kindOfCell(cell) !== "text") && precedesHeader(index))
      continue;
    const { names, values } = compare(row, kinds, body);
    // Two cells, such as "Year, 2024", may still be details of the export.
    if (values > 0 && widthOf(row) >= Math.min(3, widest)) break;
    const rival = best === undefined ? undefined : rows[best];
    if (names > 0 && values === 0 && (!rival || improvesOn(row, rival, kinds))) best = index;
  }
  const header = best === undefined ? undefined : rows[best];
  if (
    header &&
    best !== undefined &&
    (best >= firstWide ||
      widest <= 2 ||
      (best === firstWide - 1 && widthOf(header) > 1 && !isHeading(rows[firstWide], kinds, body)))
  )
    return { index: best, evidence: "proven", kinds };
  const { names, values } = compare(rows[firstWide], kinds, body);
  return {
    index: firstWide,
    evidence: values > 0 && names === 0 && !isNumbering(rows[firstWide]) ? "none" : "presumed",
    kinds,
  };
}

/** A label and then 1, 2, 3…, as over weeks or questions. */
function isNumbering(row: Row | undefined): boolean {
  const [label, ...rest] = row ? filledCells(row) : [];
  return kindOfCell(label) === "text" && rest.length > 2 && rest.every((cell, index) => cell === String(index + 1));
}

function isHeading(row: Row | undefined, kinds: Header["kinds"], body: Row[]): boolean {
  return compare(row, kinds, body).names > 0;
}

export function isUnitsRow(row: Row, kinds: Header["kinds"]): boolean {
  const isOverNumbers = row.cells.some((cell, column) => kinds[column] === "number" && kindOfCell(cell) === "text");
  return (
    isOverNumbers &&
    row.cells.every(
      (cell, column) =>
        !kindOfCell(cell) || isUnitLabel(cell ?? "") || (column === 0 && /^(units?|unidad(es?)?)\b/i.test(cell ?? "")),
    )
  );
}

function widthOf(row: Row): number {
  return filledCells(row).length;
}

function columnKinds(rows: Row[]): Header["kinds"] {
  return (rows[0]?.cells ?? []).map((_, column) => {
    const kinds = rows.flatMap(({ cells }) => kindOfCell(cells[column]) ?? []);
    const isMostly = (kind: CellKind) =>
      kinds.length > 0 && kinds.filter((other) => other === kind).length * 2 >= kinds.length;
    return (["number", "date"] as const).find(isMostly);
  });
}

/** Over the columns of numbers and dates, how many of a row's cells read as names and how many as values. */
function compare(row: Row | undefined, kinds: Header["kinds"], body: Row[]): { names: number; values: number } {
  const cells = (row?.cells ?? []).flatMap((cell, column) =>
    kinds[column] && cell && kindOfCell(cell) ? [{ cell, column }] : [],
  );
  const alike = cells.filter(({ cell, column }) => kindOfCell(cell) === kinds[column]);
  const numbers = alike.map(({ cell }) => Number(cell));
  const steps = new Set(numbers.slice(1).map((number, index) => Math.abs(number - (numbers[index] ?? 0))));
  // 2023, 2024, 2025 over amounts are names, though they are numbers too.
  const areYears =
    alike.every(
      ({ cell, column }) =>
        isYear(cell) &&
        body.some(
          (other) =>
            other !== row && kindOfCell(other.cells[column]) === "number" && !isYear(other.cells[column] ?? ""),
        ),
    ) && [...steps].every((step) => step <= 10);
  const values = areYears ? 0 : alike.length;
  return { names: cells.length - values, values };
}

function improvesOn(row: Row, earlier: Row, kinds: Header["kinds"]): boolean {
  if (isUnitsRow(row, kinds)) return false;
  const variety = (one: Row) => new Set(filledCells(one)).size;
  const namesMore = row.cells.some(
    (cell, column) => kinds[column] && kindOfCell(cell) && earlier.cells[column] === null,
  );
  const isUnderGroups =
    variety(earlier) < widthOf(earlier) && kinds.every((kind, column) => !kind || row.cells[column] !== null);
  return namesMore || isUnderGroups || (widthOf(earlier) <= 2 && widthOf(row) > widthOf(earlier));
}
