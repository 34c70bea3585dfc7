import { isUtf8 } from "node:buffer";
import { createReadStream, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { getBOMEncoding, normalizeEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import type { ReportProgress } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";

export interface TextFile {
  file: string;
  encoding: string;
}

const chunkBytes = 1 << 20;

export async function firstBytes(file: string, count: number): Promise<Buffer> {
  await using handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(count), 0, count, 0);
  return buffer.subarray(0, bytesRead);
}

/** What is neither marked nor UTF-8 is taken to be what Western Windows writes; the report says so. */
export async function encodingOf(file: string, chosen: string | undefined): Promise<string> {
  const named = chosen === undefined ? undefined : normalizeEncoding(chosen.replace(/^latin-/i, "latin"));
  if (named === null)
    throw new Problem(
      "unknown-encoding",
      `"${chosen}" is not an encoding. Try utf-8, utf-16le, windows-1252 or shift_jis.`,
    );
  return getBOMEncoding(await firstBytes(file, 3)) ?? named ?? ((await isAllUtf8(file)) ? "utf-8" : "windows-1252");
}

async function isAllUtf8(file: string): Promise<boolean> {
  await using handle = await open(file);
  const buffer = Buffer.allocUnsafe(chunkBytes);
  for (let position = 0; ;) {
    const { bytesRead } = await handle.read(buffer, 0, chunkBytes, position);
    if (bytesRead < chunkBytes) return isUtf8(buffer.subarray(0, bytesRead));
    // The next read starts again at the last character, which this one may have cut.
    const end = Math.max(
      chunkBytes - 4,
      buffer.findLastIndex((byte) => (byte & 0xc0) !== 0x80),
    );
    if (!isUtf8(buffer.subarray(0, end))) return false;
    position += end;
  }
}

/** The text in pieces, with every kind of line end as "\n". */
export async function* readText({ file, encoding }: TextFile, progress?: ReportProgress): AsyncGenerator<string> {
  const decoder = new TextDecoder(encoding);
  const stream = createReadStream(file, { highWaterMark: chunkBytes });
  const { size } = statSync(file);
  let held = "";
  for await (const bytes of stream as AsyncIterable<Buffer>) {
    const text = held + decoder.decode(bytes, { stream: true });
    held = /\r*$/.exec(text.slice(-2))?.[0] ?? "";
    progress?.({ message: "Reading", fraction: stream.bytesRead / size });
    yield text.slice(0, text.length - held.length).replace(/\r{1,2}\n|\r/g, "\n");
  }
  yield decoder.decode();
}

export async function firstText(source: TextFile): Promise<string> {
  for await (const text of readText(source)) return text;
  return "";
}
