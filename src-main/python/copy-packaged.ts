import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { installedPath } from "../installation.ts";

/** Copies a folder of text files out of the package. In the app that is an archive, which only Node can read. */
export async function copyPackaged(folder: string, target: string, edit = (text: string) => text): Promise<void> {
  await mkdir(target, { recursive: true });
  for (const entry of await readdir(installedPath(folder), { withFileTypes: true })) {
    const [from, to] = [path.join(folder, entry.name), path.join(target, edit(entry.name))];
    if (entry.name === "__pycache__") continue;
    if (entry.isDirectory()) await copyPackaged(from, to, edit);
    else await writeFile(to, edit(await readFile(installedPath(from), "utf8")));
  }
}
