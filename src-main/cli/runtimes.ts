import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { installedPath } from "../installation.ts";
import { Problem } from "../shared/problem.ts";

export interface Launch {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

const minNodeMajor = 24;

const isPackaged = installedPath().endsWith(".asar");

export const canOwn = Number.parseInt(process.versions.node) >= minNodeMajor;

/** How to run `cifra serve` on a Node that is new enough. The commands themselves also run on older ones. */
export function headlessLaunch(): Launch {
  const command = canOwn ? process.execPath : (ownNode() ?? installNode());
  if (!command)
    throw new Problem("old-node", `Cifra needs Node ${minNodeMajor} or later, and this is ${process.version}.`);
  return { command, args: [installedPath("dist/cifra.cjs"), "serve"], env: process.env };
}

function ownNode(): string | undefined {
  const places = ["bin/node", "node.exe", "node_modules/node/bin/node", "node_modules/node/bin/node.exe"];
  return places.map((file) => installedPath(".toolchain/node", file)).find(existsSync);
}

function installNode(): string | undefined {
  // Its output goes to standard error, because standard output may be carrying MCP.
  spawnSync(process.execPath, [installedPath("scripts/setup/install-node.mjs")], { stdio: ["ignore", 2, 2] });
  return ownNode();
}

/** How to run the app, where there is a display and an Electron to run it on. */
export function desktopLaunch(): Launch | undefined {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  const hasDisplay = process.platform !== "linux" || env.DISPLAY || env.WAYLAND_DISPLAY;
  const command = hasDisplay ? electronPath() : undefined;
  // Chromium's sandbox cannot start as root.
  const flags = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  return command ? { command, args: isPackaged ? flags : [...flags, installedPath()], env } : undefined;
}

export function electronPath(): string | undefined {
  if (isPackaged) return process.execPath;
  const record = installedPath("node_modules/electron/path.txt");
  return [
    process.env.ELECTRON_OVERRIDE_DIST_PATH && path.join(process.env.ELECTRON_OVERRIDE_DIST_PATH, "electron"),
    existsSync(record) && installedPath("node_modules/electron/dist", readFileSync(record, "utf8")),
    installedPath(".toolchain/electron/electron"),
  ].find((file): file is string => typeof file === "string" && existsSync(file));
}
