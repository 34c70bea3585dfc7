import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { attempt, putFirstOnPath, run, toolchain } from "./commands.mjs";

const major = 24;
const folder = path.join(toolchain, "node");

/** Puts a new enough Node first on PATH: the user's own, else conda-forge's, else npm's. */
export function ensureNode() {
  if (Number.parseInt(process.versions.node) >= major) return;
  if (!installedFolder()) {
    console.error(`Installing Node ${major} into .toolchain…`);
    attempt("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", `nodejs=${major}`]);
  }
  if (!installedFolder()) {
    rmSync(folder, { recursive: true, force: true });
    run("npm", ["install", "--prefix", folder, "--no-save", "--no-audit", "--no-fund", `node@${major}`]);
  }
  const installed = installedFolder();
  if (!installed) throw new Error(`Node ${major} could not be installed. Install it from nodejs.org and try again.`);
  putFirstOnPath(installed);
}

function installedFolder() {
  const program = process.platform === "win32" ? "node.exe" : "node";
  return ["bin", ".", "node_modules/node/bin"]
    .map((place) => path.join(folder, place))
    .find((place) => existsSync(path.join(place, program)));
}
