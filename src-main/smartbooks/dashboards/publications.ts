import type { SmartbookDocument } from "../../shared/smartbook.ts";
import type { DashboardOutline } from "../../shared/smartbooks/dashboard.ts";
import type { SavedResults } from "../notebook/saved-results.ts";
import type { SmartbookServices } from "../services.ts";
import type { DataModel } from "./data-model.ts";

/** A version of a dashboard that later edits do not disturb. Each publisher of a Smartbook has at most one. */
export interface Publication {
  uuid: string;
  smartbook_uuid: string;
  /** The secret part of its address. */
  address: string;
  /** A live version runs with this caller's rights as they are at the time. */
  publisher: { id: string; name: string };
  published_at: string;
  document: SmartbookDocument;
  canDrill: boolean;
  /** When its data was read, as of its last good refresh. */
  sources: DashboardOutline["sources"];
  /** Set on a frozen version, whose tables are kept among its results. */
  frozenModel?: DataModel;
}

export class Publications {
  private readonly services: Pick<SmartbookServices, "store" | "events">;
  private readonly results: SavedResults;

  constructor(services: Publications["services"], results: SavedResults) {
    this.services = services;
    this.results = results;
  }

  of(smartbookUuid: string): Publication[] {
    return this.services.store.documents(
      "SELECT document FROM publications WHERE smartbook_uuid = ? ORDER BY rowid",
      smartbookUuid,
    );
  }

  /** Nothing while its Smartbook is in the trash. */
  at(address: string): Publication | undefined {
    return this.services.store.documents<Publication>(
      `SELECT publications.document FROM publications JOIN smartbooks ON smartbooks.uuid = smartbook_uuid
       WHERE address = ? AND trashed_at IS NULL`,
      address,
    )[0];
  }

  exists({ uuid }: Publication): boolean {
    return this.services.store.get("SELECT 1 FROM publications WHERE uuid = ?", uuid) !== undefined;
  }

  save(publication: Publication): void {
    const { uuid, smartbook_uuid, address } = publication;
    const sql =
      "INSERT INTO publications VALUES (?, ?, ?, ?) ON CONFLICT (uuid) DO UPDATE SET document = excluded.document";
    this.services.store.run(sql, uuid, smartbook_uuid, address, JSON.stringify(publication));
    this.services.events.emit({ topic: "smartbook", uuid: smartbook_uuid });
  }

  remove({ uuid, smartbook_uuid }: Publication): void {
    this.services.store.transaction(() => {
      this.results.keepOnly(uuid, []);
      this.services.store.run("DELETE FROM publications WHERE uuid = ?", uuid);
    });
    this.services.events.emit({ topic: "smartbook", uuid: smartbook_uuid });
  }
}
