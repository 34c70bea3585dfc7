import { createHash } from "node:crypto";
import path from "node:path";
import envPaths from "env-paths";

export interface Home {
  folder: string;
  /** Scopes what lives outside the folder, such as keychain entries, to it. */
  id: string;
  socket: string;
  runtimeFile: string;
  logFile: string;
}

// macOS allows 104 bytes for a socket's path, and Linux 108.
const maxSocketPathBytes = 100;

export function homeAt(given = process.env.CIFRA_HOME): Home {
  const folder = path.resolve(given || envPaths("cifra", { suffix: "" }).data);
  const id = createHash("sha256").update(folder).digest("hex").slice(0, 16);
  return {
    folder,
    id,
    socket: socketPath(folder, id),
    runtimeFile: path.join(folder, "runtime.json"),
    logFile: path.join(folder, "owner.log"),
  };
}

function socketPath(folder: string, id: string): string {
  if (process.platform === "win32") return `\\\\.\\pipe\\cifra-${id}`;
  const inside = path.join(folder, "owner.sock");
  // Not the TMPDIR variable: MCP hosts start the bridge with a bare environment.
  return Buffer.byteLength(inside) <= maxSocketPathBytes ? inside : `/tmp/cifra-${id}/owner.sock`;
}
