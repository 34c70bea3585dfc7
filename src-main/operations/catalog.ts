import { z } from "zod";
import { suggestQuestions } from "../analyst/instant/suggestions.ts";
import { completionsFor } from "../catalog/complete.ts";
import { tableNamed } from "../catalog/names.ts";
import { localDay } from "../shared/calendar.ts";
import { languages } from "../shared/messages.ts";
import { searchText } from "../shared/cell-text.ts";
import { detailsText, type TableDetails } from "../shared/table-details.ts";
import { fold } from "../shared/words.ts";
import { summaryOf } from "../sources/source-view.ts";
import { operation } from "./operation.ts";

export const catalogOperations = {
  search_data: operation({
    scope: "query",
    tool: {
      description:
        "Finds tables by name, column or stored value, best first, with columns, joins and the user's definitions. No query lists them.",
      readOnly: true,
    },
    input: z.object({ query: z.string().max(2000).default(""), limit: z.int().min(1).max(200).default(15) }),
    run: ({ query, limit }, { services, caller, signal }) =>
      services.catalog.search(services.sources.viewFor(caller), query, limit, signal),
    toText: searchText,
  }),

  set_search_model: operation({
    scope: "manage",
    input: z.object({ model: z.string().trim().max(2000) }),
    async run({ model }, call) {
      const { models, catalog, preferences } = call.services;
      const file = model === "none" ? "" : await models.fileOf(model, call);
      if (file) await catalog.meanings.check(file, call.signal);
      preferences.update({ searchModelFile: file });
      return { file };
    },
    toText: ({ file }) => (file ? `Search now also goes by meaning, with ${file}.` : "Search now goes by words alone."),
  }),

  /** Every table by name, for the data browser. */
  list_tables: operation({
    scope: "query",
    input: z.object({}),
    run: (_, { services, caller }) => ({
      tables: services.sources.viewFor(caller).tables.map(({ source, name, sqlName, row_count }) => ({
        source: source.name,
        name,
        sql_name: sqlName,
        row_count,
      })),
    }),
  }),

  list_columns: operation({
    scope: "query",
    input: z.object({ table: z.string().min(1).max(1000) }),
    run: ({ table }, { services, caller }) => ({
      columns: tableNamed(services.sources.viewFor(caller), table).columns,
    }),
  }),

  /** One table with its joins, and the profiles of a page of its columns. */
  describe_table: operation({
    scope: "manage",
    input: z.object({
      table: z.string().min(1).max(1000),
      source: z.string().max(200).optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(10_000).default(50),
      filter: z.string().max(200).default(""),
    }),
    async run({ table: name, source, offset, limit, filter }, call): Promise<TableDetails> {
      const {
        services: { catalog, sources, glossary },
        caller,
        signal,
      } = call;
      // If the source cannot be read again, what was last read is still worth showing.
      await sources.freshen([tableNamed(sources.viewFor(caller), name, source).source], call).catch(() => false);
      const view = sources.viewFor(caller);
      const table = tableNamed(view, name, source);
      const { derived, faults } = await catalog.definitionsOf(view, table, signal);
      const listed = [...table.columns, ...derived].filter((column) => fold(column.name).includes(fold(filter)));
      const page = new Set(listed.slice(offset, offset + limit).map((column) => column.name));
      const isOnPage = (column: { name: string }) => page.has(column.name);
      const { tables } = await catalog.describe(view, [table], signal, ({ columns }) => columns.filter(isOnPage));
      return {
        ...summaryOf(table),
        columns: tables[0]?.columns.filter(isOnPage).map((column) => ({ ...column, values: undefined })) ?? [],
        column_count: listed.length,
        primary_key: table.primary_key,
        joins: await catalog.joinsOf(view, table, signal),
        glossary: glossary.entryOf(table) ?? { name: table.name },
        faults,
      };
    },
    toText: detailsText,
  }),

  complete_question: operation({
    scope: "manage",
    input: z.object({ text: z.string().max(200) }),
    run: ({ text }, { services, caller }) => ({
      completions: completionsFor(text, services.sources.viewFor(caller), services),
    }),
  }),

  suggest_questions: operation({
    scope: "query",
    input: z.object({ locale: z.string().optional() }),
    async run({ locale }, { services, caller, signal }) {
      const language = languages.find((each) => locale?.startsWith(each));
      const schema = await services.catalog.retrieve(services.sources.viewFor(caller), "", 15, signal);
      return { questions: suggestQuestions(schema, localDay(services.now()), language) };
    },
  }),
};
