import { LRUCache } from "lru-cache";
import { randomUUID } from "node:crypto";
import { Problem } from "../shared/problem.ts";
import type { SmartbookDocument } from "../shared/smartbook.ts";
import type { SmartbookServices } from "./services.ts";

export interface SmartbookRecord {
  uuid: string;
  title: string;
  updated_at: string;
  trashed_at: string | null;
  ask_thread_uuid: string | null;
}

const recordFields = "uuid, title, updated_at, trashed_at, ask_thread_uuid";
/** Edits that come this soon after a version began are part of it. */
const versionSpanMs = 5 * 60_000;
const maxVersions = 200;
const maxUndoSteps = 100;

/** Smartbooks as they are saved, with their history, undo and trash. */
export class Library {
  private readonly services: Pick<SmartbookServices, "store" | "events" | "now">;
  private readonly documents = new LRUCache<string, SmartbookDocument>({ max: 20 });
  private readonly steps = new LRUCache<string, { undo: SmartbookDocument[]; redo: SmartbookDocument[] }>({ max: 20 });

  constructor(services: Library["services"]) {
    this.services = services;
  }

  list(): SmartbookRecord[] {
    return this.services.store.all(`SELECT ${recordFields} FROM smartbooks ORDER BY updated_at DESC, rowid DESC`);
  }

  find(uuid: string): SmartbookRecord | undefined {
    return this.services.store.get(`SELECT ${recordFields} FROM smartbooks WHERE uuid = ?`, uuid);
  }

  record(uuid: string): SmartbookRecord {
    const record = this.find(uuid);
    if (!record) throw unknownSmartbook(uuid);
    if (record.trashed_at) throw new Problem("in-trash", `"${record.title}" is in the trash. Restore it to use it.`);
    return record;
  }

  /** The same object until the Smartbook changes. */
  document(uuid: string): SmartbookDocument {
    this.record(uuid);
    const sql = "SELECT document FROM smartbooks WHERE uuid = ?";
    const document = this.documents.get(uuid) ?? (this.services.store.documents(sql, uuid)[0] as SmartbookDocument);
    this.documents.set(uuid, document);
    return document;
  }

  create(document: SmartbookDocument): string {
    const { store } = this.services;
    const uuid = randomUUID();
    store.transaction(() => {
      store.run("INSERT INTO smartbooks (uuid, title, updated_at, document) VALUES (?, '', '', '{}')", uuid);
      this.write(uuid, document, true);
    });
    return uuid;
  }

  /** With `isMilestone`, the version before stays in the history however recent it is. */
  save(uuid: string, document: SmartbookDocument, isMilestone = false): void {
    const before = this.document(uuid);
    this.write(uuid, document, isMilestone);
    this.steps.set(uuid, { undo: [...this.stepsOf(uuid).undo, before].slice(-maxUndoSteps), redo: [] });
  }

  step(uuid: string, direction: "undo" | "redo"): void {
    const steps = this.stepsOf(uuid);
    const [current, wanted] = [this.document(uuid), steps[direction].at(-1)];
    if (!wanted) return;
    this.write(uuid, wanted, wanted.cells.length < current.cells.length);
    steps[direction].pop();
    steps[direction === "undo" ? "redo" : "undo"].push(current);
  }

  stepsOf(uuid: string) {
    return this.steps.get(uuid) ?? { undo: [], redo: [] };
  }

  /** Newest first. */
  versions(uuid: string): { id: number; saved_at: string; title: string; cell_count: number }[] {
    return this.services.store.all(
      `SELECT id, saved_at, document ->> 'title' AS title, json_array_length(document, '$.cells') AS cell_count
       FROM smartbook_versions WHERE smartbook_uuid = ? ORDER BY id DESC`,
      uuid,
    );
  }

  version(uuid: string, id: number): SmartbookDocument {
    const sql = "SELECT document FROM smartbook_versions WHERE smartbook_uuid = ? AND id = ?";
    const [document] = this.services.store.documents<SmartbookDocument>(sql, uuid, id);
    if (!document)
      throw new Problem("unknown-version", `This Smartbook has no version ${id}. Choose one from its history.`);
    return document;
  }

  setTrashed(uuid: string, isTrashed: boolean): void {
    const { store, events, now } = this.services;
    const changed = store.run(
      "UPDATE smartbooks SET trashed_at = ? WHERE uuid = ?",
      isTrashed ? now().toISOString() : null,
      uuid,
    );
    if (changed === 0) throw unknownSmartbook(uuid);
    events.emit({ topic: "smartbook", uuid });
  }

  delete(uuid: string): void {
    this.services.store.run("DELETE FROM smartbooks WHERE uuid = ?", uuid);
    this.services.events.emit({ topic: "smartbook", uuid });
  }

  private write(uuid: string, document: SmartbookDocument, isMilestone: boolean): void {
    const { store, events, now } = this.services;
    const [json, time] = [JSON.stringify(document), now().toISOString()];
    const since = new Date(now().getTime() - versionSpanMs).toISOString();
    const ofThis = "FROM smartbook_versions WHERE smartbook_uuid = ?1";
    // Read again on next use, because a transaction around this one may yet be rolled back.
    this.documents.delete(uuid);
    store.transaction(() => {
      store.run(
        "UPDATE smartbooks SET title = ?, updated_at = ?, document = ? WHERE uuid = ?",
        document.title,
        time,
        json,
        uuid,
      );
      // The first version is what was saved or imported, and always stays as it was.
      const merge = `UPDATE smartbook_versions SET document = ?2
        WHERE id = (SELECT max(id) ${ofThis}) AND id > (SELECT min(id) ${ofThis}) AND saved_at > ?3`;
      if (!isMilestone && store.run(merge, uuid, json, since) > 0) return;
      store.run(
        "INSERT INTO smartbook_versions (smartbook_uuid, saved_at, document) VALUES (?, ?, ?)",
        uuid,
        time,
        json,
      );
      store.run(
        `DELETE ${ofThis} AND id <= (SELECT id ${ofThis} ORDER BY id DESC LIMIT 1 OFFSET ${maxVersions})`,
        uuid,
      );
    });
    events.emit({ topic: "smartbook", uuid });
  }
}

export function unknownSmartbook(uuid: string): Problem {
  return new Problem(
    "unknown-smartbook",
    `Unknown Smartbook: none has the id ${uuid}. list_threads gives each thread's Smartbook.`,
  );
}
