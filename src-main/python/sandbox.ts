import { execFile } from "node:child_process";
import { existsSync, lstatSync, readlinkSync, realpathSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { CellEnvironment } from "./environment.ts";

/** All that a sandboxed process can reach, besides the system's own libraries and fonts. */
export interface Fence {
  read: string[];
  write: string;
}

export type Sandbox = (command: string[], fence: Fence) => string[];

const linuxSystem = ["/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts"];

/** An empty root in new namespaces: no network, no other process, and no socket, the keyring's included. */
const bubblewrap: Sandbox = (command, { read, write }) =>
  [
    ["bwrap", "--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session"],
    ["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"],
    [...linuxSystem, ...read].flatMap((folder) => ["--ro-bind-try", folder, folder]),
    ["--bind", write, write, "--bind", write, "/dev/shm"],
    ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", write, "--"],
    command,
  ].flat();

const macSystem = ["/usr", "/bin", "/System/Library", "/Library/Fonts", "/private/var/db/timezone", "/dev"];
const homebrew = ["/opt/homebrew/Cellar", "/opt/homebrew/opt", "/opt/homebrew/lib"];

/** Denies by default, and allows no Mach service, which is what keeps the keychain out of reach. */
const seatbelt: Sandbox = (command, { read, write }) => {
  const under = (folders: string[]) =>
    folders
      .filter((folder) => existsSync(folder))
      .map((folder) => `(subpath ${JSON.stringify(realpathSync(folder))})`)
      .join(" ");
  const profile = `(version 1) (deny default)
    (allow process-exec process-fork sysctl-read file-read-metadata ipc-posix-sem)
    (allow signal process-info* (target same-sandbox))
    (allow file-read* file-map-executable (literal "/") ${under([...macSystem, ...homebrew, ...read, write])})
    (allow file-write* (literal "/dev/null") ${under([write])})`;
  return ["/usr/bin/sandbox-exec", "-p", profile, ...command];
};

const sandboxes: Partial<Record<NodeJS.Platform, Sandbox>> = { linux: bubblewrap, darwin: seatbelt };

/** What Python must read to start. uv links an environment to its base through a folder that is itself a link. */
export function pathsOf({ folder, base, interpreter }: CellEnvironment): string[] {
  const folders = [folder, base, realpathSync(base)];
  const isCovered = (file: string) => [...linuxSystem, ...folders].some((parent) => file.startsWith(`${parent}/`));
  return [...folders, ...linkChain(interpreter).filter((file) => !isCovered(file))];
}

function linkChain(file: string): string[] {
  if (!lstatSync(file).isSymbolicLink()) return [];
  const target = path.resolve(path.dirname(file), readlinkSync(file));
  return [target, ...linkChain(target)];
}

/** The system's sandbox, if Python starts in it here and is kept from opening `privateFile`. */
export async function findSandbox(environment: CellEnvironment, write: string, privateFile: string) {
  const sandbox = sandboxes[process.platform];
  const probe = "import ctypes, sys\ntry: open(sys.argv[1]).close()\nexcept OSError: print('fenced')";
  const [command, ...args] =
    sandbox?.([environment.interpreter, "-I", "-c", probe, privateFile], { read: pathsOf(environment), write }) ?? [];
  if (!command) return undefined;
  const result = await promisify(execFile)(command, args, { cwd: write, timeout: 30_000 }).catch(() => undefined);
  return result?.stdout.trim() === "fenced" ? sandbox : undefined;
}
