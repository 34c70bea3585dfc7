import path from "node:path";
import { type Entry, openPromise } from "yauzl";
import { Problem } from "../../shared/problem.ts";

const maxPartGb = 2;
const sliceBytes = 1 << 20;
const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export type Package = Awaited<ReturnType<typeof openPackage>>;

/** The parts of a zipped workbook. One that is missing reads as empty. */
export async function openPackage(file: string) {
  const zip = await openPromise(file, { autoClose: false });
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);

  async function read(name = ""): Promise<Buffer> {
    const entry = entries.get(name.toLowerCase());
    if (!entry) return Buffer.alloc(0);
    if (entry.uncompressedSize > maxPartGb * 1e9)
      throw new Problem("too-large", `A sheet can unpack to ${maxPartGb} GB. Save it as CSV.`);
    const part = Buffer.allocUnsafe(entry.uncompressedSize);
    let length = 0;
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>)
      length += chunk.copy(part, length);
    return part;
  }

  /** The parts that a part refers to; "" is the package itself. */
  async function relations(name: string) {
    const folder = path.posix.dirname(name);
    const xml = String(await read(path.posix.join(folder, "_rels", `${path.posix.basename(name)}.rels`)));
    return elements(xml, "Relationship").map((tag) => ({
      id: attribute(tag, "Id"),
      kind: path.posix.basename(attribute(tag, "Type") ?? ""),
      part: path.posix.resolve("/", folder, attribute(tag, "Target") ?? "").slice(1),
    }));
  }

  return { read, relations, close: () => zip.close() };
}

/** The opening tags of one name, under any namespace prefix. */
export function elements(xml: string, name: string): string[] {
  return (
    xml.match(new RegExp(String.raw`<(?:\w+:)?${name}\s(?:"[^"]*"|'[^']*'|[^>"'])*>|<(?:\w+:)?${name}/?>`, "g")) ?? []
  );
}

export function inside(xml: string, name: string): string {
  return new RegExp(String.raw`<(?:\w+:)?${name}\b[^>]*(?<!/)>(.*?)</(?:\w+:)?${name}>`, "s").exec(xml)?.[1] ?? "";
}

const attributes = new Map<string, RegExp>();

export function attribute(tag: string, name: string): string | undefined {
  const pattern = attributes.get(name) ?? new RegExp(String.raw`[\s:]${name}\s*=\s*(?:"([^"]*)"|'([^']*)')`);
  attributes.set(name, pattern);
  const match = pattern.exec(tag);
  return match ? decode(match[1] ?? match[2] ?? "") : undefined;
}

export function decode(xml: string): string {
  if (!/[&<]|_x/.test(xml)) return xml;
  return xml.replace(
    /<!\[CDATA\[(.*?)\]\]>|&(\w+);|&#(x?[\da-f]+);|_x([\da-f]{4})_/gis,
    (whole, literal?: string, name?: string, code?: string, unit?: string) => {
      if (name) return entities[name] ?? whole;
      return literal ?? String.fromCodePoint(Number(code ? `0${code}` : `0x${unit}`));
    },
  );
}

/** The text of a string with runs of formatting, without its pronunciation guide. */
export function richText(xml: string): string {
  if (xml.startsWith("<t>") && xml.indexOf("<", 1) === xml.length - 4) return decode(xml.slice(3, -4));
  const runs = xml
    .replace(/<(\w+:)?rPh\b.*?<\/(\w+:)?rPh>/gs, "")
    .matchAll(/<(?:\w+:)?t(?:\s[^>]*)?(?<!\/)>(.*?)<\/(?:\w+:)?t>/gs);
  return Array.from(runs, (run) => decode(run[1] ?? "")).join("");
}

/** A part as texts that each end after an element of this name, because the whole may not fit in one string. */
export function* slices(part: Buffer, name: string): Generator<[xml: string, fraction: number]> {
  const prefix = /<(\w+:)?(?:worksheet|sst)\b/.exec(part.toString("latin1", 0, 2000))?.[1] ?? "";
  const closing = `</${prefix}${name}>`;
  for (let start = 0; start < part.length;) {
    const found = part.indexOf(closing, start + sliceBytes);
    const end = found < 0 ? part.length : found + closing.length;
    yield [part.toString("utf8", start, end), end / part.length];
    start = end;
  }
}
