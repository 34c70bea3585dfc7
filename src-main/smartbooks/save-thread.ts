import { randomUUID } from "node:crypto";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue } from "../shared/promises.ts";
import type { CellSpec } from "../shared/smartbook.ts";
import { maxCells } from "../shared/smartbooks/edit.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import { withReads } from "./notebook/cell-reads.ts";
import type { SmartbookServices } from "./services.ts";
import type { Smartbooks } from "./smartbooks.ts";

type Services = SmartbookServices & { smartbooks: Smartbooks };

const saves = new KeyedQueue();

/** Accepts the thread's pending cells, or those of one request, into its Smartbook, which the first save creates. */
export function saveThread(services: Services, threadUuid: string, requestUuid?: string) {
  const { store, cells, threads, smartbooks } = services;
  const { library } = smartbooks;
  return saves.run(threadUuid, async () => {
    const thread = store.get<{ title: string; smartbook_uuid: string | null }>(
      "SELECT * FROM threads WHERE uuid = ?",
      threadUuid,
    );
    const existing = thread?.smartbook_uuid;
    const offered = requestUuid ? cells.ofRequest(requestUuid) : cells.in(threadUuid);
    const pending = offered.filter(({ status }) => status === "pending");
    if (pending.length === 0 && !existing) {
      throw new Problem(
        "nothing-to-save",
        "This thread has no results to save yet. Ask a question or run SQL in it first.",
      );
    }

    async function accept(held: CellSpec[]): Promise<string> {
      const accepted = withInputs(services, threadUuid, pending, held);
      if (held.length + accepted.length > maxCells)
        throw new Problem("too-many-cells", `A Smartbook holds at most ${maxCells} cells.`);
      const specs = await Promise.all(accepted.map((cell) => specOf(services, cell)));
      return store.transaction(() => {
        const uuid = existing ?? library.create({ title: thread?.title || "Smartbook", cells: specs });
        if (existing) library.save(uuid, { ...library.document(uuid), cells: [...held, ...specs] }, true);
        store.run("UPDATE threads SET smartbook_uuid = ? WHERE uuid = ?", uuid, threadUuid);
        for (const [index, cell] of accepted.entries()) {
          cells.save(threadUuid, { ...cell, status: "saved" });
          smartbooks.results.put(uuid, { ...cell, uuid: specs[index]?.uuid ?? "", status: undefined });
        }
        threads.touch(threadUuid);
        return uuid;
      });
    }

    if (existing && library.find(existing)?.trashed_at) library.setTrashed(existing, false);
    if (existing && pending.length === 0) return { smartbook_uuid: existing, saved_cells: [] };
    const smartbook_uuid = await (existing
      ? smartbooks.change(existing, (document) => accept(document.cells))
      : accept([]));
    return { smartbook_uuid, saved_cells: pending.map(({ uuid }) => uuid) };
  });
}

/** The cells, after any that they read and that the Smartbook no longer has. */
function withInputs({ cells }: Services, threadUuid: string, pending: StoredCell[], held: CellSpec[]): StoredCell[] {
  const names = new Set(held.map(({ name }) => name));
  const clash = pending.find(({ name }) => names.has(name));
  if (clash)
    throw new Problem(
      "name-taken",
      `The Smartbook has another cell named "${clash.name}". Rename that one, and save again.`,
    );
  const needed: StoredCell[] = [];
  const visit = (cell: StoredCell | undefined) => {
    if (!cell || names.has(cell.name)) return;
    names.add(cell.name);
    for (const input of cell.inputs) visit(cells.named(threadUuid, input));
    needed.push(cell);
  };
  pending.forEach(visit);
  return needed;
}

function specOf({ engine, store }: Services, cell: StoredCell): Promise<CellSpec> {
  const { kind, name, code, plan, source } = cell;
  // The question is the best title that a request's last table can have.
  const title = store
    .get<{ message: string }>(
      `SELECT requests.document ->> 'message' AS message FROM cells JOIN requests ON requests.uuid = request_uuid
     WHERE cells.uuid = ?1 AND length(message) <= 80 AND NOT EXISTS (SELECT 1 FROM cells AS later
       WHERE later.request_uuid = cells.request_uuid AND later.rowid > cells.rowid AND later.document ->> 'isAside' IS NULL)`,
      cell.uuid,
    )
    ?.message.replace(/^./u, (first) => first.toUpperCase());
  const described = cell.frame?.columns.filter(({ unit, description }) => unit ?? description) ?? [];
  const columns =
    kind === "sql" && described.length > 0
      ? described.map(({ name: column, unit, description }) => ({ name: column, unit, description }))
      : undefined;
  const chart = kind === "chart" ? undefined : cell.chart;
  const tile = cell.isAside ? { hidden: true } : undefined;
  return withReads(engine, { uuid: randomUUID(), kind, name, code, title, chart, plan, columns, source, tile });
}
