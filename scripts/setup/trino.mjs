import { existsSync } from "node:fs";
import path from "node:path";
import { run, toolchain } from "./commands.mjs";

const folder = path.join(toolchain, "trino");

/** Puts `trino-server` on PATH: the user's own, else conda-forge's, which is a download of 1.4 GB. */
export function ensureTrino() {
  // Last, because the folder also holds its own Python and OpenSSL.
  process.env.PATH = `${process.env.PATH}${path.delimiter}${path.join(folder, "bin")}`;
  if (process.env.PATH.split(path.delimiter).some((place) => existsSync(path.join(place, "trino-server")))) return;
  run("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", "trino-server=434"]);
}
