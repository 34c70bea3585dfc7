import { LRUCache } from "lru-cache";
import type { Dataframe } from "../engine/dataframe.ts";
import { capture } from "../engine/capture.ts";
import { quoteText } from "../engine/quote.ts";
import { Problem } from "../shared/problem.ts";
import { type RowPage, rowsPerPage } from "../shared/smartbooks/dashboard.ts";
import type { RowView } from "../shared/smartbooks/settings.ts";
import type { FrameServices } from "./chart-data.ts";
import type { QueryRunner } from "./query-runner.ts";

type Services = FrameServices & { runner: QueryRunner };

/** The first rows of a sort are found without sorting the rest, which most people never scroll to. */
const leadingRows = 2000;
const maxPageBytes = 8_000_000;

/** Dataframes as a grid shows them: sorted, searched and paged. */
export class RowViews {
  private readonly services: Services;
  private readonly views: LRUCache<string, Dataframe, { frame: Dataframe; view: RowView; isLeading: boolean }>;

  constructor(services: Services) {
    this.services = services;
    this.views = new LRUCache({
      max: 8,
      ttl: 600_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      // Scrolling abandons each page for the next, and must not abandon the sort that they all wait for.
      fetchMethod: (_key, _stale, { context, signal }) =>
        this.derive(context.frame, context.view, context.isLeading, signal),
      dispose: ({ id, inFile }) => void (inFile && services.files.remove(id).catch(() => {})),
    });
  }

  async page(
    frame: Dataframe,
    view: RowView,
    offset: number,
    signal: AbortSignal,
    limit = rowsPerPage,
  ): Promise<RowPage> {
    const isLeading = !view.search && frame.rowCount > leadingRows && offset + limit <= leadingRows;
    const shown = await this.frameOf(frame, view, isLeading);
    const { rows } = await this.services.runner.page(shown, { offset, rows: limit, bytes: maxPageBytes }, signal);
    return { columns: frame.columns, rows, row_count: isLeading ? frame.rowCount : shown.rowCount };
  }

  /** The dataframe as the view shows it. */
  async frameOf(frame: Dataframe, view: RowView, isLeading = false): Promise<Dataframe> {
    if (!view.sort && !view.search) return frame;
    const key = JSON.stringify([frame.id, view.sort, view.search, isLeading]);
    return this.views.forceFetch(key, { context: { frame, view, isLeading } });
  }

  private derive(
    frame: Dataframe,
    { sort, search }: RowView,
    isLeading: boolean,
    signal: AbortSignal,
  ): Promise<Dataframe> {
    const { engine, files } = this.services;
    if (sort && sort.column >= frame.columns.length)
      throw new Problem("unknown-column", `The result has no column ${sort.column + 1}.`);
    return engine.use([], signal, async (session) => {
      const fields = frame.columns.map((_, index) => `c${index}`);
      const plain = (sql: string) => `lower(strip_accents(${sql}))`;
      const found =
        search && fields.map((field) => `contains(${plain(`${field}::VARCHAR`)}, ${plain(quoteText(search))})`);
      const rows = `(${await files.select(session, frame)}) AS result(${fields.join(", ")})`;
      // Text is sorted as people expect, whatever its case and accents. Ties keep the order that they had.
      const key =
        sort && (frame.columns[sort.column]?.type === "VARCHAR" ? plain(`c${sort.column}`) : `c${sort.column}`);
      const sql = [
        `SELECT ${fields.join(", ")} FROM ${sort ? `(SELECT *, row_number() OVER () AS place FROM ${rows})` : rows}`,
        found && `WHERE ${found.join(" OR ")}`,
        sort && `ORDER BY ${key} ${sort.descending ? "DESC" : "ASC"} NULLS LAST, place`,
        isLeading && `LIMIT ${leadingRows}`,
      ].filter(Boolean);
      return { ...(await capture(session, files, { sql: sql.join("\n") })), columns: frame.columns };
    });
  }
}
