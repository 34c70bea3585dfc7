import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { Problem } from "../shared/problem.ts";

const sqliteBusy = 5;

/** Makes this process the folder's one owner. The system drops SQLite's lock when the process dies, so none goes stale. */
export function lockFolder(folder: string): () => void {
  const lock = new DatabaseSync(path.join(folder, "owner.lock"));
  try {
    // The short wait settles a dead heat, in which each contender would block the other.
    lock.exec("PRAGMA busy_timeout = 100; BEGIN EXCLUSIVE");
  } catch (cause) {
    lock.close();
    if ((cause as { errcode?: number }).errcode !== sqliteBusy) throw cause;
    throw new Problem("already-running", `Cifra is already running for ${folder}. \`cifra stop\` stops it.`, { cause });
  }
  return () => lock.close();
}
