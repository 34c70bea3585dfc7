import { gunzipSync, gzipSync } from "node:zlib";
import type { Store } from "../store/store.ts";

export interface ModelRecord {
  model: string;
  sent_at: string;
  body: string;
}

/** Exactly what went to a model, for each request. Keys travel in headers, which are not kept. */
export class ModelRecords {
  private readonly store: Store;
  private readonly now: () => Date;

  constructor(store: Store, now: () => Date) {
    this.store = store;
    this.now = now;
  }

  add(requestUuid: string, model: string, body: string): void {
    // Compressed, because every step of a conversation sends all the earlier ones again.
    this.store.run(
      "INSERT INTO model_records VALUES (?, ?, ?, ?)",
      requestUuid,
      model,
      this.now().toISOString(),
      gzipSync(body),
    );
  }

  of(requestUuid: string): ModelRecord[] {
    return this.store
      .all<{ model: string; sent_at: string; body: Uint8Array }>(
        "SELECT model, sent_at, body FROM model_records WHERE request_uuid = ? ORDER BY rowid",
        requestUuid,
      )
      .map((row) => ({ ...row, body: gunzipSync(row.body).toString() }));
  }
}
