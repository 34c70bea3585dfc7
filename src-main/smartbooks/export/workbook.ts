import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { workerPath } from "../../installation.ts";
import type { Column, Value } from "../../shared/cell.ts";
import { Problem } from "../../shared/problem.ts";
import type { SmartbookServices } from "../services.ts";
import { type NamedFrame, pagesOf, requireAtMost } from "./frame-rows.ts";

export type WorkbookMessage = { sheet: string; columns: Column[] } | { rows: Value[][] } | { file: string };

const maxSheetRows = 1_048_575;
const maxValues = 5_000_000;
const maxTextLength = 32_767;

/** A sheet for each table. */
export async function writeWorkbook(
  services: SmartbookServices,
  tables: NamedFrame[],
  file: string,
  signal: AbortSignal,
) {
  const tall = tables.find(({ frame }) => frame.rowCount > maxSheetRows);
  if (tall) throw new Problem("too-large", `"${tall.name}" has more rows than a sheet can hold. Save it as CSV.`);
  requireAtMost(tables, maxValues, "A workbook");
  const worker = new Worker(workerPath("workbook-writer"));
  const send = (message: WorkbookMessage) => worker.postMessage(message);
  const written = once(worker, "message", { signal });
  written.catch(() => {});
  try {
    for (const { name, frame } of tables) {
      send({ sheet: name, columns: frame.columns });
      for await (const rows of pagesOf(services, frame, signal)) {
        if (rows.some((row) => row.some((value) => typeof value === "string" && value.length > maxTextLength))) {
          throw new Problem("too-large", `"${name}" has text longer than a sheet's cell can hold. Save it as CSV.`);
        }
        send({ rows });
      }
    }
    send({ file });
    await written;
  } finally {
    await worker.terminate();
  }
}
