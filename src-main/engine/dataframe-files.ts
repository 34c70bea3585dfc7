import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { link, rename, rm } from "node:fs/promises";
import path from "node:path";
import { Problem } from "../shared/problem.ts";
import { type Dataframe, fitRows, type Page, type PageLimits } from "./dataframe.ts";
import { type BoundValues, selectRows } from "./duckdb.ts";
import { exactRows } from "./exact-values.ts";
import type { Session } from "./query-database.ts";
import { quoteName, quoteText } from "./quote.ts";

export interface PageRequest extends PageLimits {
  offset: number;
}

/**
 * Results on disk, as Parquet with columns `c0`, `c1`… A query database cannot reach this folder:
 * a file is linked into the database's own folder once its caller is known to be allowed to read it.
 */
export class DataframeFiles {
  private readonly folder: string;

  constructor(homeFolder: string) {
    this.folder = path.join(homeFolder, "dataframes");
    mkdirSync(this.folder, { recursive: true });
  }

  /** Stores the rows of `relation`, each column cast to its storage type. */
  async write(session: Session, relation: string, storageTypes: string[], values?: BoundValues) {
    const id = randomUUID();
    const draft = path.join(session.folder, `${id}.draft`);
    const names = storageTypes.map((_, index) => `c${index}`);
    const select = `SELECT ${storageTypes.map((type, index) => `c${index}::${type} AS c${index}`).join(", ")}`;
    // A writer buffers a whole row group, so wide results get shorter ones.
    const rowGroupSize = Math.max(2048, Math.min(122_880, Math.floor(4_000_000 / names.length)));
    const options = `FORMAT parquet, ROW_GROUP_SIZE ${rowGroupSize}`;
    session.scratchFiles.push(draft);
    const copy = `COPY (${select} FROM ${relation} AS result(${names.join(", ")})) TO ${quoteText(draft)} (${options})`;
    await session.connection.run(copy, values);
    const counted = await selectRows<[number]>(session.connection, `SELECT count(*) FROM read_parquet($1)`, [draft]);
    await rename(draft, this.pathOf(id));
    return { id, rowCount: counted[0]?.[0] ?? 0 };
  }

  /** SQL for the dataframe's rows, under their own names and types, that this session can run. */
  async select(session: Session, frame: Dataframe): Promise<string> {
    const fields = frame.columns.map(({ name, type }, index) => {
      const stored = frame.inFile ? `c${index}` : `fields[${index + 1}]`;
      return `${stored}::${type} AS ${quoteName(name)}`;
    });
    const rows = frame.inFile
      ? `read_parquet(${quoteText(await this.reach(session, frame.id))})`
      : `unnest(${quoteText(JSON.stringify(frame.head))}::JSON::VARCHAR[][]) AS stored(fields)`;
    return `SELECT ${fields.join(", ")} FROM ${rows}`;
  }

  /** Makes the dataframe readable by `name` for the rest of the session. */
  async expose(session: Session, name: string, frame: Dataframe): Promise<void> {
    session.discard();
    await session.connection.run(`CREATE TEMP VIEW ${quoteName(name)} AS ${await this.select(session, frame)}`);
  }

  async page(session: Session, frame: Dataframe, request: PageRequest): Promise<Page> {
    const fields = frame.columns.map(({ type }, index) => `c${index}::${type}`).join(", ");
    const file = quoteText(await this.reach(session, frame.id));
    const result = await session.connection.run(
      `SELECT ${fields} FROM read_parquet(${file}, file_row_number = true)
       WHERE file_row_number >= $1::BIGINT AND file_row_number < $2::BIGINT`,
      [BigInt(request.offset), BigInt(request.offset + request.rows)],
    );
    return fitRows(exactRows(await result.fetchAllChunks(), result.columnTypes()), request);
  }

  /** Takes over a Parquet file that is already in the stored form. */
  async adopt(file: string): Promise<string> {
    const id = randomUUID();
    await rename(file, this.pathOf(id));
    return id;
  }

  async linkTo(id: string, target: string): Promise<void> {
    if (!existsSync(this.pathOf(id))) {
      throw new Problem("result-missing", "This result's file is no longer in the data folder. Run its query again.");
    }
    await link(this.pathOf(id), target);
  }

  bytesOf(id: string): number {
    return statSync(this.pathOf(id), { throwIfNoEntry: false })?.size ?? 0;
  }

  async remove(id: string): Promise<void> {
    await rm(this.pathOf(id), { force: true });
  }

  keepOnly(ids: Set<string>): void {
    for (const file of readdirSync(this.folder)) {
      if (!ids.has(path.basename(file, ".parquet"))) rmSync(path.join(this.folder, file), { force: true });
    }
  }

  private pathOf(id: string): string {
    return path.join(this.folder, `${id}.parquet`);
  }

  private async reach(session: Session, id: string): Promise<string> {
    const linked = path.join(session.folder, `${randomUUID()}.parquet`);
    await this.linkTo(id, linked);
    session.scratchFiles.push(linked);
    return linked;
  }
}
