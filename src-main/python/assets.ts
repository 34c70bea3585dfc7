import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { installedPath } from "../installation.ts";

/** Copies a folder of `assets/` out of the package. In the app that is an archive, which only Node can read. */
export async function copyAssets(name: string, target: string, edit = (text: string) => text): Promise<void> {
  await mkdir(target, { recursive: true });
  for (const entry of await readdir(installedPath("assets", name), { withFileTypes: true })) {
    const [from, to] = [path.join(name, entry.name), path.join(target, edit(entry.name))];
    if (entry.name === "__pycache__") continue;
    if (entry.isDirectory()) await copyAssets(from, to, edit);
    else await writeFile(to, edit(await readFile(installedPath("assets", from), "utf8")));
  }
}
