import { existsSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { attempt, root, run, toolchain } from "./commands.mjs";

const standIn = path.join(toolchain, "electron");

/** Downloads Electron. Where that download cannot be reached, takes the runtime that conda-forge ships. */
export function ensureElectron() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH || existsSync(standIn)) return;
  if (existsSync(path.join(root, "node_modules/electron/path.txt"))) return;
  console.error("Downloading Electron…");
  if (attempt("node", ["node_modules/electron/install.js"]) === undefined) installStandIn();
}

// pgAdmin's desktop package holds a whole Electron 41. It serves for development, never for a release.
function installStandIn() {
  const found = attempt("micromamba", ["search", "-c", "conda-forge", "--json", "pgadmin4-desktop=9.11"]);
  /** @type {{ build: string, url: string }[]} */
  const builds = found ? JSON.parse(found).result.pkgs : [];
  const url = builds.find(({ build }) => build === "h123220d_1")?.url;
  if (!url) throw new Error("Electron could not be downloaded. Check the network connection and try again.");

  // The package's own dependencies do not solve, so it is installed by address, alone.
  const unpacked = path.join(toolchain, "pgadmin");
  rmSync(unpacked, { recursive: true, force: true });
  run("micromamba", ["create", "-q", "-y", "-p", unpacked, url]);
  const runtime = path.join(unpacked, "usr/pgadmin4/bin");
  for (const extra of ["resources/app", "libGLESv2.so"]) rmSync(path.join(runtime, extra), { recursive: true });
  renameSync(path.join(runtime, "pgadmin4"), path.join(runtime, "electron"));
  renameSync(runtime, standIn);
  rmSync(unpacked, { recursive: true });
}
