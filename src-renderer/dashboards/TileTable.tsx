import type { ComponentProps } from "react";
import type { TileOutline, TileView } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { DataGrid } from "../results/DataGrid.tsx";
import type { RowSource } from "../results/row-source.ts";
import { PlainTable } from "../results/PlainTable.tsx";
import { useMessages } from "../ui/messages.ts";
import type { Backend } from "./backend.ts";

export const heldMessages = {
  leftOut: [
    "{total, number} single rows are left out of this file.",
    "Este archivo no incluye las {total, number} filas individuales.",
    "Este arquivo não inclui as {total, number} linhas individuais.",
  ],
  some: [
    "This file holds the first {count, number} of {total, number} rows.",
    "Este archivo contiene las primeras {count, number} de {total, number} filas.",
    "Este arquivo contém as primeiras {count, number} de {total, number} linhas.",
  ],
} as const;

interface Props extends Pick<ComponentProps<typeof DataGrid>, "onPickRow" | "isPicked"> {
  backend: Backend;
  state: DashboardState;
  tile: TileOutline;
  id: string;
  table: NonNullable<TileView["table"]>;
}

export function TileTable({ backend, state, tile, id, table, ...picking }: Props) {
  const t = useMessages(heldMessages);
  const { columns, rows, row_count: total } = table;
  const rowCount = backend.offline ? rows.length : total;
  if (rowCount === 0 && total > 0) return <p className="muted">{t("leftOut", { total })}</p>;
  const source: RowSource = {
    key: `${backend.key} ${tile.name} ${id}`,
    name: tile.title,
    columns,
    rowCount,
    preview: rows,
    fetch: (view, offset, limit, signal) => backend.rows({ state, tile: tile.name, view, offset, limit }, signal),
  };
  return (
    <>
      {backend.offline?.isPaper ? (
        <PlainTable className="paper-table" name={tile.title} columns={columns} rows={rows} />
      ) : (
        <DataGrid key={JSON.stringify(columns)} fills source={source} {...picking} />
      )}
      {rowCount < total && <p className="muted">{t("some", { count: rowCount, total })}</p>}
    </>
  );
}
