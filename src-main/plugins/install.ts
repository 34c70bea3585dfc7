import { exec, execFile } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { z } from "zod";
import { installerEnv } from "../python/child-env.ts";
import type { Job } from "../shared/events.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { installPythonPackage } from "./python-package.ts";
import type { Installation } from "./stored-plugin.ts";

export interface Places {
  /** The plugin's own folder in the data folder. */
  folder: string;
  pythonFolder: string;
}

type Installed = Pick<Installation, "kind" | "root" | "isLinked" | "notes">;

const Package = z.object({
  name: z.string().optional(),
  cifra: z.object({ plugin: z.string() }).optional(),
  dependencies: z.record(z.string(), z.string()).default({}),
});

/** Fetches a plugin and what it depends on. A folder stays where it is. */
export async function install(origin: string, places: Places, job: Job): Promise<Installed> {
  const { folder } = places;
  await mkdir(folder, { recursive: true });
  const found = path.isAbsolute(origin) ? statSync(origin, { throwIfNoEntry: false }) : undefined;
  const isBareRepository = found && existsSync(path.join(origin, "HEAD")) && existsSync(path.join(origin, "objects"));
  if (found?.isDirectory() && !isBareRepository)
    return { ...(await prepareFolder(origin, places, job)), isLinked: true };
  if (path.isAbsolute(origin) && !found) throw new Problem("not-a-plugin", `There is nothing at ${origin}.`);

  if (/^npm:|\.tgz$/.test(origin)) {
    const dependencies = { plugin: found ? `file:${origin}` : origin };
    await writeFile(path.join(folder, "package.json"), JSON.stringify({ dependencies }));
    await npmInstall(folder, job);
    return { kind: "typescript", root: path.join(folder, "node_modules/plugin"), isLinked: false, notes: [] };
  }
  if (/^pypi:\w|\.(whl|tar\.gz)$/.test(origin)) {
    const notes = await installPythonPackage(origin.replace(/^pypi:/, ""), places, job);
    return { kind: "python", root: folder, isLinked: false, notes };
  }
  if (isBareRepository || /^(git\+|git@|(https?|ssh|git|file):\/\/)/.test(origin))
    return { ...(await prepareFolder(await clone(origin, folder, job), places, job)), isLinked: false };
  // A bare name is not looked up, because a mistyped folder would then install a stranger's package.
  throw new Problem(
    "not-a-plugin",
    `"${origin}" is not a folder, a .whl or .tgz file, or a git URL. For a published package, write pypi:<name> or npm:<name>.`,
  );
}

export async function prepareFolder(root: string, places: Places, job: Job): Promise<Omit<Installed, "isLinked">> {
  const manifest = packageIn(root);
  if (manifest?.cifra) {
    const isMissing = (name: string) =>
      !["zod", "cifra"].includes(name) && !existsSync(path.join(root, "node_modules", name));
    if (Object.keys(manifest.dependencies).some(isMissing)) await npmInstall(root, job);
    return { kind: "typescript", root, notes: [] };
  }
  if (["pyproject.toml", "setup.py"].some((name) => existsSync(path.join(root, name))))
    return { kind: "python", root, notes: await installPythonPackage(root, places, job) };
  return { kind: "yaml", root, notes: [] };
}

export function packageIn(root: string): z.infer<typeof Package> | undefined {
  const file = path.join(root, "package.json");
  try {
    return existsSync(file) ? Package.parse(JSON.parse(readFileSync(file, "utf8"))) : undefined;
  } catch (cause) {
    throw new Problem("not-a-plugin", `${file} is not valid: ${messageOf(cause)}`, { cause });
  }
}

/** Takes a branch or tag as npm writes it, `#v1`, or as pip does, `@v1` and `#subdirectory=`. */
async function clone(origin: string, folder: string, job: Job): Promise<string> {
  const [address = "", fragment = ""] = origin.replace(/^git\+/, "").split("#");
  const [, url = address, pipRef] = /^(.+\/[^/@]+)@([^/@:]+)$/.exec(address) ?? [];
  const ref = pipRef ?? (fragment.includes("=") ? "" : fragment);
  const target = path.join(folder, "source", path.basename(url.replace(/\/+$/, ""), ".git") || "plugin");
  job.progress({ message: "Downloading the plugin" });
  const args = ["clone", "--quiet", "--depth=1", ...(ref ? [`--branch=${ref}`] : []), "--", url, target];
  const options = { env: { ...installerEnv(), GIT_TERMINAL_PROMPT: "0" }, signal: job.signal, windowsHide: true };
  await explained("git", promisify(execFile)("git", args, options), job);
  return path.join(target, new URLSearchParams(fragment).get("subdirectory") ?? "");
}

async function npmInstall(cwd: string, job: Job): Promise<void> {
  job.progress({ message: "Installing the plugin's packages" });
  // Through a shell, because npm is a script on Windows. Nothing of the user's is in the command.
  const command = "npm install --omit=dev --legacy-peer-deps --no-audit --no-fund";
  await explained(
    "npm",
    promisify(exec)(command, { cwd, env: installerEnv(), signal: job.signal, windowsHide: true }),
    job,
  );
}

async function explained(program: string, running: Promise<unknown>, job: Job): Promise<void> {
  await running.catch((cause: { stderr?: string }) => {
    job.signal.throwIfAborted();
    const said = cause.stderr?.trim().slice(-2000) || `${messageOf(cause)}. Is ${program} installed?`;
    throw new Problem("install-failed", `The plugin could not be installed. ${program} said: ${said}`, { cause });
  });
}
