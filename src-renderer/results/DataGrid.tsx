import "./results.css";
import { useMutation } from "@tanstack/react-query";
import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, ArrowUp } from "lucide-react";
import { type KeyboardEvent, type Ref, useImperativeHandle, useMemo, useRef, useState } from "react";
import { useLocale } from "react-aria-components";
import type { Column, Value } from "../../src-main/shared/cell.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { plainText } from "../../src-main/shared/format-value.ts";
import type { RowView } from "../../src-main/shared/smartbooks/settings.ts";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { boundsOf, copyCells, type GridSelection, type Place, placeAfter } from "./grid-selection.ts";
import { GridTools } from "./GridTools.tsx";
import type { RowSource } from "./row-source.ts";
import { useRowCount, useRows } from "./use-rows.ts";
import { useTallScroll } from "./use-tall-scroll.ts";
import { TypeIcon, ValueText } from "./ValueText.tsx";

const messages = { empty: ["No rows.", "No hay filas.", "Não há linhas."] } as const;

const rowHeight = 28;

export interface GridHandle {
  /** Undoes any sort or search, and goes to this place in the result. */
  reveal(place: Place): void;
}

interface Props {
  source: RowSource;
  /** Takes its parent's height. */
  fills?: boolean;
  onPickRow?: (row: Value[], isAdding: boolean) => void;
  isPicked?: (row: Value[]) => boolean;
  ref?: Ref<GridHandle>;
}

