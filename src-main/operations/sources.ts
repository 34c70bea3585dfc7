import path from "node:path";
import { z } from "zod";
import { suggestQuestions } from "../analyst/instant/suggestions.ts";
import { localDay } from "../shared/calendar.ts";
import { joinText, tableText } from "../shared/cell-text.ts";
import type { Origin, Source } from "../shared/source.ts";
import { summaryOf } from "../sources/source-view.ts";
import { type Call, operation } from "./operation.ts";

const Name = z.object({ name: z.string().min(1).max(200) });

function sourceText({ name, citation, tables }: Source): string {
  return [
    `${name} (${citation})`,
    ...tables.map((table) => `  ${tableText({ ...table, source: name, sql_name: table.name })}`),
  ].join("\n");
}

async function add(origin: Origin, name: string | undefined, call: Call) {
  const { sources } = call.services;
  const source = await sources.add(origin, name, call);
  return {
    ...source,
    tables: sources
      .viewFor(call.caller)
      .tables.filter((table) => table.source.id === source.id)
      .map(summaryOf),
  };
}

export const sourceOperations = {
  search_data: operation({
    scope: "query",
    tool: {
      description:
        "Finds tables by name, column or stored value, best first, with their columns and joins. No query lists them.",
      readOnly: true,
    },
    input: z.object({ query: z.string().max(2000).default(""), limit: z.int().min(1).max(200).default(15) }),
    run: ({ query, limit }, { services, caller, signal }) =>
      services.catalog.search(services.sources.viewFor(caller), query, limit, signal),
    toText: ({ tables, joins, values, table_count }) =>
      [
        ...tables.map(tableText),
        ...joins.map((join) => `Join: ${joinText(join)}`),
        ...values.map(({ table, column, value }) => `Value: ${table}.${column} holds ${JSON.stringify(value)}`),
        table_count === 0
          ? "There is no data yet. The user can add some in Cifra's window."
          : `${tables.length} of ${table_count} tables. Next: submit_chat or run_sql.`,
      ].join("\n"),
  }),

  suggest_questions: operation({
    scope: "query",
    input: z.object({}),
    async run(_, { services, caller, signal }) {
      const schema = await services.catalog.retrieve(services.sources.viewFor(caller), "", 15, signal);
      return { questions: suggestQuestions(schema, localDay(services.now())) };
    },
  }),

  add_source: operation({
    scope: "sources",
    tool: { description: "Adds a data file, by its absolute path, and returns its tables." },
    input: z.object({
      path: z.string().refine((file) => path.isAbsolute(file), "give the file's full path"),
      name: Name.shape.name.optional(),
    }),
    run: (input, call) => add({ kind: "file", path: path.resolve(input.path) }, input.name, call),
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
