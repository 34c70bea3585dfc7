import type { Column } from "../../src-main/shared/cell.ts";
import type { Chart } from "../../src-main/shared/charts/chart.ts";
import { isNumeric, isTemporal, kindOf } from "../../src-main/shared/column-kind.ts";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import type { Edit, EditableKind } from "../../src-main/shared/smartbooks/edit.ts";
import { isLabelName } from "../../src-main/shared/words.ts";

/** A cell with rows, or a source's table: something that another cell can be made from. */
export interface Readable {
  name: string;
  columns: Column[];
  isCell: boolean;
}

export function settingsEdit(cell: SmartbookCell, changes: object): Edit {
  const settings = Object.fromEntries(Object.entries(changes).map(([key, value]) => [key, value ?? null]));
  return { type: "update", cell_uuid: cell.uuid, settings };
}

export function chartEdit(cell: SmartbookCell, chart: Chart): Edit {
  return cell.kind === "chart" ? settingsEdit(cell, { chart }) : { type: "update", cell_uuid: cell.uuid, chart };
}

/** Settings that already give a result, so that a new cell shows something to change and not an empty form. */
export function firstSettings(kind: EditableKind, from: Readable | undefined): object | undefined {
  const columns = from?.columns ?? [];
  const column = columns.findLast(({ name, type }) => isNumeric(type) && !isLabelName(name))?.name;
  const label = (columns.find(({ type }) => kindOf(type) === "text" || isTemporal(type)) ?? columns[0])?.name;
  const of = from?.name;
  switch (kind) {
    case "chart":
      return { of, chart: undefined };
    case "figure":
      return { of, column, aggregate: "sum" };
    case "pivot":
      return { of, rows: label ? [label] : [], across: undefined, column, aggregate: "sum" };
    case "input":
      return { of, column: label, value: null };
    default:
      return undefined;
  }
}
