import { readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { copyPackaged } from "../python/copy-packaged.ts";
import { Problem } from "../shared/problem.ts";
import { slug } from "../shared/words.ts";

/** A new plugin is the example of its kind, under the folder's name. */
export async function scaffold(kind: "yaml" | "typescript" | "python", folder: string) {
  if ((await readdir(folder).catch(() => [])).some((entry) => entry !== ".git"))
    throw new Problem("folder-in-use", `${folder} is not empty. Choose a new folder.`);
  // It must also do as the name of a Python module and of an npm package.
  const name = slug(path.basename(folder).replace(/[^\p{Script=Latin}\d]/gu, " "), "plugin").replace(
    /^\d/,
    "plugin_$&",
  );
  await copyPackaged(`examples/${kind}`, folder, (text) => text.replaceAll(`example_${kind}`, name));

  // Copies of what Cifra supplies, so that an editor knows the types with nothing installed.
  const types = path.join(folder, ".cifra");
  if (kind === "typescript") {
    await copyPackaged("assets/plugins/typescript", types);
    const options = { strict: true, noEmit: true, module: "nodenext", allowImportingTsExtensions: true };
    await writeJson("tsconfig.json", {
      compilerOptions: { ...options, paths: { "cifra/plugin": ["./.cifra/plugin.ts"] } },
    });
  }
  if (kind === "python") {
    for (const part of ["supplied", "fallback"]) await copyPackaged(`assets/plugins/python/${part}`, types);
    await writeJson("pyrightconfig.json", { extraPaths: [".cifra"] });
  }
  return { folder, name, kind };

  function writeJson(file: string, content: object) {
    return writeFile(path.join(folder, file), `${JSON.stringify(content, null, 2)}\n`);
  }
}
