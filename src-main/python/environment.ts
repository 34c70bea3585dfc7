import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { installedPath } from "../installation.ts";
import type { Job } from "../shared/events.ts";
import { basicEnv } from "./child-env.ts";
import { interpreterIn, runUv } from "./uv.ts";

/** The Python that cells run on, with pandas and its kin. */
export interface CellEnvironment {
  folder: string;
  interpreter: string;
  /** The installation that the environment was made from. */
  base: string;
}

// The sandbox cannot write here, so this compiles what cells import, and lists the fonts, once for all kernels.
const warmUp =
  "import sys, pandas, pyarrow.parquet, pyarrow.compute, scipy.stats, statsmodels.api, statsmodels.formula.api, matplotlib.pyplot; print(sys.base_prefix)";

const requirements = () => readFileSync(installedPath("assets/python/requirements.txt"), "utf8");

function placesIn(pythonFolder: string) {
  const folder = path.join(
    pythonFolder,
    `cells-${createHash("sha256").update(requirements()).digest("hex").slice(0, 8)}`,
  );
  return { folder, interpreter: interpreterIn(folder), marker: path.join(folder, "ready") };
}

/** Undefined until it is set up, and again if the Python that it was made from is removed. */
export function existingEnvironment(pythonFolder: string): CellEnvironment | undefined {
  const { folder, interpreter, marker } = placesIn(pythonFolder);
  if (!existsSync(marker) || !existsSync(interpreter)) return undefined;
  return { folder, interpreter, base: readFileSync(marker, "utf8") };
}

export async function prepareEnvironment(pythonFolder: string, job: Job): Promise<CellEnvironment> {
  const existing = existingEnvironment(pythonFolder);
  if (existing) return existing;
  const { folder, interpreter, marker } = placesIn(pythonFolder);
  await mkdir(pythonFolder, { recursive: true });

  job.progress({ message: "Setting up Python. This happens once", fraction: 0.05 });
  const reuse = existsSync(interpreter) ? "--allow-existing" : "--clear";
  await runUv(pythonFolder, ["venv", "--no-project", reuse, "--python", ">=3.11,<3.15", folder], job);

  job.progress({ message: "Installing pandas, NumPy, SciPy, statsmodels and matplotlib", fraction: 0.3 });
  const list = path.join(folder, "requirements.txt");
  await writeFile(list, requirements());
  await runUv(pythonFolder, ["pip", "install", "--python", interpreter, "--only-binary", ":all:", "-r", list], job);

  job.progress({ message: "Preparing the libraries", fraction: 0.8 });
  const env = { ...basicEnv(), MPLBACKEND: "agg", MPLCONFIGDIR: path.join(folder, "matplotlib") };
  const options = { env, signal: job.signal, windowsHide: true };
  const base = (await promisify(execFile)(interpreter, ["-I", "-X", "utf8", "-c", warmUp], options)).stdout.trim();
  await writeFile(marker, base);
  return { folder, interpreter, base };
}
