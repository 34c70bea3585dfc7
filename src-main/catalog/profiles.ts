import type { ColumnProfile } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import { isLabelName } from "../shared/words.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import type { Facts } from "./facts.ts";
import { isPrimaryKey, uniquenessOf } from "./joins/keys.ts";
import { columnsPerBatch, profileColumns } from "./profile-table.ts";
import type { Reading, TableRows } from "./table-rows.ts";

const maxKeyCheckedRows = 10_000_000;

/** Column profiles, each computed once: when it is first needed, or in the background. */
export class Profiles {
  private readonly facts: Facts;
  private readonly rows: TableRows;
  private readonly turns = new KeyedQueue();

  constructor(facts: Facts, rows: TableRows) {
    this.facts = facts;
    this.rows = rows;
  }

  known(table: VisibleTable, column: string): ColumnProfile | undefined {
    const isEmpty = table.row_count === 0 && !table.remote;
    if (isEmpty) return { name: column, nulls: 0, distinct: 0, unique: false, min: null, max: null };
    return this.facts.get(table, `profile ${column}`);
  }

  async of(view: SourceView, table: VisibleTable, columns: Column[], signal: AbortSignal): Promise<ColumnProfile[]> {
    const known = ({ name }: Column) => this.known(table, name);
    const missing = columns.filter((column) => !known(column));
    for (let start = 0; start < missing.length; start += columnsPerBatch) {
      // A batch at a time, so that a question gets its turn among the background's batches.
      const turn = this.turns.run(`${table.source.version} ${table.name}`, async () => {
        const batch = missing.slice(start, start + columnsPerBatch).filter((column) => !known(column));
        if (batch.length === 0) return;
        const profiles = await this.rows.read(view, signal, (reading) => this.compute(reading, table, batch));
        this.facts.set(
          table,
          profiles.map((profile) => [`profile ${profile.name}`, profile]),
        );
      });
      await unlessAborted(turn, signal);
    }
    return columns.flatMap((column) => known(column) ?? []);
  }

  private async compute(reading: Reading, table: VisibleTable, columns: Column[]): Promise<ColumnProfile[]> {
    const profiles = await profileColumns(reading.connection, await reading.rowsOf(table), columns, table.row_count);
    // A sample cannot show that a column is the table's key, which tells two customers of one name apart.
    for (const profile of profiles.filter(({ sampled, nulls }) => sampled && nulls === 0)) {
      const key = { table, columns: [profile.name] };
      const isWorthChecking =
        !table.remote &&
        table.row_count <= maxKeyCheckedRows &&
        profile.distinct === table.row_count &&
        isLabelName(profile.name);
      profile.unique =
        isPrimaryKey(key) || (isWorthChecking && (await uniquenessOf(this.facts, reading, key)) === "unique");
    }
    return profiles;
  }
}
