import { cellText } from "../../shared/cell-text.ts";
import type { CellRun, CellSpec, SmartbookCell } from "../../shared/smartbook.ts";
import { withFigures } from "../../shared/smartbooks/live-text.ts";
import { presentCell } from "../../threads/stored-cell.ts";
import type { CellGraph } from "./cell-graph.ts";
import type { CellResult } from "./cell-result.ts";

export function presentSmartbookCell(
  graph: CellGraph,
  cell: CellSpec,
  result: CellResult | undefined,
  run: CellRun,
  maxRows?: number,
): SmartbookCell {
  const { uuid, kind, name, title } = cell;
  const shown = result
    ? presentCell({ ...result, chart: cell.chart ?? result.chart }, { maxRows })
    : { uuid, warnings: [], sources: [], created_at: "" };
  const code = (cell.plan && result?.code === cell.code && result.query?.sql) || cell.code;
  const depends_on = graph.parentsOf(cell).map((parent) => parent.name);
  return { ...shown, kind, name, code, title, run, depends_on, input: result?.input, live_text: result?.liveText };
}

/** Why a cell has no current result, in words. */
export function faultOf({ name }: { name: string }, run: CellRun): string | undefined {
  switch (run.status) {
    case "failed":
      return `"${name}" failed: ${run.error.message}`;
    case "blocked":
      return `"${name}" did not run, because "${run.by}" did not.`;
    case "cycle":
      return `"${name}" is in a cycle: ${run.through.join(", ")} read one another.`;
    case "unapproved":
      return `"${name}" is imported code. It runs once the user allows it in Cifra's window.`;
    default:
      return undefined;
  }
}

export function smartbookCellText(cell: SmartbookCell): string {
  const { name, input, live_text: text, run } = cell;
  const options = input?.options.length ? `; options: ${JSON.stringify(input.options.slice(0, 50))}` : "";
  if (input) return `Input ${name} (${input.control}) = ${JSON.stringify(input.value)}${options}`;
  return faultOf(cell, run) ?? (text ? withFigures(text.markdown, text, "en") : cellText(cell));
}
