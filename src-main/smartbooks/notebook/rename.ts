import type { Engine } from "../../engine/engine.ts";
import { quoteName } from "../../engine/quote.ts";
import { readStatement } from "../../engine/read-statement.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import { tableUses } from "../sql/table-uses.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import { withReads } from "./cell-reads.ts";

/** The cell, reading `to` where it read `from`. Python is left as it was written, and says so when it runs. */
export async function renameIn(engine: Engine, cell: CellSpec, from: string, to: string): Promise<CellSpec> {
  if (cell.kind === "python" || !cell.reads.some((name) => name.toLowerCase() === from)) return cell;
  const isText = cell.kind === "sql" || cell.kind === "markdown";
  let code = isText
    ? cell.code.replace(new RegExp(String.raw`(\{\{\s*)${from}(?=[\s.[}])`, "giu"), `$1${to}`)
    : JSON.stringify({ ...looseSettings(cell.code), of: to });
  if (cell.kind === "sql") code = await renameTable(engine, code, from, to).catch(() => code);
  return withReads(engine, { ...cell, code, plan: undefined });
}

async function renameTable(engine: Engine, code: string, from: string, to: string): Promise<string> {
  // Inputs become a name of the same length, so that the parser's positions are those of the code.
  const parsable = code.replace(/\{\{[^{}]*\}\}/g, (input) => "x".padEnd(Buffer.byteLength(input)));
  const { tree } = await engine.use([], undefined, ({ connection }) => readStatement(connection, parsable));
  const uses = tableUses(tree ?? {}).filter(({ path, definition }) => !definition && path.join(".") === from);
  const isQualifier = new RegExp(String.raw`\b${from}"?\s*\.`, "iu").test(parsable);
  const bytes = Buffer.from(code);
  let renamed = "";
  let done = 0;
  for (const { node } of uses.toSorted((a, b) => Number(a.node.query_location) - Number(b.node.query_location))) {
    const start = Number(node.query_location);
    const written = new RegExp(`^"?${from}"?`, "iu").exec(bytes.subarray(start).toString())?.[0];
    if (!written) continue;
    renamed += `${bytes.subarray(done, start).toString()}${quoteName(to)}${isQualifier && !node.alias ? ` AS ${written}` : ""}`;
    done = start + Buffer.byteLength(written);
  }
  return renamed + bytes.subarray(done).toString();
}
