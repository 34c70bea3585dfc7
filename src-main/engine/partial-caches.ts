import { randomUUID } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { remember } from "../shared/promises.ts";
import { openDuckDb } from "./duckdb.ts";
import type { Attachment } from "./query-database.ts";
import { quoteName, quoteText } from "./quote.ts";

/**
 * Copies of caches without their hidden columns. A query database attaches the copy in place of the cache, so no
 * SQL can reach those columns: a view over the whole cache would leave it open to anyone who learned its name.
 */
export class PartialCaches {
  private readonly folder: string;
  private readonly copies = new Map<string, Map<string, Promise<string>>>();

  constructor(folder: string) {
    this.folder = folder;
  }

  /** What to attach in its place. Each copy is made once. */
  async resolve(attachment: Attachment, memoryLimitMb: number): Promise<Attachment> {
    const { name, file, only } = attachment;
    if (!only) return attachment;
    const ofFile = this.copies.get(file) ?? new Map<string, Promise<string>>();
    this.copies.set(file, ofFile);
    return { name, file: await remember(ofFile, JSON.stringify(only), () => this.copy(file, only, memoryLimitMb)) };
  }

  async deleteCopiesOf(file: string): Promise<void> {
    const copies = [...(this.copies.get(file)?.values() ?? [])];
    this.copies.delete(file);
    await Promise.allSettled(copies.map(async (copy) => rm(await copy, { force: true })));
  }

  private async copy(file: string, tables: NonNullable<Attachment["only"]>, memoryLimitMb: number): Promise<string> {
    await mkdir(this.folder, { recursive: true });
    const copy = path.join(this.folder, `${randomUUID()}.duckdb`);
    const instance = await openDuckDb(copy, { memory_limit: `${memoryLimitMb}MiB` });
    const connection = await instance.connect();
    try {
      await connection.run(`ATTACH ${quoteText(file)} AS whole (READ_ONLY)`);
      for (const { table, columns } of tables) {
        const name = quoteName(table);
        await connection.run(
          `CREATE TABLE ${name} AS SELECT ${columns.map(quoteName).join(", ")} FROM whole.main.${name}`,
        );
      }
      await connection.run("CHECKPOINT");
    } finally {
      connection.closeSync();
      instance.closeSync();
    }
    return copy;
  }
}
