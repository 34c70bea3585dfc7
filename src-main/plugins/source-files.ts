import { createHash } from "node:crypto";
import { readdir, stat } from "node:fs/promises";
import path from "node:path";

export const isSkippedName = (name: string) => /^(\..+|node_modules|__pycache__|venv|.*\.egg-info)$/.test(name);
export const isSourceName = (name: string) => /(\.([cm]?[jt]s|py|ya?ml|toml)|package\.json)$/.test(name);

const maxEntries = 50_000;

/** A plugin's code and YAML, without its packages and data. */
export async function sourceFilesIn(root: string): Promise<string[]> {
  const [folders, files] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (++seen > maxEntries)
        throw new Error(`${root} holds over ${maxEntries} files. Choose the plugin's own folder.`);
      if (isSkippedName(entry.name)) continue;
      if (entry.isDirectory()) folders.push(path.join(folder, entry.name));
      else if (isSourceName(entry.name)) files.push(path.join(folder, entry.name));
    }
  }
  return files.toSorted();
}

/** Changes whenever a source file does. It is empty if the folder cannot be read. */
export async function fingerprintOf(root: string): Promise<string> {
  try {
    const files = await sourceFilesIn(root);
    const stamps = await Promise.all(
      files.map(async (file) => stat(file).then(({ size, mtimeMs }) => [file, size, mtimeMs])),
    );
    return createHash("sha256").update(JSON.stringify(stamps)).digest("hex");
  } catch {
    return "";
  }
}

/** Calls `onChange` once a burst of changes to the source files has ended. Returns the function that stops watching. */
export async function watchSources(root: string, onChange: () => void): Promise<() => Promise<void>> {
  const { watch } = await import("chokidar");
  let timer: NodeJS.Timeout | undefined;
  const changed = () => {
    clearTimeout(timer);
    timer = setTimeout(onChange, 100);
  };
  const watcher = watch(root, {
    ignoreInitial: true,
    ignored: (file, stats) =>
      file !== root && (isSkippedName(path.basename(file)) || (stats?.isFile() === true && !isSourceName(file))),
  });
  // Once it is ready too, for what changed while it started.
  watcher.on("all", changed).on("ready", changed).on("error", console.error);
  return () => (clearTimeout(timer), watcher.close());
}
