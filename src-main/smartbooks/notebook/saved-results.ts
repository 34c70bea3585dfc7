import { LRUCache } from "lru-cache";
import type { CellSpec } from "../../shared/smartbook.ts";
import type { Cells } from "../../threads/cells.ts";
import type { CellResult, Results } from "./cell-result.ts";

/** The results of Smartbooks and publications. Those in use stay in memory, since every edit and click reads them all. */
export class SavedResults {
  private readonly cells: Cells;
  private readonly loaded = new LRUCache<string, Map<string, CellResult>>({ max: 12 });

  constructor(cells: Cells) {
    this.cells = cells;
  }

  of(containerUuid: string): Results {
    return this.load(containerUuid);
  }

  put(containerUuid: string, result: CellResult): void {
    const results = this.load(containerUuid);
    const replaced = results.get(result.uuid);
    if (replaced === result) return;
    this.cells.save(containerUuid, result);
    results.set(result.uuid, result);
    if (replaced?.frame !== result.frame) this.cells.release(replaced?.frame);
  }

  /** Drops the results of cells that are gone, and renames those whose cells were renamed. */
  keepOnly(containerUuid: string, cells: readonly CellSpec[]): void {
    const names = new Map(cells.map(({ uuid, name }) => [uuid, name]));
    const results = this.load(containerUuid);
    const changed = [...results.values()].filter(({ uuid, name }) => names.get(uuid) !== name);
    for (const result of changed) {
      this.cells.remove(result);
      results.delete(result.uuid);
    }
    for (const result of changed) {
      const name = names.get(result.uuid);
      if (name) this.put(containerUuid, { ...result, name });
    }
  }

  private load(containerUuid: string): Map<string, CellResult> {
    const results =
      this.loaded.get(containerUuid) ?? new Map(this.cells.in(containerUuid).map((cell) => [cell.uuid, cell]));
    this.loaded.set(containerUuid, results);
    return results;
  }
}
