import { createReadStream, createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { Problem } from "../../shared/problem.ts";
import type { Import, Piece } from "../piece.ts";
import { readDelimited } from "./delimited.ts";
import { formatOf, knownExtensions } from "./formats.ts";
import { readJson } from "./json.ts";
import { readDuckDb, readParquet } from "./native.ts";
import { withinSizeLimit } from "./size-limit.ts";
import { readSqlite } from "./sqlite.ts";
import { firstBytes } from "./text.ts";
import { readWorkbook } from "./workbook.ts";

/** A file's first bytes count for more than its name: many an exported .xls is text, and many a .csv a workbook. */
export async function readFile(run: Import, file: string, isAlone: boolean): Promise<Piece[]> {
  const opening = (await firstBytes(file, 512)).toString("latin1");
  if (opening.startsWith("\u001F\u008B")) return readFile(run, await gunzip(run, file), isAlone);
  const isSqlite = opening.startsWith("SQLite format 3");
  if (isSqlite || (opening.slice(8, 12) === "DUCK" && opening.includes("\0"))) {
    if (!isAlone)
      throw new Problem(
        "unsupported-file",
        "A database cannot be joined with other files. Add it as a source of its own.",
      );
    return isSqlite ? readSqlite(run, file) : readDuckDb(run, file);
  }
  const format = formatOf(file);
  const isMarkup = /^\W*<(!doctype|html|\?xml|table|head|meta|div|style)/i.test(opening);
  const isBinaryWorkbook = opening.startsWith("PK\u0003\u0004") || opening.startsWith("\u00D0\u00CF\u0011\u00E0");
  if (format === "parquet" || (opening.startsWith("PAR1") && opening.includes("\0"))) return readParquet(run, file);
  if (format && (isBinaryWorkbook || (format === "workbook" && isMarkup))) return readWorkbook(run, file);
  if (format && isMarkup)
    throw new Problem(
      "unreadable-source",
      "It is a web page, not data. If it was downloaded, the link may need a sign-in.",
    );
  if (format === "json") return readJson(run, file);
  if (format === "delimited" || (/\.xls$/i.test(file) && /^[^\n]*[\t,;]/.test(opening)))
    return readDelimited(run, file);
  if (format)
    throw new Problem("unreadable-source", `It is damaged or encrypted, or is not the ${format} that its name says.`);
  throw new Problem(
    "unsupported-file",
    `Cifra reads these kinds of file, also under .gz: ${knownExtensions.join(", ")}.`,
  );
}

async function gunzip({ job, scratchName }: Import, file: string): Promise<string> {
  const folder = path.join(job.folder, scratchName());
  await mkdir(folder);
  const name = path.basename(file).replace(/\.gz$/i, "");
  const target = path.join(folder, path.extname(name) ? name : `${name}.csv`);
  await pipeline(
    createReadStream(file),
    createGunzip({ chunkSize: 1 << 20 }),
    withinSizeLimit,
    createWriteStream(target),
    { signal: job.signal },
  );
  return target;
}
