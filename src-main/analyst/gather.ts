import { withoutValues } from "../catalog/describe-table.ts";
import { profileTable } from "../catalog/profile-table.ts";
import { type SchemaTable, withProfiles } from "../catalog/schema.ts";
import { quoteName } from "../engine/quote.ts";
import { localDay } from "../shared/calendar.ts";
import { canSee } from "../shared/caller.ts";
import { languageOf } from "../shared/language.ts";
import { noPrivacy } from "../shared/privacy.ts";
import type { Turn } from "../threads/requests.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import type { AnalystServices } from "./analyst.ts";
import type { Exchange } from "./inquiry.ts";

const maxTables = 15;
const maxExchanges = 6;
const maxWordsOfAFollowUp = 5;

/** Collects all that bears on a question, as far as the turn's caller may see it. */
export async function gather(services: AnalystServices, turn: Turn, pointedAt: StoredCell[]) {
  const cells = pointedAt.filter(({ sourceIds }) => canSee(turn.workspace.caller, sourceIds));
  const history = historyOf(services, turn);
  // A follow-up such as "now by month" names no table, and too few words to tell its language by.
  const previous = history.at(-1)?.message ?? "";
  const isBrief = turn.message.split(/\s+/).length <= maxWordsOfAFollowUp;
  const topic = isBrief ? `${turn.message} ${previous}` : turn.message;
  return {
    ...turn,
    today: localDay(services.now()),
    language: languageOf(topic),
    schema: await retrieve(services, turn, topic),
    context: { cells, schema: { tables: await dataframeTables(services, turn, cells), relationships: [] } },
    history,
    examples: [],
  };
}

async function retrieve({ sources, catalog }: AnalystServices, turn: Turn, topic: string) {
  const search = () => catalog.retrieve(sources.viewFor(turn.workspace.caller), topic, maxTables, turn.signal);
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
    tables.push({
      name,
      sqlName,
      rowCount: frame.rowCount,
      columns: withProfiles(frame.columns, caller.privacy?.schemaOnly ? profiles.map(withoutValues) : profiles),
    });
  }
  return tables;
}

function historyOf({ requests, cells }: AnalystServices, turn: Turn): Exchange[] {
  return requests.inThread(turn.workspace.threadUuid, maxExchanges + 1).flatMap(({ uuid, message, state }) => {
    const made = cells.ofRequest(uuid);
    if (state.status !== "completed" && state.status !== "needs_input") return [];
    const { caller } = turn.workspace;
    const shown = made.every(({ sourceIds }) => canSee(caller, sourceIds)) ? made : [];
    // A reply holds values, and only its cells tell from which columns.
    const { schemaOnly, hiddenColumns } = caller.privacy ?? noPrivacy;
    const isPrivate = schemaOnly || (hiddenColumns.length > 0 && !shown.some(({ sourceIds }) => sourceIds.length > 0));
    const reply = state.status === "completed" ? state.answer : state.question;
    return [
      {
        message,
        reply: isPrivate ? "(This reply is private.)" : reply,
        cells: state.status === "completed" ? shown : [],
      },
    ];
  });
}
