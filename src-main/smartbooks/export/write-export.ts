import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { user } from "../../shared/caller.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { Holdings } from "../../shared/smartbooks/offline.ts";
import type { ExportFormat } from "../../shared/smartbooks/schedule.ts";
import type { DashboardState } from "../../shared/smartbooks/settings.ts";
import { type Dashboards, firstFault } from "../dashboards/dashboards.ts";
import { readsOutside } from "../notebook/staleness.ts";
import type { SmartbookServices } from "../services.ts";
import type { Smartbooks } from "../smartbooks.ts";
import { writeCsv } from "./csv.ts";
import type { NamedFrame } from "./frame-rows.ts";
import { jupyterOf } from "./jupyter.ts";
import { markdownOf } from "./markdown.ts";
import { offlineDashboard } from "./offline-dashboard.ts";
import { textFileOf } from "./text-file.ts";
import { viewerPage } from "./viewer-page.ts";
import { writeWorkbook } from "./workbook.ts";

export interface ExportRequest {
  smartbook_uuid: string;
  format: ExportFormat;
  /** For a page: whether it holds single rows, and how many states of its filters. */
  detail?: boolean;
  max_states?: number;
  /** For a PDF: the filters that it shows. */
  state?: DashboardState;
  /** For CSV: the cell's name. The default is the last table. */
  cell?: string;
}

export interface ExportServices extends SmartbookServices {
  smartbooks: Smartbooks;
  dashboards: Dashboards;
}

/** Prints the page in one file to a PDF in another. Only the app has one. */
export type Printer = (page: string, pdf: string) => Promise<void>;

const defaultMaxStates = 300;

/** Writes a Smartbook to `file`, on current data. A Smartbook with a failed cell is refused, not exported with a gap. */
export async function writeExport(
  services: ExportServices,
  request: ExportRequest,
  file: string,
  printer: Printer | undefined,
  job: Job,
): Promise<Holdings | undefined> {
  const { smartbook_uuid: uuid, format } = request;
  const { smartbooks, dashboards } = services;
  if (format === "yaml") return void (await writeFile(file, textFileOf(smartbooks.library.document(uuid))));
  if (format === "pdf" && !printer)
    throw new Problem(
      "needs-app",
      "Only Cifra's app makes PDFs. Export a web page instead, and print it from a browser.",
    );

  await smartbooks.refresh(user, uuid, job, (cell) => readsOutside(cell, smartbooks.results.of(uuid).get(cell.uuid)));
  const board = await dashboards.draft(uuid, job);
  const { snapshot, sources } = board.setup;
  const isPage = format === "html" || format === "pdf";
  const fault = firstFault(snapshot, isPage ? undefined : snapshot.graph.cells);
  if (fault) throw new Problem("cell-failed", `Nothing was exported. ${fault}`);
  const tables = snapshot.graph.cells.flatMap(({ uuid: id, name, kind }) => {
    const frame = kind === "chart" ? undefined : snapshot.results.get(id)?.frame;
    return frame ? [{ name, frame }] : [];
  });

  if (format === "md") await writeFile(file, await markdownOf(services, snapshot, sources, job.signal));
  if (format === "ipynb") await writeFile(file, await jupyterOf(services, snapshot, sources, job));
  if (format === "xlsx") await writeWorkbook(services, [...tables, stamps(sources)], file, job.signal);
  if (format === "csv") {
    const table = tables.findLast(({ name }) => (request.cell ?? name) === name);
    if (!table)
      throw new Problem(
        "unknown-cell",
        `There is no such table. The tables are: ${tables.map(({ name }) => name).join(", ") || "none"}.`,
      );
    await writeCsv(services, table.frame, file, job.signal);
  }
  if (!isPage) return undefined;

  const paperState = format === "pdf" ? (request.state ?? { inputs: {}, selections: [] }) : undefined;
  const options = {
    maxStates: request.max_states ?? defaultMaxStates,
    withDetail: request.detail ?? false,
    paperState,
  };
  const dashboard = await offlineDashboard(board, options, job);
  await writeFile(paperState ? `${file}.html` : file, await viewerPage(snapshot.document.title, dashboard));
  if (paperState) await printer?.(`${file}.html`, file);
  return dashboard.holdings;
}

function stamps(sources: Holdings["sources"]): NamedFrame {
  const columns = [
    { name: "source", type: "VARCHAR" },
    { name: "read at (UTC)", type: "TIMESTAMP" },
  ];
  const head = sources.map(({ name, read_at }) => [name, read_at]);
  return { name: "Sources", frame: { id: randomUUID(), columns, head, rowCount: head.length, inFile: false } };
}
