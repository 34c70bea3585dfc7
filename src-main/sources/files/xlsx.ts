import type { ReportProgress } from "../../shared/events.ts";
import { type Area, columnIndex } from "../layout/grid.ts";
import { uncalculatedMark } from "../values/marks.ts";
import { isoText, type NumberWriter, writerFor } from "./cell-format.ts";
import type { Cells, Sheet } from "./sheet.ts";
import { attribute, decode, elements, inside, type Package, richText, slices } from "./xlsx-parts.ts";

interface Book {
  strings: string[];
  /** By a cell's style. */
  writers: NumberWriter[];
  /** Written by a library, which stores 0 for every formula and leaves the real work to Excel. */
  awaitsCalculation: boolean;
}

// A row, a cell as Excel writes it, or any other cell.
const tokens =
  /<c r="([A-Z]+)\d+"(?: s="(\d+)")?(?: t="(\w+)")?><v>([^<]+)<\/v><\/c>|<(?:\w+:)?row\b([^>]*)>|<(?:\w+:)?c\b([^>]*?)(?:\/>|>(.*?)<\/(?:\w+:)?c>)|<\/(?:\w+:)?(sheetData)>/gs;

/**
 * The sheets of an .xlsx workbook, a row at a time. Its few elements are read here because the fast libraries drop
 * formats, merges and errors, and the complete one holds every cell in memory and misses the speed target.
 */
export async function* xlsxSheets(zip: Package, bookPart: string, progress: ReportProgress): AsyncGenerator<Sheet> {
  const xml = String(await zip.read(bookPart));
  const relations = await zip.relations(bookPart);
  const partOf = (kind: string) => zip.read(relations.find((relation) => relation.kind === kind)?.part);
  const isOn = (element: string, name: string) =>
    ["1", "true"].includes(attribute(elements(xml, element)[0] ?? "", name) ?? "");
  const book: Book = {
    strings: sharedStrings(await partOf("sharedStrings")),
    writers: formatsOf(String(await partOf("styles"))).map((format) =>
      writerFor(format, isOn("workbookPr", "date1904")),
    ),
    awaitsCalculation: isOn("calcPr", "fullCalcOnLoad"),
  };
  for (const tag of elements(xml, "sheet")) {
    const part = await zip.read(relations.find(({ id }) => id === attribute(tag, "id"))?.part);
    yield {
      name: attribute(tag, "name") ?? "",
      isHidden: (attribute(tag, "state") ?? "visible") !== "visible",
      merges: elements(part.toString("utf8", Math.max(0, part.lastIndexOf("sheetData"))), "mergeCell").map(areaOfMerge),
      rows: (clean) => rowsOf(part, book, clean, progress),
    };
  }
}

function sharedStrings(part: Buffer): string[] {
  const strings: string[] = [];
  for (const [xml] of slices(part, "si"))
    for (const item of xml.matchAll(/<(?:\w+:)?si\b[^>]*?(?:\/>|>(.*?)<\/(?:\w+:)?si>)/gs))
      strings.push(richText(item[1] ?? ""));
  return strings;
}

function formatsOf(styles: string): string[] {
  const custom = new Map(
    elements(inside(styles, "numFmts"), "numFmt").map((tag) => [
      attribute(tag, "numFmtId"),
      attribute(tag, "formatCode"),
    ]),
  );
  return elements(inside(styles, "cellXfs"), "xf").map((tag) => {
    const id = attribute(tag, "numFmtId");
    return custom.get(id) ?? builtInFormat(Number(id));
  });
}

/** Only what kind of format it is matters. */
function builtInFormat(id: number): string {
  const isIn = (from: number, to: number) => id >= from && id <= to;
  if (isIn(9, 10)) return "0%";
  if (isIn(18, 21) || isIn(32, 35) || isIn(45, 47)) return "h:mm";
  return isIn(14, 22) || isIn(27, 36) || isIn(50, 58) ? "yyyy-mm-dd" : "General";
}

function areaOfMerge(tag: string): Area {
  const [, left = "A", top = "1", right = left, bottom = top] =
    /^([A-Z]+)(\d+)(?::([A-Z]+)(\d+))?/.exec(attribute(tag, "ref") ?? "") ?? [];
  return { top: Number(top) - 1, left: columnIndex(left), bottom: Number(bottom) - 1, right: columnIndex(right) };
}

function* rowsOf(
  part: Buffer,
  book: Book,
  clean: (text: string) => string,
  progress: ReportProgress,
): Generator<[number, Cells]> {
  const general = writerFor("General", false);
  const columns = new Map<string, number>();
  const indexOf = (letters: string) =>
    columns.get(letters) ?? columns.set(letters, columnIndex(letters)).get(letters) ?? 0;
  const textOf = (value: string, type: string | undefined, style: string | undefined) => {
    if (type === undefined || type === "n") return (book.writers[Number(style ?? 0)] ?? general)(Number(value));
    if (type === "s") return clean(book.strings[Number(value)] ?? "");
    if (type === "b") return String(value === "1" || value === "true");
    return type === "d" ? isoText(value) : clean(decode(value));
  };
  let at = -1;
  let column = -1;
  let cells: Cells = [];
  for (const [xml, fraction] of slices(part, "row")) {
    for (const [, letters, style, type, value = "", row, tag = "", content = "", end] of xml.matchAll(tokens)) {
      if (letters) {
        column = indexOf(letters);
        cells[column] = textOf(value, type, style);
      } else if (row !== undefined || end) {
        if (cells.length > 0) yield [at, cells];
        if (end) return;
        at = Number(attribute(row ?? "", "r") ?? at + 2) - 1;
        column = -1;
        cells = [];
      } else {
        // A cell or a row with no address follows the last one.
        const address = attribute(tag, "r");
        column = address ? indexOf(address.replace(/\d+$/, "")) : column + 1;
        if (content === "") continue;
        const kind = attribute(tag, "t");
        const stored = /<(?:\w+:)?v\b[^>]*(?<!\/)>(.*?)<\/(?:\w+:)?v>/s.exec(content)?.[1];
        const lacksResult =
          stored === undefined || stored === "" ? kind !== "str" : stored === "0" && book.awaitsCalculation;
        if (kind === "inlineStr") cells[column] = clean(richText(content.replace(/^<is>|<\/is>$/g, "")));
        else if (lacksResult && /<(\w+:)?f\b/.test(content)) cells[column] = uncalculatedMark;
        else if (stored) cells[column] = textOf(stored, kind, attribute(tag, "s"));
      }
    }
    progress({ message: "Reading", fraction });
  }
}
