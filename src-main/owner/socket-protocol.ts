import { lstatSync } from "node:fs";
import path from "node:path";
import { Problem } from "../shared/problem.ts";

/** The first line on the owner's socket. It fixes what the connection may do. */
export type Greeting =
  | { door: "mcp"; client: string }
  /** Answered by lines of OperationMessage. */
  | { door: "operation"; name: string; input: unknown }
  /** The connection closes once the owner has stopped. */
  | { door: "stop" };

/** Whoever reaches the socket acts as the user, so its folder must be the user's alone. */
export function requirePrivateFolder(socketPath: string): void {
  if (!process.getuid) return;
  const folder = path.dirname(socketPath);
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (stats && stats.uid !== process.getuid()) {
    throw new Problem("foreign-folder", `${folder} belongs to another user. Set CIFRA_HOME to a folder of your own.`);
  }
}