/** Draws only the rows and columns in view. Sorting and searching are left to the source, which has all the rows. */
export function DataGrid({ source, fills, onPickRow, isPicked, ref }: Props) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const { columns, preview } = source;
  const scroller = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<RowView>({});
  const [selection, setSelection] = useState<GridSelection>();
  const [reveals, setReveals] = useState(0);
  const rowCount = useRowCount(source, view);
  const contentHeight = (rowCount + 1) * rowHeight;
  const { top, height, spacerHeight, scrollTo } = useTallScroll(scroller, contentHeight);
  const widths = useMemo(
    () =>
      columns.map((column, index) =>
        widthOf(
          column,
          preview.slice(0, 20).map((row) => row[index] ?? null),
        ),
      ),
    [columns, preview],
  );
  const across = useVirtualizer({
    count: columns.length,
    getScrollElement: () => scroller.current,
    horizontal: true,
    estimateSize: (index) => widths[index] ?? 0,
  });
  const first = Math.floor(top / rowHeight);
  const indexes = Array.from(
    { length: Math.min(rowCount - first, Math.ceil(height / rowHeight) + 1) },
    (_, index) => first + index,
  );
  const { rowAt, error, isLoading } = useRows(source, view, indexes);
  const everything = {
    anchor: { row: 0, column: 0 },
    focus: { row: Math.max(0, rowCount - 1), column: columns.length - 1 },
  };
  const copy = useMutation({
    mutationFn: (cells: GridSelection | undefined) => copyCells(source, view, cells ?? everything, !cells, locale),
    onSuccess: () => void setTimeout(() => copy.reset(), 1500),
  });

  function select(focus: Place, isExtending: boolean): void {
    setSelection({ anchor: (isExtending && selection?.anchor) || focus, focus });
    const start = focus.row * rowHeight;
    if (start < top) scrollTo(start);
    else if (start + 2 * rowHeight > top + height) scrollTo(start + 2 * rowHeight - height);
    across.scrollToIndex(focus.column);
  }
  function show(next: RowView): void {
    setView(next);
    setSelection(undefined);
    scrollTo(0);
  }
  useImperativeHandle(ref, () => ({
    reveal(place) {
      setView({});
      setReveals(reveals + 1);
      scroller.current?.scrollIntoView({ block: "center" });
      // Once the rows that a search had hidden are back.
      requestAnimationFrame(() => latestSelect.current(place, false));
    },
  }));
  const latestSelect = useRef(select);
  latestSelect.current = select;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const command = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const next = placeAfter(
      event,
      selection?.focus ?? { row: first - 1, column: 0 },
      everything.focus,
      Math.floor(height / rowHeight) - 1,
    );
    const row = selection && rowAt(selection.focus.row);
    if (next) select(next, event.shiftKey);
    else if (command === "a") setSelection(everything);
    else if (command === "c") copy.mutate(selection);
    else if (event.key === "Enter" && row) onPickRow?.(row, event.shiftKey);
    else return;
    event.preventDefault();
  }

  const bounds = selection && boundsOf(selection);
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
    <div className={fills ? "data-grid fills" : "data-grid"}>
      {/* oxlint-disable-next-line jsx-a11y/no-static-element-interactions, jsx-a11y/no-noninteractive-tabindex -- A scrolling area takes the keyboard. */}
      <div className="grid" ref={scroller} tabIndex={0} onKeyDown={onKeyDown} aria-busy={isLoading}>
        <div style={{ height: spacerHeight, width: across.getTotalSize() }}>
          <table
            aria-label={source.name}
            aria-rowcount={rowCount + 1}
            style={{ height: Math.min(height, contentHeight) }}
          >
            <thead>
              <tr>
                {shown.map(({ index, column, ...look }) => {
                  const sort = view.sort?.column === index ? view.sort : undefined;
                  const next = sort?.descending ? undefined : { column: index, descending: Boolean(sort) };
                  return (
                    <th key={index} aria-sort={sort && (sort.descending ? "descending" : "ascending")} {...look}>
                      <button
                        type="button"
                        title={column.description ?? column.type}
                        onClick={() => show({ ...view, sort: next })}
                      >
                        <TypeIcon type={column.type} />
                        <span>{column.name}</span>
                        {sort && (sort.descending ? <ArrowDown aria-hidden /> : <ArrowUp aria-hidden />)}
                      </button>
                    </th>
                  );
                })}
              </tr>
            </thead>
            <tbody>
              {indexes.map((row) => {
                const values = rowAt(row);
                return (
                  <tr
                    key={row - first}
                    aria-rowindex={row + 2}
                    className={values && isPicked?.(values) ? "picked" : undefined}
                    style={{ top: (row + 1) * rowHeight - top }}
                  >
                    {shown.map(({ index, column, ...look }) => (
                      <td
                        key={index}
                        {...look}
                        aria-current={selection?.focus.row === row && selection.focus.column === index}
                        data-selected={
                          (bounds &&
                            row >= bounds.top &&
                            row <= bounds.bottom &&
                            index >= bounds.left &&
                            index <= bounds.right) ||
                          undefined
                        }
                        onPointerDown={({ shiftKey, ctrlKey, metaKey, button }) => {
                          if (button !== 0) return;
                          select({ row, column: index }, shiftKey);
                          if (values) onPickRow?.(values, shiftKey || ctrlKey || metaKey);
                        }}
                        onPointerEnter={({ buttons }) =>
                          buttons === 1 && selection && select({ row, column: index }, true)
                        }
                      >
                        <ValueText value={values?.[index]} column={column} locale={locale} />
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      </div>
      {rowCount === 0 && <p className="muted">{t("empty")}</p>}
      <GridTools
        key={reveals}
        {...{ source, view, rowCount, isLoading }}
        isCopied={copy.isSuccess}
        onSearch={(search) => show({ ...view, search })}
        onCopy={() => copy.mutate(undefined)}
      />
      <ErrorNotice error={error ?? copy.error} />
    </div>
  );
}

function widthOf({ name, type }: Column, values: Value[]): number {
  // Numbers gain separators, and later ones may be longer than these.
  const longest = Math.max(0, ...values.map((value) => plainText(value).length)) * (isNumeric(type) ? 1.35 : 1);
  return Math.round(
    Math.min(
      360,
      Math.max(130, 66 + 7.5 * name.length, 36 + 7.5 * (type === "DOUBLE" ? Math.min(longest, 16) : longest)),
    ),
  );
}
