import Conf from "conf";
import { readFileSync } from "node:fs";
import path from "node:path";
import { operations } from "../../src-main/operations/index.ts";
import { type Call, perform } from "../../src-main/operations/operation.ts";
import { startOwner } from "../../src-main/owner/owner.ts";
import { user } from "../../src-main/shared/caller.ts";
import { slug } from "../../src-main/shared/words.ts";
import { homeAt } from "../../src-main/store/home.ts";
import { scratchFolder } from "../support/folders.ts";

/** An owner in this process. With `home` its sources are kept, so that the next run need not import them. */
export async function evalOwner({ home, model = "none" }: { home?: string; model?: string }) {
  const scratch = scratchFolder();
  const owner = await startOwner({
    home: homeAt(path.resolve(home ?? path.join(scratch.folder, "home"))),
    PreferenceFile: Conf,
    env: { ...process.env, CIFRA_PORT: "0", CIFRA_MODEL: model },
    now: () => new Date(),
    onStop() {},
  });
  const call: Call = { services: owner.services, caller: user, signal: new AbortController().signal, progress() {} };
  return {
    call,
    scratch,
    /** Adds the file as a source of this name, unless there is one. */
    async add(file: string, name: string) {
      if (owner.services.sources.list(user).some((source) => source.name === slug(name, name))) return;
      await perform(operations.add_source, { path: path.resolve(file), name }, call);
    },
    async close() {
      await owner.close();
      scratch.remove();
    },
  };
}

export function jsonLines<Row>(file: string): Row[] {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  return lines.map((line) => JSON.parse(line) as Row);
}
