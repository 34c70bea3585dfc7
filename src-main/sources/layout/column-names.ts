import { uniqueNames } from "../../shared/words.ts";
import type { PieceColumn } from "../piece.ts";
import { withoutStoredMark } from "../values/marks.ts";
import { type Area, filledCells, type Grid, type Row } from "./grid.ts";

export interface Heading extends Pick<PieceColumn, "name" | "description"> {
  /** As the file has it. */
  written: string;
}

/** Names the columns from the rows of a header. `groups` is a row just above it, which may hold labels that span columns. */
export function headingsOf(grid: Grid, area: Area, header: Row[], groups: Row | undefined): Heading[] {
  const width = area.right - area.left + 1;
  const levels = header.map((row, level) => (level < header.length - 1 ? spread(grid, area, row) : textsOf(row)));
  const joined = Array.from({ length: width }, (_, column) => joinLabels(levels.map((labels) => labels[column])));
  const labels = groups ? spread(grid, area, groups) : [];
  const isMerged = grid.merges.some(({ top }) => top === groups?.at);
  const hasGroups = groups !== undefined && filledCells(groups).length > 1;
  const own = hasGroups ? joined.map((name, column) => name || (textsOf(groups)[column] ?? "")) : joined;
  const repeats = own.map((name) => name !== "" && own.indexOf(name) !== own.lastIndexOf(name));
  const isGrouped = own.map((name, column) => hasGroups && Boolean(labels[column]) && labels[column] !== name);
  // Q1, Q2, Q1, Q2 under merged years mean nothing alone.
  const needsGroups =
    isMerged && isGrouped.every((grouped, column) => !grouped || repeats[column] || own[column] === "");
  const written = own.map((name, column) =>
    needsGroups && isGrouped[column] && name ? joinLabels([labels[column], name]) : name,
  );
  return uniqueNames(written).map((name, column) => {
    const isDescribed = !needsGroups && isGrouped[column] && (isMerged || repeats[column]);
    return {
      name,
      written: written[column] ?? "",
      description: isDescribed ? joinLabels([labels[column], own[column]]) : undefined,
    };
  });
}

function textsOf({ cells }: Row): string[] {
  return cells.map((cell) => withoutStoredMark(cell ?? "").replace(/\s*\n\s*/g, " "));
}

function joinLabels(labels: (string | undefined)[]): string {
  return [...new Set(labels.filter(Boolean))].join(" ");
}

/** Each label over all the columns that it spans: those merged with it or, with no merges, the blanks that follow it. */
function spread({ merges }: Grid, area: Area, row: Row): string[] {
  const own = merges.filter(({ top }) => top === row.at);
  let label = "";
  return textsOf(row).map((text, index) => {
    const column = area.left + index;
    const isSpanned = own.length === 0 || own.some(({ left, right }) => left < column && column <= right);
    label = text || (isSpanned ? label : "");
    return label;
  });
}
