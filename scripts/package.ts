// Packages the app for this machine's platform. Arguments go to electron-builder, as in `--dir`.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { electronPath } from "../src-main/cli/runtimes.ts";

const args = process.argv.slice(2);
const runtime = path.dirname(electronPath() ?? "");
const isStandIn = !runtime.includes("node_modules");
if (isStandIn && args.includes("always"))
  throw new Error("A release needs the official Electron, not the development stand-in.");

const options = [
  ...(isStandIn ? [`-c.electronDist=${runtime}`] : []),
  ...(args.includes("--publish") ? [] : ["--publish", "never"]),
];
process.exitCode =
  spawnSync(process.execPath, ["node_modules/electron-builder/cli.js", ...options, ...args], { stdio: "inherit" })
    .status ?? 1;
