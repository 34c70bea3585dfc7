// Fetches the Python that tests share, and runs Python's linters with the same uv.
import { prepareEnvironment } from "../src-main/python/environment.ts";
import { obtainUv } from "../src-main/python/uv.ts";
import type { Job } from "../src-main/shared/events.ts";
import { sharedPython } from "../test/support/python.ts";
import { run } from "./setup/commands.mjs";

const job: Job = { signal: new AbortController().signal, progress: ({ message }) => console.error(message) };
const [task] = process.argv.slice(2);
const { interpreter } = await prepareEnvironment(sharedPython.CIFRA_PYTHON_HOME, job);
const uv = await obtainUv(sharedPython.CIFRA_PYTHON_HOME, job);
const tool = (...args: string[]) => run(uv, ["tool", "run", "--quiet", "--python", interpreter, ...args]);

if (task === "format") tool("ruff@0.17.8", "format", "--quiet");
if (task === "check") {
  tool("ruff@0.17.8", "format", "--check", "--quiet");
  tool("ruff@0.17.8", "check", "--quiet");
  tool("mypy@2.5.0", "--python-executable", interpreter);
}
