import { randomUUID } from "node:crypto";
import { type Caller, canSee } from "../shared/caller.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue } from "../shared/promises.ts";
import type { Thread } from "../shared/request.ts";
import type { Smartbook } from "../shared/smartbook.ts";
import { presentCell } from "../threads/stored-cell.ts";
import type { WorkspaceServices } from "../threads/workspace.ts";

/** A Smartbook holds its own copies of a thread's cells, so running it never changes a result that an answer cites. */
export class Smartbooks {
  private readonly services: WorkspaceServices;
  private readonly runs = new KeyedQueue();

  constructor(services: WorkspaceServices) {
    this.services = services;
  }

  /** Accepts the thread's pending cells into its Smartbook, which the first save creates. */
  saveThread(thread: Thread): { smartbook_uuid: string; saved_cells: string[] } {
    const { store, cells, threads } = this.services;
    const pending = cells.in(thread.uuid).filter(({ status }) => status === "pending");
    if (pending.length === 0 && !thread.smartbook_uuid) {
      throw new Problem(
        "nothing-to-save",
        "This thread has no results to save yet. Ask a question or run SQL in it first.",
      );
    }
    const uuid = thread.smartbook_uuid ?? randomUUID();
    store.transaction(() => {
      store.run("INSERT OR IGNORE INTO smartbooks VALUES (?, ?, '')", uuid, thread.title);
      store.run("UPDATE threads SET smartbook_uuid = ? WHERE uuid = ?", uuid, thread.uuid);
      for (const cell of pending) {
        cells.save(thread.uuid, { ...cell, status: "saved" });
        cells.save(uuid, { ...cell, uuid: randomUUID(), status: undefined });
      }
      threads.touch(thread.uuid);
      this.touch(uuid);
    });
    return { smartbook_uuid: uuid, saved_cells: pending.map((cell) => cell.uuid) };
  }

  list(): Omit<Smartbook, "cells">[] {
    return this.services.store.all("SELECT uuid, title, updated_at FROM smartbooks ORDER BY updated_at DESC");
  }

  get(caller: Caller, uuid: string): Smartbook {
    const row = this.services.store.get<Omit<Smartbook, "cells">>(
      "SELECT uuid, title, updated_at FROM smartbooks WHERE uuid = ?",
      uuid,
    );
    const cells = this.services.cells.in(uuid);
    if (row && cells.every(({ sourceIds }) => canSee(caller, sourceIds)))
      return { ...row, cells: cells.map((cell) => presentCell(cell)) };
    throw new Problem(
      "unknown-smartbook",
      `Unknown Smartbook: none has the id ${uuid}. list_threads gives each thread's Smartbook.`,
    );
  }

  /** Runs every cell on today's data. A cell only reads earlier ones, so their order is enough. */
  run(caller: Caller, uuid: string, job: Job): Promise<Smartbook> {
    const { cells, runner } = this.services;
    this.get(caller, uuid);
    return this.runs.run(uuid, async () => {
      for (const cell of cells.in(uuid)) {
        job.progress({ message: `Running ${cell.name}` });
        const result = await runner.run(
          { sql: cell.code, caller, findDataframe: cells.dataframesIn(caller, uuid) },
          job,
        );
        cells.save(uuid, { ...cell, ...result });
      }
      this.touch(uuid);
      return this.get(caller, uuid);
    });
  }

  private touch(uuid: string): void {
    this.services.store.run(
      "UPDATE smartbooks SET updated_at = ? WHERE uuid = ?",
      this.services.now().toISOString(),
      uuid,
    );
    this.services.events.emit({ topic: "smartbook", uuid });
  }
}
