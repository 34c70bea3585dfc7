import type { Catalog } from "../catalog/catalog.ts";
import { profileTable } from "../catalog/profile-table.ts";
import { type SchemaTable, withProfiles } from "../catalog/schema.ts";
import { quoteName } from "../engine/quote.ts";
import type { Models } from "../models/models.ts";
import { localDay } from "../shared/calendar.ts";
import type { Outcome } from "../shared/request.ts";
import { summaryOf } from "../sources/source-view.ts";
import type { Requests, Turn } from "../threads/requests.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import type { WorkspaceServices } from "../threads/workspace.ts";
import type { Exchange, Inquiry } from "./inquiry.ts";
import { answerInstantly } from "./instant/answer.ts";
import { suggestQuestions } from "./instant/suggestions.ts";

export interface AnalystServices extends WorkspaceServices {
  catalog: Catalog;
  models: Models;
  requests: Requests;
}

const maxTables = 15;
const maxExchanges = 6;

/** From question to answer: retrieve, then try each answerer until one is sure. */
export async function answerQuestion(
  services: AnalystServices,
  turn: Turn,
  contextCells: StoredCell[],
): Promise<Outcome> {
  turn.step({ kind: "retrieve" });
  const schema = await retrieve(services, turn);
  if (schema.tables.length === 0 && contextCells.length === 0) {
    const question =
      "There is no data yet. Which file should I use? Add one in Cifra's window, or with `cifra add` or `cifra sample`.";
    return { status: "needs_input", question, suggestions: [], tables: [] };
  }
  const inquiry: Inquiry = {
    ...turn,
    today: localDay(services.now()),
    schema,
    context: {
      cells: contextCells,
      schema: { tables: await dataframeTables(services, turn, contextCells), relationships: [] },
    },
    history: historyOf(services, turn),
  };

  const instant = await answerInstantly(inquiry);
  if (instant.status === "completed") return instant;

  // From here on, the thread may reveal the names and values of all that was retrieved.
  services.threads.touch(turn.workspace.threadUuid, { sourceIds: schema.found.map(({ source }) => source.id) });
  const tables = schema.found.map(summaryOf);
  const model = await services.models.current(turn);
  if (!model)
    return {
      status: "needs_input",
      question: instant.reason,
      suggestions: suggestQuestions(schema, inquiry.today),
      tables,
    };
  const { answerWithModel } = await import("./agent/agent.ts");
  const outcome = await answerWithModel(services, model, inquiry);
  return outcome.status === "needs_input" ? { ...outcome, tables } : outcome;
}

async function retrieve({ sources, catalog }: AnalystServices, turn: Turn) {
  const search = () => catalog.retrieve(sources.viewFor(turn.workspace.caller), turn.message, maxTables, turn.signal);
  const retrieval = await search();
  // A source that cannot be read is reported by the query that needs it; the others keep working.
  const candidates = new Set(retrieval.found.map(({ source }) => source));
  const changes = await Promise.all(
    [...candidates].map((source) => sources.freshen([source], turn).catch(() => false)),
  );
  return changes.includes(true) ? search() : retrieval;
}

async function dataframeTables({ runner }: AnalystServices, turn: Turn, cells: StoredCell[]): Promise<SchemaTable[]> {
  const { caller, findDataframe } = turn.workspace;
  const tables: SchemaTable[] = [];
  for (const { name, frame } of cells) {
    if (!frame) continue;
    const sqlName = quoteName(name);
    const profiles = await runner.prepared({ sql: `FROM ${sqlName}`, caller, findDataframe }, turn, ({ session }) =>
      profileTable(session.connection, sqlName, frame.columns),
    );
    tables.push({ name, sqlName, rowCount: frame.rowCount, columns: withProfiles(frame.columns, profiles) });
  }
  return tables;
}

function historyOf({ requests, cells }: AnalystServices, turn: Turn): Exchange[] {
  return requests.inThread(turn.workspace.threadUuid, maxExchanges + 1).flatMap(({ uuid, message, state }) => {
    if (state.status === "completed") return [{ message, reply: state.answer, cells: cells.ofRequest(uuid) }];
    return state.status === "needs_input" ? [{ message, reply: state.question, cells: [] }] : [];
  });
}
