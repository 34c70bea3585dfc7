import { globSync, readFileSync, statSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { interpreterIn, runUv } from "../python/uv.ts";
import type { Job } from "../shared/events.ts";
import type { PluginFault } from "../shared/plugin.ts";
import { Problem } from "../shared/problem.ts";
import type { Places } from "./install.ts";

/** okfn's server, under both of its names. Cifra supplies what plugins import from it. */
const supplied = ["mcp-server", "mcp-ckan"];

/** What Cifra's own side of a plugin needs. */
const anyPython = ">=3.11";

/** Its date tells whether pyproject.toml has changed since. */
export const installedMarker = "installed";

/** Installs a folder, wheel or published package into an environment of its own. */
export async function installPythonPackage(spec: string, places: Places, job: Job): Promise<PluginFault[]> {
  const notes = await installWithUv(spec, places, job);
  await writeFile(path.join(places.folder, installedMarker), "");
  return notes;
}

async function installWithUv(spec: string, { folder, pythonFolder }: Places, job: Job): Promise<PluginFault[]> {
  const environment = path.join(folder, "environment");
  const excludes = path.join(folder, "excludes.txt");
  await writeFile(excludes, supplied.join("\n"));
  // From the plugin's own folder, with a relative path, because uv splits this option's value at spaces.
  const uv = (...args: string[]) => runUv(pythonFolder, args, job, folder);
  const create = (python: string) => uv("venv", "--no-project", "--clear", "--python", python, environment);
  const unsourced = supplied.flatMap((name) => ["--no-sources-package", name]);
  const add = (...args: string[]) =>
    uv("pip", "install", "--python", interpreterIn(environment), "--excludes", "excludes.txt", ...unsourced, ...args);
  const isFolder = statSync(spec, { throwIfNoEntry: false })?.isDirectory();
  const target = isFolder ? ["--editable", spec] : ["--", spec];

  job.progress({ message: "Making the plugin's Python environment" });
  const wanted = await pythonWantedBy(spec, isFolder);
  const hasWanted = await create(wanted ? `${wanted},${anyPython}` : anyPython).then(
    () => true,
    (error: unknown) => {
      if (!wanted || !(error instanceof Problem)) throw error;
      return false;
    },
  );
  job.progress({ message: "Installing the plugin" });
  if (hasWanted) return add(...target).then(() => []);

  // Most plugins ask for a newer Python than they need, so one that cannot be fetched is no reason to refuse.
  await create(anyPython);
  await add("--no-deps", "--python-version", /3\.\d+/.exec(wanted ?? "")?.[0] ?? "3.11", ...target);
  const metadata = globSync("[Ll]ib/**/site-packages/*.dist-info/METADATA", { cwd: environment })
    .map((file) => readFileSync(path.join(environment, file), "utf8").split(/\r?\n\r?\n/)[0])
    .join("\n");
  const needs = [...metadata.matchAll(/^Requires-Dist: (.+)$/gm)]
    .map(([, need = ""]) => need)
    .filter((need) => !/\bextra *==/.test(need));
  if (needs.length > 0) await add("--", ...needs);
  return [
    {
      message: `It asks for Python ${wanted}, which could not be fetched, so it runs on one that is installed. If it fails, install that Python and add the plugin again.`,
    },
  ];
}

async function pythonWantedBy(spec: string, isFolder?: boolean): Promise<string | undefined> {
  const content = await readFile(isFolder ? path.join(spec, "pyproject.toml") : spec).catch(() => undefined);
  if (isFolder) return /^requires-python\s*=\s*["'](.+?)["']/m.exec(String(content))?.[1];
  if (!content || !spec.endsWith(".whl")) return undefined;
  const { unzipSync, strFromU8 } = await import("fflate");
  try {
    const [metadata] = Object.values(
      unzipSync(content, { filter: ({ name }) => name.endsWith(".dist-info/METADATA") }),
    );
    return metadata && /^Requires-Python: (.+)$/m.exec(strFromU8(metadata))?.[1];
  } catch (cause) {
    throw new Problem("not-a-plugin", `${spec} is not a whole wheel. Download or build it again.`, { cause });
  }
}
