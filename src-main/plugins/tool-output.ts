import { z } from "zod";
import { type Chart, DataToolOutput } from "../../assets/plugins/typescript/plugin.ts";
import { rowsText, warningText } from "../shared/cell-text.ts";
import type { Column, Value, Warning } from "../shared/cell.ts";
import { plainText } from "../shared/format-value.ts";
import { Problem } from "../shared/problem.ts";

/** A tool's result, as clients get it. It may have more keys, which pass through. */
export interface ToolOutput {
  text: string;
  sources: Value[];
  table?: Value[][];
  charts?: Chart[];
  force?: string;
  /** From the queries that it ran on the user's sources. */
  query_warnings?: Warning[];
  /** Set when it was kept in a thread. */
  cell_uuid?: string;
  cell_name?: string;
}

export interface Rows {
  columns: Column[];
  rows: Value[][];
}

export const maxRows = 10_000;

// With its text form beside it, this still fits in an MCP message.
const maxBytes = 3_000_000;

export const tooManyRows = () =>
  new Problem("too-large", `The query gives more than ${maxRows} rows. Aggregate, or add a LIMIT.`);

const ownKeys = ["query_warnings", "cell_uuid", "cell_name"];

/** Holds what a plugin's code returned to the contract. */
export function contracted(returned: unknown): ToolOutput {
  const parsed = DataToolOutput.safeParse(returned);
  if (!parsed.success) {
    const faults = parsed.error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${z.core.toDotPath(path) || "the result"}: ${message}`);
    throw new Problem(
      "broken-contract",
      `Its result breaks the contract, which needs "sources" (a list, perhaps empty) and allows "table", "charts" and "force". ${faults.join("; ")}. Its author can build it with text_result or textResult.`,
    );
  }
  const present = Object.entries(parsed.data).filter(([key, part]) => part !== null && !ownKeys.includes(key));
  return { text: "", ...Object.fromEntries(present), sources: (parsed.data.sources as Value[]).flat() };
}

export function requireSmall(output: ToolOutput): void {
  if (Buffer.byteLength(JSON.stringify(output)) > maxBytes)
    throw new Problem("too-large", `Its result is larger than ${maxBytes / 1e6} MB. Call it with narrower arguments.`);
}

/** A chart's numbers, with its labels in the first column. */
export function chartRows({ labels, datasets, values = [], title }: Chart): { names: string[]; rows: Value[][] } {
  const series = datasets ?? [{ label: title, data: values }];
  return {
    names: ["label", ...series.map(({ label }) => String(label ?? "value"))],
    rows: labels.map((label, index) => [String(label), ...series.map(({ data }) => data[index] ?? null)]),
  };
}

/** The whole result as text: the tool's own words, then whatever they do not already say. */
export function outputText({
  text,
  table = [],
  charts = [],
  force,
  sources,
  query_warnings = [],
  cell_uuid,
  cell_name,
}: ToolOutput): string {
  const unsaid = sources.map(plainText).filter((source) => !text.includes(source));
  return [
    text,
    !isSpelledOut(table, text) && rowsText(table),
    ...charts.map((chart) => {
      const { names, rows } = chartRows(chart);
      return `Chart${chart.title ? `: ${chart.title}` : ""}\n${rowsText([names, ...rows])}`;
    }),
    force && !text.includes(force) && `Show the user this as written: ${force}`,
    ...query_warnings.map(warningText),
    unsaid.length > 0 && `Sources: ${unsaid.join(", ")}`,
    cell_uuid && `Kept in the thread as ${cell_name} (cell_uuid ${cell_uuid}).`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Whether the text names every column, and has every value in order. */
function isSpelledOut([header = [], ...rows]: Value[][], text: string): boolean {
  if (!header.every((name) => text.includes(plainText(name)))) return false;
  let position = 0;
  return rows.flat().every((cell) => {
    const found = text.indexOf(plainText(cell), position);
    position = found + plainText(cell).length;
    return found >= 0;
  });
}
