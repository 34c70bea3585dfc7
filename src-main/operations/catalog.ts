import { z } from "zod";
import { suggestQuestions } from "../analyst/instant/suggestions.ts";
import { localDay } from "../shared/calendar.ts";
import { joinText, tableText } from "../shared/cell-text.ts";
import { operation } from "./operation.ts";

export const catalogOperations = {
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
};
