import { keepPreviousData, useQueries, useQuery } from "@tanstack/react-query";
import { rowsPerPage } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { RowView } from "../../src-main/shared/smartbooks/settings.ts";
import { fetchRows, type RowSource } from "./row-source.ts";

/** Pages that have scrolled out of view are dropped this soon, so that memory stays flat. */
const pageLifeMs = 3000;

function pageQuery(source: RowSource, view: RowView, offset: number) {
  return {
    queryKey: ["rows", source.key, view, offset],
    queryFn: ({ signal }: { signal: AbortSignal }) => fetchRows(source, view, offset, rowsPerPage, signal),
    gcTime: pageLifeMs,
  };
}

/** How many rows the view has, which for a search only its first page can tell. */
export function useRowCount(source: RowSource, view: RowView): number {
  const first = useQuery({
    ...pageQuery(source, view, 0),
    enabled: Boolean(view.search),
    placeholderData: keepPreviousData,
  });
  return (view.search ? first.data?.rowCount : undefined) ?? source.rowCount;
}

/** The rows at these indexes, fetched by the page as they are reached. */
export function useRows(source: RowSource, view: RowView, indexes: number[]) {
  const preview = view.sort || view.search ? [] : source.preview;
  const pageOf = (index: number) => index - (index % rowsPerPage);
  const offsets = [...new Set(indexes.filter((index) => index >= preview.length).map(pageOf))];
  const pages = useQueries({ queries: offsets.map((offset) => pageQuery(source, view, offset)) });
  return {
    rowAt: (index: number) => preview[index] ?? pages[offsets.indexOf(pageOf(index))]?.data?.rows[index % rowsPerPage],
    error: pages.find(({ error }) => error)?.error,
    isLoading: pages.some(({ isPending }) => isPending),
  };
}
