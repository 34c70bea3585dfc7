import { globSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { Problem } from "../../shared/problem.ts";
import { formatOf } from "./formats.ts";

export interface Located {
  files: string[];
  /** Set for a folder or a pattern: the folder that they share, and its files of other kinds. */
  collection?: { folder: string; others: string[] };
}

const maxFiles = 5000;
const wildcard = /[*?[{]/;
const collator = new Intl.Collator("en", { numeric: true });

/** The files that a path stands for today. A name that exists is never taken for a pattern. */
export function locate(address: string): Located {
  const stats = statOf(address);
  if (stats?.isFile()) return { files: [address] };
  if (stats && !stats.isDirectory())
    throw new Problem("unsupported-file", `${address} is neither a file nor a folder.`);
  if (!stats && !wildcard.test(address))
    throw new Problem("file-missing", `There is no file at ${address}. Check the path, or put the file back.`);
  const folder = stats ? address : folderOf(address);
  const found = stats
    ? readdirSync(address)
    : globSync(path.relative(folder, address).replaceAll(path.sep, "/"), { cwd: folder });
  // Hidden files, and the locks that Excel and LibreOffice keep beside an open workbook.
  const paths = found
    .filter((name) => !/^[._~]/.test(path.basename(name)))
    .toSorted(collator.compare)
    .map((name) => path.join(folder, name));
  const data = paths.filter((file) => ![undefined, "database"].includes(formatOf(file)));
  // Beside real data, a text file is its README.
  const files = data.some((file) => !/\.txt$/i.test(file)) ? data.filter((file) => !/\.txt$/i.test(file)) : data;
  if (files.length === 0)
    throw new Problem(
      "file-missing",
      `There is no data file at ${address}. Check the path. To take in subfolders, use a pattern such as folder/**/*.csv.`,
    );
  if (files.length > maxFiles)
    throw new Problem("too-large", `${address} has ${files.length} files, and a source can have ${maxFiles}.`);
  const kept = new Set(files);
  return { files, collection: { folder, others: paths.filter((file) => !kept.has(file)) } };
}

/** The deepest folder of a path that has no wildcard in it, or that exists as written. */
export function folderOf(pattern: string): string {
  const parent = path.dirname(pattern);
  return !wildcard.test(parent) || statOf(parent) ? parent : folderOf(parent);
}

export function fingerprintOf(file: string): string {
  const stats = statOf(file);
  if (!stats) throw new Problem("file-missing", `There is no file at ${file}. Check the path, or put the file back.`);
  if (stats.size === 0) throw new Problem("empty-file", `${path.basename(file)} is empty.`);
  // A database's latest writes are in its log.
  const logs = formatOf(file) === "database" || !formatOf(file) ? [`${file}-wal`, `${file}.wal`].map(statOf) : [];
  return [stats, ...logs].flatMap((one) => (one?.size ? `${one.size}:${one.mtimeMs}:${one.ino}` : [])).join("+");
}

function statOf(file: string) {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch (error) {
    throw problemFromSystem(error, file);
  }
}

/** Names the cause of an error from the file system. Any other error is returned as it is. */
export function problemFromSystem(error: unknown, file: string): unknown {
  const causes: Record<string, [string, string]> = {
    EACCES: ["file-forbidden", `Cifra is not allowed to read ${file}. Check its permissions.`],
    EPERM: ["file-forbidden", `Cifra is not allowed to read ${file}. Check its permissions.`],
    EBUSY: ["file-locked", `Another program has locked ${file}. Close it there and try again.`],
    ENOTDIR: ["file-missing", `There is no file at ${file}. Check the path.`],
    ENOENT: ["file-missing", `There is no file at ${file}. Check the path, or put the file back.`],
    ENOSPC: ["disk-full", `The disk filled up while ${file} was read. Free some space and try again.`],
  };
  const cause = error instanceof Problem ? undefined : causes[(error as NodeJS.ErrnoException | undefined)?.code ?? ""];
  return cause ? new Problem(...cause, { cause: error }) : error;
}
