import path from "node:path";
import manifest from "../package.json" with { type: "json" };

export const version = manifest.version;

/** A path inside the installed package. This file is one folder deep in it, both as source and once built. */
export function installedPath(...parts: string[]): string {
  return path.join(import.meta.dirname, "..", ...parts);
}

/** Where the build puts `<name>.worker.ts`. */
export function workerPath(name: string): string {
  return installedPath("dist", `${name}.worker.js`);
}
