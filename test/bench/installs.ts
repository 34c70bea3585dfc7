// Installs the headless command outside the checkout, from `npm pack` and from a git URL, and runs the main job on each.
// It takes minutes, so it is not part of `npm test`. The git URL installs the last commit, not the working tree.
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../../src-main/installation.ts";
import { installedCifra, mcpClient } from "../support/installed.ts";
import { expectMainJob } from "../support/main-job.ts";

const cifra = installedCifra();
// The user's own Node and npm, without what this checkout's set-up added.
const PATH = process.env.PATH?.split(path.delimiter)
  .filter((folder) => !/\.toolchain|node_modules/.test(folder))
  .join(path.delimiter);
const { CIFRA_SETTING_UP: _, ...inherited } = process.env;
const env = { ...inherited, ...cifra.env, PATH } as Record<string, string>;
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8" }).trim();

const tarball =
  run(installedPath(), "npm", "pack", "--silent", "--pack-destination", cifra.files.folder).split("\n").at(-1) ?? "";
const commit = run(installedPath(), "git", "rev-parse", "HEAD");
const origins = { pack: path.join(cifra.files.folder, tarball), git: `git+file://${installedPath()}#${commit}` };

for (const [name, origin] of Object.entries(origins)) {
  const folder = path.join(cifra.files.folder, name);
  mkdirSync(folder);
  writeFileSync(path.join(folder, "package.json"), "{}");
  run(folder, "npm", "install", "--no-audit", "--no-fund", origin);
  const command = path.join(folder, "node_modules/.bin/cifra");
  run(folder, command, "sample");
  const client = mcpClient("2025");
  await client.connect(new StdioClientTransport({ command, args: ["mcp"], env }));
  await expectMainJob(client);
  await client.close();
  run(folder, command, "stop");
  console.log(`From ${name}, on Node ${run(folder, "node", "--version")}: the main job passed.`);
}
await cifra.close();
