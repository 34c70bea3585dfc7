import { randomUUID } from "node:crypto";
import { capture } from "../engine/capture.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import type { Column, Value } from "../shared/cell.ts";
import type { ChartData } from "../shared/charts/chart.ts";
import type { Job } from "../shared/events.ts";
import { plainText } from "../shared/format-value.ts";
import { uniqueNames } from "../shared/words.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import { callTool, type PluginServices, type ToolRequest } from "./call-tool.ts";
import { chartRows, type ToolOutput } from "./tool-output.ts";

/** A tool's result as a cell: its table is a dataframe, and its charts are drawn by Cifra's own chart code. */
export async function callAsCell(services: PluginServices & { now: () => Date }, request: ToolRequest, job: Job) {
  const { name, input } = request;
  const { output, sourceIds, warnings } = await callTool(services, request, job);
  const cell: StoredCell = {
    uuid: randomUUID(),
    kind: "tool",
    name,
    code: JSON.stringify({ tool: name, arguments: input }),
    frame: await frameOf(services, output.table ?? [], job),
    tool: { text: output.text, force: output.force, charts: chartsOf(output) },
    warnings,
    sources: output.sources.map(plainText),
    sourceIds,
    inputs: [],
    created_at: services.now().toISOString(),
  };
  return { output, cell };
}

async function frameOf(
  { engine, files }: PluginServices,
  table: Value[][],
  { signal }: Job,
): Promise<Dataframe | undefined> {
  const [header = [], ...body] = table;
  const width = table.reduce((widest, row) => Math.max(widest, row.length), 0);
  if (width === 0) return undefined;
  // `unique_values` ends a list that it cut short with this mark, which is no value.
  const rows = width === 1 && body.at(-1)?.[0] === "..." ? body.slice(0, -1) : body;
  const names = uniqueNames(Array.from({ length: width }, (_, index) => plainText(header[index] ?? null)));
  const typed = names.map((_, index) => typedColumn(rows.map((row) => row[index] ?? null)));
  const columns = names.map((name, index) => ({ name, type: typed[index]?.type ?? "" }));
  const head = rows.map((_, row) => typed.map(({ texts }) => texts[row] ?? null));
  const written = { id: "", columns, rowCount: head.length, head, inFile: false };
  return engine.use([], signal, async (session) =>
    capture(session, files, { sql: await files.select(session, written) }),
  );
}

/** Tools often format their figures as text. A column becomes numbers only where that has one reading. */
function typedColumn(values: Value[]): { type: string; texts: (string | null)[] } {
  const written = values.map((value) => (value === null ? null : plainText(value)));
  const present = written.filter((text): text is string => Boolean(text));
  const isNumber = (text: string) => /^-?(0|[1-9]\d{0,2}(,\d{3})+|[1-9]\d*)(\.\d+)?$/.test(text);
  // 1.234 and 1,234 are each a thousand times more in one country than in another.
  const marked = values.filter((value): value is string => typeof value === "string" && /[.,]/.test(value));
  const isAmbiguous = marked.length > 0 && marked.every((text) => /^-?[1-9]\d{0,2}[.,]\d{3}$/.test(text));
  const areAll = (type: string) =>
    present.length > 0 && values.every((value) => value === null || typeof value === type);
  if (areAll("boolean")) return { type: "BOOLEAN", texts: written };
  if (areAll("number") && !values.every((value) => value === null || Number.isSafeInteger(value)))
    return { type: "DOUBLE", texts: written };
  if (present.length === 0 || isAmbiguous || !present.every(isNumber)) return { type: "VARCHAR", texts: written };

  const texts = written.map((text) => text?.replaceAll(",", "") || null);
  const longest = (part: number) =>
    texts.reduce((most, text) => Math.max(most, text?.split(".")[part]?.length ?? 0), 0);
  const [whole, scale] = [longest(0), longest(1)];
  if (whole + scale > 38) return { type: "VARCHAR", texts: written };
  return { type: scale > 0 ? `DECIMAL(38,${scale})` : whole > 18 ? "HUGEINT" : "BIGINT", texts };
}

/** Cifra has no pie, so a pie's slices are bars. */
function chartsOf({ charts = [] }: ToolOutput): ChartData[] {
  return charts.map((chart) => {
    const { names, rows } = chartRows(chart);
    const [x = "", ...y] = uniqueNames(names);
    const columns: Column[] = [{ name: x, type: "VARCHAR" }, ...y.map((name) => ({ name, type: "DOUBLE" }))];
    const type = chart.type === "line" ? "line" : chart.stacked ? "stacked" : "bar";
    return { chart: { type, x, y, title: chart.title ?? undefined }, columns, rows };
  });
}
