import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { putFirstOnPath, root, run } from "./commands.mjs";

/** Installs the locked packages unless npm has done so since the lock file last changed. */
export function ensurePackages() {
  const record = path.join(root, "node_modules/.package-lock.json");
  const lockedAt = statSync(path.join(root, "package-lock.json")).mtimeMs;
  // npm writes its record just before the lock file.
  const isCurrent = existsSync(record) && statSync(record).mtimeMs > lockedAt - 2000;
  if (!isCurrent) run("npm", [existsSync(record) ? "install" : "ci", "--no-audit", "--no-fund"]);
  putFirstOnPath(path.join(root, "node_modules/.bin"));
}
