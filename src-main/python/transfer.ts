import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { appendFile, open } from "node:fs/promises";
import path from "node:path";
import { capture } from "../engine/capture.ts";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import { type Dataframe, previewLimits } from "../engine/dataframe.ts";
import { selectRows } from "../engine/duckdb.ts";
import type { Session } from "../engine/query-database.ts";
import { quoteName, quoteText } from "../engine/quote.ts";
import { storageType, typeName } from "../engine/storage-types.ts";
import { Problem } from "../shared/problem.ts";
import { uniqueNames } from "../shared/words.ts";
import type { KernelResult } from "./kernel.ts";

/** Up to this many rows, a result is kept as any query's would be. Past it, the kernel's own file is the dataframe. */
const maxRereadRows = 2000;

/** The kernel claims one of these only for a column that it has written as exactly that. */
const storedAsItself =
  /^(VARCHAR|BOOLEAN|DOUBLE|FLOAT|DATE|TIMESTAMP|INTEGER|U?(TINY|SMALL|BIG)INT|DECIMAL\([\d, ]+\))$/;

const copyBufferBytes = 4 * 2 ** 20;

/** Puts a dataframe where a kernel can read it. A large one is already Parquet, and is linked rather than copied. */
export async function handOver(session: Session, files: DataframeFiles, frame: Dataframe, target: string) {
  if (frame.inFile) return files.linkTo(frame.id, target);
  const select = await files.select(session, frame);
  const types = (await session.connection.run(`${select} LIMIT 0`)).columnTypes();
  const { id } = await files.write(session, `(${select})`, types.map(storageType));
  await files.linkTo(id, target).finally(() => files.remove(id));
}

/** Makes a dataframe of the file that a kernel wrote. `knownTypes` are those of the columns that it was given. */
export async function takeBack(
  session: Session,
  files: DataframeFiles,
  written: { file: string; columns: NonNullable<KernelResult["columns"]>; rowCount: number },
  knownTypes: Set<string>,
): Promise<Dataframe> {
  const copy = path.join(session.folder, `${randomUUID()}.parquet`);
  session.scratchFiles.push(copy);
  await copyPlainFile(written.file, copy);
  const relation = `read_parquet(${quoteText(copy)})`;
  const names = uniqueNames(written.columns.map(({ name }) => name));
  const fields: string[] = [];
  for (const [index, { type }] of written.columns.entries()) {
    // A type's name goes into SQL, so the kernel may only choose among those that Cifra wrote itself.
    const isKnown = type && (knownTypes.has(type) || type === "HUGEINT" || type === "INTERVAL");
    const fits = isKnown && (storedAsItself.test(type) || (await castsTo(session, relation, `c${index}`, type)));
    fields.push(`c${index}${fits ? `::${type}` : ""} AS ${quoteName(names[index] ?? "")}`);
  }
  const sql = `SELECT ${fields.join(", ")} FROM ${relation}`;
  const { rowCount } = written;
  if (rowCount <= maxRereadRows) return capture(session, files, { sql, tree: {} });

  const types = (await session.connection.run(`${sql} LIMIT 0`)).columnTypes();
  const columns = types.map((type, index) => ({ name: names[index] ?? "", type: typeName(type) }));
  const frame = { id: await files.adopt(copy), columns, rowCount, head: [], inFile: true };
  const { rows, clipped } = await files.page(session, frame, { offset: 0, ...previewLimits });
  return { ...frame, head: rows, headIsClipped: clipped };
}

async function castsTo({ connection }: Session, relation: string, column: string, type: string): Promise<boolean> {
  const sql = `SELECT count(${column}) = count(try(${column}::${type})) FROM ${relation}`;
  return (await selectRows<[boolean]>(connection, sql))[0]?.[0] === true;
}

/** A copy, so that the kernel cannot change the result later; and never through a link, which could point anywhere. */
async function copyPlainFile(from: string, to: string): Promise<void> {
  const refused = new Problem("python-error", "The code replaced the file that its result is passed in.");
  const file = await open(from, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => {
    throw refused;
  });
  try {
    const stats = await file.stat();
    if (!stats.isFile() || stats.size === 0) throw refused;
    const buffer = Buffer.allocUnsafe(Math.min(stats.size, copyBufferBytes));
    for (let position = 0; position < stats.size; position += buffer.length) {
      const { bytesRead } = await file.read(buffer, { position });
      await appendFile(to, buffer.subarray(0, bytesRead));
    }
  } finally {
    await file.close();
  }
}
