import { z } from "zod";
import type { ToolCall } from "../plugins/tool-call.ts";
import { maxRows, tooManyRows, type ToolOutput } from "../plugins/tool-output.ts";
import { requireScope } from "../shared/caller.ts";
import { Problem } from "../shared/problem.ts";
import { InputValue } from "../shared/smartbooks/settings.ts";
import { faultOf, presentSmartbookCell, smartbookCellText } from "../smartbooks/notebook/present.ts";
import type { ToolServices } from "./smartbook-tools.ts";

const rowsInText = 20;

/** Runs as the caller, and leaves the Smartbook as it was. Its last table is the result's; the rest is the text. */
export async function runAsTool(
  { smartbooks, runner, cells }: ToolServices,
  uuid: string,
  call: ToolCall,
): Promise<ToolOutput> {
  requireScope(call.caller, "query");
  const given = z.record(z.string(), InputValue).safeParse(call.input);
  if (!given.success) throw new Problem("invalid-input", `Invalid input. ${z.prettifyError(given.error)}`);
  const inputs = Object.fromEntries(Object.entries(given.data).filter(([, value]) => value !== null));
  const { document, graph, results, runs } = await smartbooks.runAside(call.caller, uuid, inputs, call);
  try {
    const all = graph.cells.map((cell) => ({
      cell,
      result: results.get(cell.uuid),
      run: runs.get(cell) ?? { status: "stale" as const },
    }));
    const cause = all.find(({ cell, run }) => run.status !== "blocked" && faultOf(cell, run));
    if (cause)
      throw new Problem(
        cause.run.status === "failed" ? cause.run.error.code : "plugin-failed",
        faultOf(cause.cell, cause.run) ?? "",
      );
    for (const { result } of all) if (result) call.noteRead(result);

    const shown = all.filter(({ cell }) => cell.kind !== "chart" && !cell.tile?.hidden);
    const tables = shown.filter(({ result }) => result?.frame);
    const main = tables.findLast(({ cell }) => cell.kind !== "figure") ?? tables.at(-1);
    const frame = main?.result?.frame;
    if (frame && frame.rowCount > maxRows) throw tooManyRows();
    const page = frame && (await runner.page(frame, { offset: 0, rows: maxRows, bytes: Infinity }, call.signal));
    const texts = shown
      .filter((each) => each !== main)
      .map(({ cell, result, run }) => smartbookCellText(presentSmartbookCell(graph, cell, result, run, rowsInText)))
      // Those ids name the saved cells, which hold the results of other inputs.
      .map((text) => text.replace(/ \(cell_uuid [^)]+\)/, ""));
    const table = frame && page && [frame.columns.map(({ name }) => name), ...page.rows];
    return { text: [document.title, ...texts].join("\n\n"), sources: [], ...(table && { table }) };
  } finally {
    for (const { frame } of results.values()) cells.release(frame);
  }
}
