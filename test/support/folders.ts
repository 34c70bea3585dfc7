import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";

/** A temporary folder, with a way to write files in it. */
export function scratchFolder() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "cifra-"));
  return {
    folder,
    write(name: string, content: string | Uint8Array) {
      writeFileSync(path.join(folder, name), content);
      return path.join(folder, name);
    },
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}
