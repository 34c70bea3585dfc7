import type { ComponentProps } from "react";
import { useLocale } from "react-aria-components";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import type { TileOutline, TileView } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { DataGrid } from "../results/DataGrid.tsx";
import type { RowSource } from "../results/row-source.ts";
import { ValueText } from "../results/ValueText.tsx";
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
        <PaperTable {...table} />
      ) : (
        <DataGrid key={JSON.stringify(columns)} fills source={source} {...picking} />
      )}
      {rowCount < total && <p className="muted">{t("some", { count: rowCount, total })}</p>}
    </>
  );
}

/** Paper does not scroll, so every row is drawn. */
function PaperTable({ columns, rows }: Props["table"]) {
  const { locale } = useLocale();
  const classOf = (type: string) => (isNumeric(type) ? "number" : undefined);
  return (
    <table className="paper-table">
      <thead>
        <tr>
          {columns.map(({ name, type }) => (
            <th key={name} className={classOf(type)}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {columns.map((column, place) => (
              <td key={place} className={classOf(column.type)}>
                <ValueText value={row[place]} column={column} locale={locale} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
