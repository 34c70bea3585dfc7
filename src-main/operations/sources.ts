import path from "node:path";
import { z } from "zod";
import { tableText, warningText } from "../shared/cell-text.ts";
import { isServerAddress } from "../shared/server-address.ts";
import type { Origin, Source } from "../shared/source.ts";
import { addressText, parseAddress } from "../sources/servers/address.ts";
import { summaryOf } from "../sources/source-view.ts";
import { type Call, operation } from "./operation.ts";
import { addServer } from "./servers.ts";

const Name = z.object({ name: z.string().min(1).max(200) });

function sourceText({ name, citation, tables, login_warnings = [] }: Source): string {
  return [
    `${name} (${citation})`,
    ...tables.map((table) => `  ${tableText({ ...table, source: name, sql_name: table.name })}`),
    ...login_warnings.map(warningText),
  ].join("\n");
}

async function add(origin: Origin, name: string | undefined, call: Call) {
  return added(await call.services.sources.add(origin, name, call), call);
}

function added(source: Source, call: Call) {
  const { sources } = call.services;
  const caller = call.services.clients.admitTo(call.caller, source.id);
  return {
    ...source,
    tables: sources
      .viewFor(caller)
      .tables.filter((table) => table.source.id === source.id)
      .map(summaryOf),
  };
}

export const sourceOperations = {
  add_source: operation({
    scope: "sources",
    tool: { description: "Adds a data file, by its absolute path, or a database, by its URL, and returns its tables." },
    input: z.object({
      path: z.string().refine((file) => path.isAbsolute(file) || isServerAddress(file), "give the file's full path"),
      name: Name.shape.name.optional(),
    }),
    // The user is shown a server's address without its password.
    consent: (input) => ({
      kind: "add-source",
      detail: isServerAddress(input.path) ? addressText(parseAddress(input.path).address) : path.resolve(input.path),
    }),
    run: async (input, call) =>
      isServerAddress(input.path)
        ? added(await addServer({ url: input.path, name: input.name }, call), call)
        : add({ kind: "file", path: path.resolve(input.path) }, input.name, call),
    toText: sourceText,
  }),

  add_sample: operation({
    scope: "sources",
    input: z.object({}),
    run: (_, call) => add({ kind: "sample" }, undefined, call),
    toText: sourceText,
  }),

  list_sources: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services, caller }) => ({ sources: services.sources.list(caller) }),
    toText: ({ sources }) =>
      sources.map(sourceText).join("\n") || "No sources yet. Try `cifra sample` or `cifra add <file>`.",
  }),

  refresh_source: operation({
    scope: "manage",
    input: Name,
    run: ({ name }, call) => call.services.sources.refresh(call.services.sources.named(call.caller, name), call, true),
    toText: sourceText,
  }),

  remove_source: operation({
    scope: "manage",
    input: Name,
    async run({ name }, { services, caller }) {
      await services.sources.remove(services.sources.named(caller, name));
      return { removed: name };
    },
    toText: ({ removed }) => `Removed ${removed}. The original data is untouched.`,
  }),
};
