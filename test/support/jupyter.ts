import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { prepareEnvironment } from "../../src-main/python/environment.ts";
import { obtainUv } from "../../src-main/python/uv.ts";
import { sharedPython } from "./python.ts";

const run = promisify(execFile);
const execute = `import sys, nbclient, nbformat
notebook = nbformat.read(sys.argv[1], as_version=4)
nbformat.validate(notebook)
nbclient.execute(notebook)
print(nbformat.writes(notebook))`;

/** Runs a notebook in Jupyter's own kernel, which is fetched on first use, and returns every cell's outputs. */
export async function runInJupyter(file: string): Promise<{ data?: Record<string, unknown>; text?: string[] }[]> {
  const home = sharedPython.CIFRA_PYTHON_HOME;
  const job = { signal: new AbortController().signal, progress() {} };
  const { interpreter } = await prepareEnvironment(home, job);
  const packages = path.join(home, "jupyter");
  if (!existsSync(path.join(packages, "nbclient"))) {
    await run(await obtainUv(home, job), [
      "pip",
      "install",
      "--quiet",
      "--python",
      interpreter,
      "--target",
      packages,
      "nbclient",
      "ipykernel",
    ]);
  }
  const scratch = path.dirname(file);
  const env = { PATH: path.dirname(interpreter), HOME: scratch, PYTHONPATH: packages };
  const { stdout } = await run(interpreter, ["-c", execute, file], { env, cwd: scratch, maxBuffer: 2 ** 26 });
  return JSON.parse(stdout).cells.flatMap((cell: { outputs?: object[] }) => cell.outputs ?? []);
}
