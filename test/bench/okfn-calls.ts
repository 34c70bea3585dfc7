// Replays calls that were recorded on okfn/mcp-server. The argument is the folder with recorded-calls.json and inputs/.
import { cpSync, readFileSync } from "node:fs";
import path from "node:path";
import { installedCifra } from "../support/installed.ts";

interface Result {
  content: { text: string }[];
  structuredContent?: { text?: string; sources?: string[]; table?: unknown[][]; force?: string };
  isError?: boolean;
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds recorded-calls.json and inputs/.");
const calls: { tool: string; arguments: Record<string, unknown>; result: Result }[] = JSON.parse(
  readFileSync(path.join(folder, "recorded-calls.json"), "utf8"),
);

/** okfn prints a blank, and the text NA, as "nan", and the whole numbers of a column with a blank as "3.0". */
const isSameCell = (ours: unknown, theirs: unknown) =>
  ours === theirs || `${String(ours)}.0` === theirs || (theirs === "nan" && (ours === "" || ours === "NA"));
const figuresIn = (text = "") =>
  JSON.stringify(text.match(/\d[\d,]*(\.\d+)?/g)?.map((figure) => figure.replace(/\.0$/, "")));

function difference(ours: Result, theirs: Result): string | undefined {
  if (Boolean(ours.isError) !== theirs.isError) return "only one is an error";
  const [own = {}, other = {}] = [ours.structuredContent, theirs.structuredContent];
  if (theirs.isError) return undefined;
  if (JSON.stringify(own.sources) !== JSON.stringify(other.sources)) return "the sources differ";
  if (Boolean(own.force) !== Boolean(other.force)) return "only one has force";
  const [cells, otherCells] = [own.table?.flat() ?? [], other.table?.flat() ?? []];
  if (cells.length !== otherCells.length || !cells.every((cell, index) => isSameCell(cell, otherCells[index])))
    return "the tables differ";
  return figuresIn(own.text) === figuresIn(theirs.content[0]?.text) ? undefined : "the figures in the text differ";
}

const cifra = installedCifra();
try {
  const plugin = path.join(cifra.files.folder, "mcp_server_demo");
  cpSync(path.join(folder, "inputs"), plugin, { recursive: true });
  await cifra.run("plugin", "add", plugin);
  const client = await cifra.connect();
  let agreeing = 0;
  for (const { tool, arguments: input, result: theirs } of calls) {
    const ours = (await client.callTool({ name: tool, arguments: input })) as Result;
    const found = difference(ours, theirs);
    if (!found) agreeing++;
    const [ourText, theirText] = [ours.structuredContent?.text ?? ours.content[0]?.text, theirs.content[0]?.text];
    console.log(`${found ? `DIFFERS, ${found}` : "agrees"}: ${tool} ${JSON.stringify(input)}`);
    if (ourText !== theirText)
      console.log(`  okfn:  ${JSON.stringify(theirText)}\n  Cifra: ${JSON.stringify(ourText)}`);
  }
  console.log(`${agreeing} of ${calls.length} calls agree.`);
} finally {
  await cifra.close();
}
