import { statSync } from "node:fs";
import type { ReportProgress } from "../../shared/events.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { storedNumber } from "../values/marks.ts";
import { CellWriter, type StagedGrid } from "./cell-writer.ts";
import { digitsOf, isRecord, parseJson, type Shape, typeOfShape, widen } from "./json-shape.ts";
import { tablesOf } from "./json-tables.ts";
import { readText, type TextFile } from "./text.ts";

interface StagedRecords {
  key: string;
  grid: StagedGrid;
  /** A field that holds lists or records has a `type`, and is staged as JSON. */
  fields: { name: string; type?: string }[];
}

const maxDocumentMb = 400;

/** DuckDB's own reader rounds long numbers on the way in, so JSON is parsed here. */
export async function stageJson({ target, ...source }: TextFile & { target: string }, progress: ReportProgress) {
  const lines = readLines(source, progress);
  const opening: string[] = [];
  while (opening.filter(holdsData).length < 2) {
    const next = await lines.next();
    if (next.done) break;
    opening.push(next.value);
  }
  const [first = "", second] = opening.filter(holdsData);
  if (second !== undefined && isWhole(first)) {
    const table = new RecordWriter(target);
    let number = 0;
    const add = (line: string) => (number++, holdsData(line) && table.write(parse(line, `Line ${number} is`)));
    opening.forEach(add);
    for await (const line of lines) add(line);
    return { tables: [table.close("")], leftOut: [] };
  }
  if (statSync(source.file).size > maxDocumentMb * 1e6)
    throw new Problem(
      "too-large",
      `A JSON document can have up to ${maxDocumentMb} MB. Export it as JSON Lines, which has no limit.`,
    );
  for await (const line of lines) opening.push(line);
  const { tables, leftOut } = tablesOf(parse(opening.join("\n"), "It is"));
  const staged = [...tables].map(([key, records], index) => {
    const table = new RecordWriter(`${target}-${index}`);
    for (const record of records) table.write(record);
    return table.close(key);
  });
  return { tables: staged, leftOut };
}

async function* readLines(source: TextFile, progress: ReportProgress): AsyncGenerator<string, void> {
  let open = "";
  for await (const text of readText(source, progress)) {
    const lines = text.split("\n");
    lines[0] = open + lines[0];
    open = lines.pop() ?? "";
    yield* lines;
  }
  yield open;
}

function holdsData(line: string): boolean {
  return !/^\s*($|\/\/|#|```)/.test(line);
}

function isWhole(line: string): boolean {
  try {
    parseJson(line);
    return true;
  } catch {
    return false;
  }
}

function parse(text: string, subject: string): unknown {
  try {
    return parseJson(text);
  } catch (error) {
    throw new Problem("unreadable-source", `${subject} not valid JSON: ${messageOf(error).replace(/\s+/g, " ")}`, {
      cause: error,
    });
  }
}

class RecordWriter {
  private readonly cells: CellWriter;
  private readonly fields = new Map<string, { column: number; shape: Shape; hasScalars: boolean }>();

  constructor(file: string) {
    this.cells = new CellWriter(file);
  }

  write(item: unknown): void {
    const record = isRecord(item)
      ? item
      : Array.isArray(item)
        ? Object.fromEntries(item.map((value, index) => [`column_${index + 1}`, value]))
        : { value: item };
    // The first cell keeps a record of nulls from passing for an empty row.
    const row = ["1"];
    for (const [name, value] of Object.entries(record)) {
      const field = this.fields.get(name) ?? {
        column: this.fields.size + 1,
        shape: { kind: "null" },
        hasScalars: false,
      };
      this.fields.set(name, field);
      if (value === null || value === undefined) continue;
      const digits = digitsOf(value);
      const isNested = typeof value === "object" && !digits;
      if (isNested) field.shape = widen(field.shape, value);
      else field.hasScalars ||= value !== "";
      row[field.column] = digits
        ? storedNumber(digits)
        : this.cells.clean(typeof value === "string" ? value : JSON.stringify(value));
    }
    this.cells.write(row);
  }

  close(key: string): StagedRecords {
    const fields = [...this.fields].map(([name, { shape, hasScalars }]) => ({
      name,
      type: shape.kind === "null" || hasScalars ? undefined : typeOfShape(shape),
    }));
    return { key, grid: { ...this.cells.close(), width: fields.length + 1 }, fields };
  }
}
