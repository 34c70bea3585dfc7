import { asSubquery } from "../../engine/syntax-tree.ts";
import { quoteName } from "../../engine/quote.ts";
import { routeOf } from "../../query/server/route.ts";
import type { Caller } from "../../shared/caller.ts";
import type { Job } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { ChatRequest } from "../../shared/request.ts";
import type { VerifiedQuery } from "../../shared/verified-query.ts";
import type { StoredCell } from "../../threads/stored-cell.ts";
import type { AnalystServices } from "../analyst.ts";
import { dependenceOf } from "./dependence.ts";
import { broadKind, questionKey } from "./memory.ts";

/** Remembers `cell`'s query as the right one for the request's question. */
export async function verifyAnswer(
  services: AnalystServices,
  request: ChatRequest,
  cell: StoredCell,
  { caller, ...job }: Job & { caller: Caller },
) {
  const ownCells = new Set(request.cells.map(({ uuid }) => uuid));
  let readsOtherTurns = false;

  /** The cell's SQL, with the dataframes that it reads written into it. */
  async function standaloneSql({ kind, code, inputs }: StoredCell): Promise<string> {
    if (kind !== "sql")
      throw new Problem(
        "not-a-query",
        "Only an answer that comes from SQL alone can be remembered. Save this one to a Smartbook.",
      );
    if (inputs.length === 0) return code;
    const wrap = (sql: string) => services.engine.use([], job.signal, ({ connection }) => asSubquery(connection, sql));
    const definitions: string[] = [];
    for (const input of inputs.flatMap((name) => services.cells.named(request.thread_uuid, name) ?? [])) {
      // Written into one query, a server's step would no longer run on that server.
      readsOtherTurns ||= !ownCells.has(input.uuid) || input.source !== undefined;
      definitions.push(`${quoteName(input.name)} AS ${await wrap(await standaloneSql(input))}`);
    }
    return `WITH ${definitions.join(",\n")}\nFROM ${await wrap(code)}`;
  }

  const sql = await standaloneSql(cell);
  // DuckDB may not be able to parse a server's dialect.
  const route = routeOf(sql, services.sources.viewFor(caller), undefined);
  const tables =
    route?.references.flatMap(({ table }) => table ?? []) ??
    (await services.runner.prepared({ sql, caller }, job, async ({ reads }) => reads.tables));
  if (tables.length === 0)
    throw new Problem("no-source", "That query reads none of your data, so it cannot be remembered as an answer.");
  const plan = cell.inputs.length === 0 ? cell.plan : undefined;
  const mentions = (name: string) => sql.toLowerCase().includes(quoteName(name).toLowerCase());
  const followsOtherTurns = services.requests.inThread(request.thread_uuid, -1)[0]?.uuid !== request.uuid;
  const query: VerifiedQuery = {
    key: questionKey(request.message),
    question: request.message,
    sql,
    plan,
    exampleOnly: readsOtherTurns
      ? "depends-on-thread"
      : dependenceOf(request.message, { sql, plan }, followsOtherTurns),
    needs: tables.map(({ source, name, columns }) => ({
      sourceId: source.id,
      table: name,
      columns: Object.fromEntries(
        columns.filter((column) => mentions(column.name)).map((column) => [column.name, broadKind(column.type)]),
      ),
    })),
    request_uuid: request.uuid,
    verified_at: services.now().toISOString(),
  };
  services.memory.save(query);
  return query;
}
