import type { Column, Value } from "../../shared/cell.ts";
import { humanise } from "../../shared/charts/chart-points.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import type { CellSpec, ResolvedInput } from "../../shared/smartbook.ts";
import type { DashboardOutline } from "../../shared/smartbooks/dashboard.ts";
import { withFigures } from "../../shared/smartbooks/live-text.ts";
import type { CellResult } from "../notebook/cell-result.ts";
import type { SmartbookServices } from "../services.ts";
import type { Snapshot } from "../smartbooks.ts";
import { leadingRows } from "./frame-rows.ts";

const maxTableRows = 200;

export async function markdownOf(
  services: SmartbookServices,
  { document, results }: Snapshot,
  sources: DashboardOutline["sources"],
  signal: AbortSignal,
) {
  const blocks = [headingOf(document.title, sources)];
  for (const cell of document.cells) {
    const result = results.get(cell.uuid);
    if (!result || cell.kind === "chart") continue;
    const { frame, python } = result;
    blocks.push(proseOf(cell, result));
    if (cell.kind === "python")
      blocks.push(fenced(cell.code, "python"), python?.printed ? fenced(python.printed, "text") : "");
    if (!frame) continue;
    blocks.push(tableOf(frame.columns, await leadingRows(services, frame, signal, maxTableRows)));
    if (frame.rowCount > maxTableRows)
      blocks.push(`The first ${maxTableRows} of ${frame.rowCount.toLocaleString("en")} rows.`);
  }
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export function headingOf(title: string, sources: DashboardOutline["sources"]): string {
  const stamps = sources.map(
    ({ name, read_at }) => `- ${escapeMarkdown(name)}, read ${read_at.slice(0, 16).replace("T", " ")} UTC`,
  );
  return [`# ${escapeMarkdown(title)}`, stamps.join("\n")].filter(Boolean).join("\n\n");
}

/** All that is said of a cell in words: its text, or its title, SQL and warnings. */
export function proseOf(cell: CellSpec, { liveText: text, input, query, warnings, tool }: CellResult): string {
  const title = escapeMarkdown(cell.title ?? humanise(cell.name));
  if (text) return withFigures(text.markdown, text, "en", escapeMarkdown);
  if (input) return `**${title}:** ${escapeMarkdown(inputText(input))}`;
  const sql = cell.kind === "sql" && query ? [fenced(query.values ? cell.code : query.sql, "sql")] : [];
  return [
    `## ${title}`,
    ...sql,
    ...[...warnings.map(({ message }) => message), ...new Set([tool?.force, tool?.text])].flatMap((note) =>
      note ? `> ${escapeMarkdown(note)}` : [],
    ),
  ].join("\n\n");
}

export function tableOf(columns: Column[], rows: Value[][]): string {
  const line = (fields: string[]) => `| ${fields.join(" | ")} |`;
  return [
    line(columns.map(({ name }) => escapeMarkdown(name))),
    line(columns.map(({ type }) => (isNumeric(type) ? "--:" : "---"))),
    ...rows.map((row) => line(row.map((value) => escapeMarkdown(plainText(value))))),
  ].join("\n");
}

function inputText({ value }: ResolvedInput): string {
  if (Array.isArray(value)) return value.join(", ") || "all";
  return value !== null && typeof value === "object"
    ? `${value.start ?? "…"} to ${value.end ?? "…"}`
    : plainText(value);
}

function escapeMarkdown(text: string): string {
  return text
    .replace(/[\\`*[\]|#~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replace(/\r\n?|\n/g, " ");
}

function fenced(code: string, language: string): string {
  const fence = "`".repeat((code.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), 3));
  return `${fence}${language}\n${code.trimEnd()}\n${fence}`;
}
