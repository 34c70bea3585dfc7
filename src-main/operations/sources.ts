import path from "node:path";
import { z } from "zod";
import { Problem } from "../shared/problem.ts";
import { ReadSettings } from "../shared/read-settings.ts";
import { isServerAddress } from "../shared/server-address.ts";
import type { Source } from "../shared/source.ts";
import { addressesOf } from "../sources/file-reader.ts";
import { isUrl } from "../sources/files/downloads.ts";
import { addressText, parseAddress } from "../sources/servers/address.ts";
import { type Call, operation } from "./operation.ts";
import { addServer } from "./servers.ts";
import { fileSource, readingOperations, SourceName } from "./source-readings.ts";
import { presentSource, reportText, sourceText } from "./source-text.ts";

const Address = z
  .string()
  .refine(
    (text) => path.isAbsolute(text) || isServerAddress(text) || (isUrl(text) && URL.canParse(text)),
    "give the file's full path, or a URL",
  );
const NextFile = SourceName.extend({ path: Address, force: z.boolean().optional() });

function fileAddress(text: string): string {
  if (isServerAddress(text)) throw new Problem("invalid-input", "Give a file, not a database server.");
  if (!isUrl(text)) return path.resolve(text);
  const { username, password, href } = new URL(text);
  if (username || password)
    throw new Problem(
      "invalid-input",
      "Cifra does not keep a password in a file's URL. Download the file, and add that.",
    );
  return href;
}

async function addFile(input: { path: string; name?: string; settings?: ReadSettings; force?: boolean }, call: Call) {
  const source = isServerAddress(input.path)
    ? await addServer({ url: input.path, name: input.name }, call)
    : await call.services.sources.add({ kind: "file", path: fileAddress(input.path) }, input.name, call, input);
  return presentNew(source, call);
}

/** A client that is limited to some sources may see the one that it added. */
function presentNew(source: Source, call: Call) {
  return presentSource(source, { ...call, caller: call.services.clients.admitTo(call.caller, source.id) });
}

const NewSource = z.object({ path: Address, name: SourceName.shape.name.optional() });

export const sourceOperations = {
  add_source: operation({
    scope: "sources",
    tool: {
      description:
        "Adds a file, folder or glob by its absolute path, or a file or database by its URL. Returns its tables and import report.",
    },
    input: NewSource,
    consent: (input) => ({
      kind: "add-source",
      // The user is shown a server's address without its password.
      detail: isServerAddress(input.path) ? addressText(parseAddress(input.path).address) : fileAddress(input.path),
    }),
    run: addFile,
    toText: (source) => reportText(source),
  }),

  /** The user's form of `add_source`, whose options would only crowd an agent's list of tools. */
  add_source_with: operation({
    scope: "manage",
    input: NewSource.extend({ settings: ReadSettings.optional(), force: z.boolean().optional() }),
    run: addFile,
    toText: (source) => reportText(source),
  }),

  add_sample: operation({
    scope: "sources",
    input: z.object({}),
    run: async (_, call) => presentNew(await call.services.sources.add({ kind: "sample" }, undefined, call), call),
    toText: sourceText,
  }),

  list_sources: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services: { sources }, caller }) => ({
      sources: sources.list(caller).map((source) => ({ ...source, problem: sources.watcher.problemOf(source) })),
    }),
    toText: ({ sources }) =>
      sources.map((source) => sourceText(source) + (source.problem ? `\n  ${source.problem}` : "")).join("\n") ||
      "No sources yet. Try `cifra sample` or `cifra add <file>`.",
  }),

  refresh_source: operation({
    scope: "manage",
    input: SourceName.extend({ force: z.boolean().optional() }),
    async run({ name, force }, call) {
      const { sources } = call.services;
      const source = sources.named(call.caller, name);
      return presentSource(
        await (force ? sources.revise(source, () => ({}), call, { force }) : sources.refresh(source, call, true)),
        call,
      );
    },
    toText: (source) => reportText(source),
  }),

  replace_source: operation({
    scope: "manage",
    input: NextFile,
    async run({ name, path: address, force }, call) {
      const origin = { kind: "file" as const, path: fileAddress(address) };
      return presentSource(
        await call.services.sources.revise(fileSource(name, call), () => ({ origin }), call, { force }),
        call,
      );
    },
    toText: (source) => reportText(source),
  }),

  append_source: operation({
    scope: "manage",
    input: NextFile,
    async run({ name, path: given, force }, call) {
      const address = fileAddress(given);
      const source = await call.services.sources.revise(
        fileSource(name, call),
        ({ origin }) => {
          if (origin.kind !== "file" || addressesOf(origin).includes(address))
            throw new Problem(
              "already-added",
              `That file is already part of "${name}", and is read again whenever it changes.`,
            );
          return { origin: { ...origin, appended: [...(origin.appended ?? []), address] } };
        },
        call,
        { force },
      );
      return presentSource(source, call);
    },
    toText: (source) => reportText(source),
  }),

  remove_source: operation({
    scope: "manage",
    input: SourceName,
    async run({ name }, { services, caller }) {
      await services.sources.remove(services.sources.named(caller, name));
      return { removed: name };
    },
    toText: ({ removed }) => `Removed ${removed}. The original data is untouched.`,
  }),

  ...readingOperations,
};
