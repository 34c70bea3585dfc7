import { useRef } from "react";
import type { Cell } from "../../src-main/shared/cell.ts";
import { callOperation } from "../api/client.ts";
import { download } from "../api/download.ts";
import { useShownFigure } from "../threads/shown-figure.ts";
import { DataGrid, type GridHandle } from "./DataGrid.tsx";
import type { RowSource } from "./row-source.ts";

/** A cell's rows. Give it a new `key` when its columns may have changed. */
export function ResultGrid({ cell }: { cell: Cell }) {
  const { uuid: cell_uuid, columns = [], rows = [], row_count: rowCount = 0 } = cell;
  const grid = useRef<GridHandle>(null);
  useShownFigure(cell_uuid, ({ row, column }) =>
    grid.current?.reveal({ row, column: columns.findIndex(({ name }) => name === column) }),
  );
  const source: RowSource = {
    key: `${cell_uuid} ${cell.result_id}`,
    name: cell.name,
    columns,
    rowCount,
    preview: rows,
    fetch: (view, offset, limit, signal) => callOperation("view_rows", { cell_uuid, view, offset, limit }, { signal }),
    save: async (view, format) => download(await callOperation("export_rows", { cell_uuid, view, format })),
  };
  return <DataGrid ref={grid} source={source} />;
}
