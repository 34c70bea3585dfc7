import "./results.css";
import { useQueries } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef, useState } from "react";
import { useLocale } from "react-aria-components";
import type { Cell, Column, Value } from "../../src-main/shared/cell.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { formatValue, plainText } from "../../src-main/shared/format-value.ts";
import type { Figure } from "../../src-main/shared/request.ts";
import { callOperation } from "../api/client.ts";
import { useShownFigure } from "../threads/shown-figure.ts";

const rowHeight = 28;
const pageRows = 100;

/** Draws only the rows and columns in view, and fetches rows by the page as they are reached. */
export function ResultGrid({ cell }: { cell: Cell }) {
  const { columns = [], rows: preview = [], row_count: rowCount = 0 } = cell;
  const scroller = useRef<HTMLDivElement>(null);
  const getScrollElement = () => scroller.current;
  const rows = useVirtualizer({
    count: rowCount,
    getScrollElement,
    estimateSize: () => rowHeight,
    overscan: 8,
    paddingStart: rowHeight,
  });
  const across = useVirtualizer({
    count: columns.length,
    getScrollElement,
    horizontal: true,
    estimateSize: (index) =>
      widthOf(
        columns[index],
        preview.map((row) => row[index] ?? null),
      ),
  });

  const [figure, setFigure] = useState<Figure>();
  useShownFigure(cell.uuid, (shown) => {
    setFigure(shown);
    scroller.current?.scrollIntoView({ block: "center" });
    rows.scrollToIndex(shown.row, { align: "center" });
    across.scrollToIndex(columns.findIndex(({ name }) => name === shown.column));
  });

  const missing = rows.getVirtualItems().filter(({ index }) => index >= preview.length);
  const offsets = [...new Set(missing.map(({ index }) => index - (index % pageRows)))];
  const pages = useQueries({
    queries: offsets.map((offset) => ({
      queryKey: ["rows", cell.uuid, cell.result_id, offset],
      queryFn: ({ signal }: { signal: AbortSignal }) => fetchPage(cell.uuid, offset, signal),
      gcTime: 10_000,
    })),
  });
  const rowAt = (index: number) =>
    preview[index] ?? pages[offsets.indexOf(index - (index % pageRows))]?.data?.[index % pageRows];
  const shown = across.getVirtualItems().flatMap(({ index, start, size }) => {
    const column = columns[index];
    return column
      ? [
          {
            index,
            column,
            className: isNumeric(column.type) ? "number" : undefined,
            style: { left: start, width: size },
          },
        ]
      : [];
  });

  return (
    <div className="grid" ref={scroller}>
      <table
        aria-label={cell.name}
        aria-rowcount={rowCount + 1}
        style={{ height: rows.getTotalSize(), width: across.getTotalSize() }}
      >
        <thead>
          <tr>
            {shown.map(({ index, column, ...look }) => (
              <th key={index} title={column.description ?? column.type} {...look}>
                {column.name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.getVirtualItems().map(({ index: row, start }) => (
            <tr key={row} aria-rowindex={row + 2} style={{ top: start }}>
              {shown.map(({ index, column, ...look }) => (
                <td key={index} {...look} aria-current={figure?.row === row && figure.column === column.name}>
                  <ValueText value={rowAt(row)?.[index]} column={column} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function ValueText({ value, column }: { value: Value | undefined; column: Column }) {
  const { locale } = useLocale();
  if (value === undefined) return <span className="muted">…</span>;
  if (value === null) return <i className="muted">null</i>;
  if (typeof value === "string" && value.trim() === "") return <span className="muted">“{value}”</span>;
  return <span title={plainText(value)}>{formatValue(value, column, locale)}</span>;
}

/** A reply is limited in bytes, so a page of wide rows may take several. */
async function fetchPage(cell_uuid: string, offset: number, signal: AbortSignal): Promise<Value[][]> {
  const rows: Value[][] = [];
  while (rows.length < pageRows) {
    const page = await callOperation(
      "get_rows",
      { cell_uuid, offset: offset + rows.length, limit: pageRows - rows.length },
      { signal },
    );
    rows.push(...(page.rows ?? []));
    if (!page.truncated || !page.rows?.length) break;
  }
  return rows;
}

function widthOf(column: Column | undefined, values: Value[]): number {
  const lengths = values.map((value) => (column ? formatValue(value, column, "en").length : 0));
  return Math.min(360, Math.max(120, 40 + 8 * Math.max(column?.name.length ?? 0, ...lengths)));
}
