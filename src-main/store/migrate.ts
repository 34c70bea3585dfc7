import { closeSync, existsSync, openSync, readSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { Problem } from "../shared/problem.ts";
import { migrations } from "./migrations.ts";

export const storeFileIn = (folder: string) => path.join(folder, "cifra.sqlite");

const userVersionOffset = 60;

/** Reads the format from the file's header, because SQLite writes beside a database that it merely opens. */
export function refuseNewerFolder(folder: string, steps = migrations): void {
  if (!existsSync(storeFileIn(folder))) return;
  const format = Buffer.alloc(4);
  const file = openSync(storeFileIn(folder), "r");
  readSync(file, format, { position: userVersionOffset });
  closeSync(file);
  if (format.readInt32BE() > steps.length) throw newerFolder(folder);
}

/** Brings saved state to the latest format, all at once or not at all, after a backup. */
export function migrate(db: DatabaseSync, folder: string, steps: string[]): void {
  const format = Number(db.prepare("PRAGMA user_version").get()?.user_version);
  if (format > steps.length) throw newerFolder(folder);
  if (format === steps.length) return;
  if (format > 0) {
    const backup = path.join(folder, `cifra.format-${format}.backup.sqlite`);
    for (const left of [".draft", ".draft-journal"]) rmSync(backup + left, { force: true });
    db.prepare("VACUUM INTO ?").run(`${backup}.draft`);
    renameSync(`${backup}.draft`, backup);
  }
  db.exec(`BEGIN; ${steps.slice(format).join(";")}; PRAGMA user_version = ${steps.length}; COMMIT`);
  // This puts the format in the header, where an older Cifra looks for it.
  db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
}

function newerFolder(folder: string): Problem {
  return new Problem("newer-data-folder", `${folder} was written by a newer Cifra. Update Cifra to open it.`);
}
