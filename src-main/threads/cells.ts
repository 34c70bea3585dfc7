import { LRUCache } from "lru-cache";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Dataframe } from "../engine/dataframe.ts";
import type { FindDataframe } from "../query/lineage.ts";
import { type Caller, canSee } from "../shared/caller.ts";
import { Problem } from "../shared/problem.ts";
import type { Store } from "../store/store.ts";
import type { StoredCell } from "./stored-cell.ts";

const looseCellLifeMs = 3_600_000;
const releasedFileLifeMs = 60_000;
const looseCellBudgetBytes = 64 * 2 ** 20;
const looseFileBudgetBytes = 2 * 2 ** 30;

/** The cells of threads and Smartbooks (their containers), and for an hour those that belong to neither. */
export class Cells {
  private readonly store: Store;
  private readonly files: DataframeFiles;
  private readonly loose: LRUCache<string, StoredCell>;

  constructor(store: Store, files: DataframeFiles, now: () => Date) {
    this.store = store;
    this.files = files;
    this.loose = new LRUCache({
      ttl: looseCellLifeMs,
      ttlResolution: 0,
      perf: { now: () => now().getTime() },
      maxSize: looseCellBudgetBytes,
      sizeCalculation: ({ frame }) => 500 + (frame ? weightOf(frame, files) : 0),
      dispose: ({ frame }) => void (frame?.inFile && files.remove(frame.id)),
    });
    // Files of loose cells, and of cells that a crash kept from being saved, have no owner after a restart.
    const owned = store.all<{ id: string }>("SELECT frame_file AS id FROM cells WHERE frame_file IS NOT NULL");
    files.keepOnly(new Set(owned.map(({ id }) => id)));
  }

  keepLoose(cell: StoredCell): void {
    if (cell.frame?.inFile) this.loose.purgeStale();
    this.loose.set(cell.uuid, cell);
  }

  save(containerUuid: string, cell: StoredCell, requestUuid: string | null = null): void {
    this.store.run(
      `INSERT INTO cells (uuid, container_uuid, request_uuid, name, frame_file, document) VALUES (?, ?, ?, ?, ?, ?)
       ON CONFLICT (uuid) DO UPDATE SET name = excluded.name, frame_file = excluded.frame_file, document = excluded.document`,
      cell.uuid,
      containerUuid,
      requestUuid,
      cell.name,
      cell.frame?.inFile ? cell.frame.id : null,
      JSON.stringify(cell),
    );
  }

  /** Rewrites a cell where it is. Returns its container, if it has one. */
  replace(cell: StoredCell): string | undefined {
    const row = this.store.get<{ uuid: string }>("SELECT container_uuid AS uuid FROM cells WHERE uuid = ?", cell.uuid);
    if (row) this.save(row.uuid, cell);
    else this.loose.set(cell.uuid, cell, { noDisposeOnSet: true });
    return row?.uuid;
  }

  remove({ uuid, frame }: StoredCell): void {
    this.store.run("DELETE FROM cells WHERE uuid = ?", uuid);
    this.release(frame);
  }

  /** Deletes a dataframe's file unless a saved cell holds it. It waits, because a query may be about to read it. */
  release(frame: Dataframe | undefined): void {
    if (!frame?.inFile) return;
    const { id } = frame;
    const remove = async () => {
      if (!this.store.get("SELECT 1 FROM cells WHERE frame_file = ?", id)) await this.files.remove(id);
    };
    // Whatever is left behind is swept up at the next start.
    setTimeout(() => void remove().catch(() => {}), releasedFileLifeMs).unref();
  }

  get(caller: Caller, uuid: string): StoredCell {
    const cell =
      this.loose.get(uuid) ??
      this.store.documents<StoredCell>(
        `SELECT document FROM cells WHERE uuid = ?
           AND NOT EXISTS (SELECT 1 FROM threads WHERE threads.uuid = container_uuid AND deleted_at IS NOT NULL)`,
        uuid,
      )[0];
    if (cell && canSee(caller, cell.sourceIds)) return cell;
    throw new Problem(
      "unknown-cell",
      `Unknown cell: none has the id ${uuid}. If it was outside a thread, it has expired: those are kept for an hour, while there is room. Run its query again.`,
    );
  }

  /** Oldest first; with a limit, the latest ones. */
  in(containerUuid: string, limit = -1): StoredCell[] {
    return this.store
      .documents<StoredCell>(
        "SELECT document FROM cells WHERE container_uuid = ? ORDER BY rowid DESC LIMIT ?",
        containerUuid,
        limit,
      )
      .toReversed();
  }

  ofRequest(requestUuid: string): StoredCell[] {
    return this.store.documents("SELECT document FROM cells WHERE request_uuid = ? ORDER BY rowid", requestUuid);
  }

  named(containerUuid: string, name: string): StoredCell | undefined {
    return this.store.documents<StoredCell>(
      "SELECT document FROM cells WHERE container_uuid = ? AND name = ?",
      containerUuid,
      name,
    )[0];
  }

  /** A thread shares its names with its Smartbook, so that saving never has to rename a cell. */
  namesIn(containerUuid: string): Set<string> {
    const rows = this.store.all<{ name: string }>(
      `SELECT name FROM cells WHERE container_uuid = ?1 UNION ALL
       SELECT cell.value ->> 'name' FROM smartbooks, json_each(document, '$.cells') AS cell
       WHERE uuid = (SELECT smartbook_uuid FROM threads WHERE uuid = ?1)`,
      containerUuid,
    );
    return new Set(rows.map(({ name }) => name));
  }

  /** Questions that are asked inside a Smartbook read its cells as they are now. */
  dataframesIn(caller: Caller, containerUuid: string): FindDataframe {
    return (name) => {
      const smartbook = this.store.get<{ uuid: string }>(
        "SELECT uuid FROM smartbooks WHERE ask_thread_uuid = ?",
        containerUuid,
      );
      const cell = (smartbook && this.named(smartbook.uuid, name)) ?? this.named(containerUuid, name);
      return cell?.frame && canSee(caller, cell.sourceIds) ? { ...cell, frame: cell.frame } : undefined;
    };
  }
}

/** A file takes the share of the budget that it takes of the cap on disk. One past the cap is kept, almost alone. */
function weightOf(frame: Dataframe, files: DataframeFiles): number {
  const share = frame.inFile ? Math.min(0.9, files.bytesOf(frame.id) / looseFileBudgetBytes) : 0;
  return (frame.head.length + 2) * frame.columns.length * 24 + Math.ceil(share * looseCellBudgetBytes);
}
