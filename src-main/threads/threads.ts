import { randomUUID } from "node:crypto";
import { type Caller, canSee, isLimited } from "../shared/caller.ts";
import type { Events } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import { type Thread, untitledThread } from "../shared/request.ts";
import { fold } from "../shared/words.ts";
import type { Store } from "../store/store.ts";

type ThreadRow = Omit<Thread, "thread_uuid"> & { source_ids: string };

/** A deleted thread can be brought back for this long. It is erased at the first start after that. */
const deletedLifeMs = 24 * 3_600_000;

export class Threads {
  private readonly store: Store;
  private readonly events: Events;
  private readonly now: () => Date;

  constructor(store: Store, events: Events, now: () => Date) {
    this.store = store;
    this.events = events;
    this.now = now;
    const cutOff = new Date(now().getTime() - deletedLifeMs).toISOString();
    store.transaction(() => {
      store.run("DELETE FROM cells WHERE container_uuid IN (SELECT uuid FROM threads WHERE deleted_at < ?)", cutOff);
      store.run("DELETE FROM threads WHERE deleted_at < ?", cutOff);
    });
  }

  /** A thread with no title takes its first question as one. */
  create(caller: Caller, title = ""): Thread {
    const uuid = randomUUID();
    this.store.run(
      "INSERT INTO threads (uuid, title, created_by, updated_at) VALUES (?, ?, ?, ?)",
      uuid,
      title,
      caller.name,
      this.now().toISOString(),
    );
    this.events.emit({ topic: "thread", uuid });
    return this.get(caller, uuid);
  }

  /** A thread that drew on a source the caller cannot see is, to that caller, not there. */
  get(caller: Caller, uuid: string): Thread {
    const row = this.store.get<ThreadRow>("SELECT * FROM threads WHERE uuid = ? AND deleted_at IS NULL", uuid);
    if (row && isVisible(caller, row)) return present(row);
    throw unknownThread(uuid);
  }

  /** Newest first. The query is looked for in titles and questions. */
  list(caller: Caller, query: string, limit: number): Thread[] {
    const rows = this.store.iterate<ThreadRow>(
      `SELECT * FROM threads WHERE deleted_at IS NULL AND (?1 = '' OR instr(fold(title), ?1)
         OR EXISTS (SELECT 1 FROM requests WHERE thread_uuid = threads.uuid AND instr(fold(document ->> 'message'), ?1)))
       ORDER BY updated_at DESC, rowid DESC`,
      fold(query),
    );
    return rows
      .filter((row) => isVisible(caller, row))
      .take(limit)
      .map(present)
      .toArray();
  }

  /** Those of these threads that exist. For the user alone. */
  among(uuids: string[]): Thread[] {
    const sql = "SELECT * FROM threads WHERE deleted_at IS NULL AND uuid IN (SELECT value FROM json_each(?))";
    return this.store.all<ThreadRow>(sql, JSON.stringify(uuids)).map(present);
  }

  rename(uuid: string, title: string): void {
    this.store.run("UPDATE threads SET title = ? WHERE uuid = ?", title, uuid);
    this.events.emit({ topic: "thread", uuid });
  }

  setDeleted(uuid: string, isDeleted: boolean): void {
    const changed = this.store.run(
      "UPDATE threads SET deleted_at = ? WHERE uuid = ?",
      isDeleted ? this.now().toISOString() : null,
      uuid,
    );
    if (changed === 0) throw unknownThread(uuid);
    this.events.emit({ topic: "thread", uuid });
  }

  /** Records that the thread changed, and which sources it has now drawn on. */
  touch(uuid: string, { sourceIds = [], title = "" }: { sourceIds?: readonly string[]; title?: string } = {}): void {
    this.store.run(
      `UPDATE threads SET updated_at = ?1, title = iif(title = '', ?2, title),
         source_ids = (SELECT json_group_array(value) FROM (SELECT value FROM json_each(source_ids) UNION SELECT value FROM json_each(?3)))
       WHERE uuid = ?4`,
      this.now().toISOString(),
      title,
      JSON.stringify(sourceIds),
      uuid,
    );
    this.events.emit({ topic: "thread", uuid });
  }
}

function unknownThread(uuid: string): Problem {
  return new Problem("unknown-thread", `Unknown thread: none has the id ${uuid}. Call list_threads, or create_thread.`);
}

function isVisible(caller: Caller, row: ThreadRow): boolean {
  if (!isLimited(caller)) return true;
  const marks = JSON.parse(row.source_ids) as string[];
  // Until another's thread has drawn on a source, nothing says what its title and questions are about.
  return marks.length === 0 ? row.created_by === caller.name : canSee(caller, marks);
}

function present({ uuid, title, created_by, updated_at, smartbook_uuid }: ThreadRow): Thread {
  return { uuid, thread_uuid: uuid, title: title || untitledThread[0], created_by, updated_at, smartbook_uuid };
}
