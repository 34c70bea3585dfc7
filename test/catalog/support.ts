import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openDuckDb } from "../../src-main/engine/duckdb.ts";
import { quoteText } from "../../src-main/engine/quote.ts";
import { user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";

/** A test owner, with ways to make sources from SQL and to ask its catalog. */
export async function catalogOwner() {
  const owner = await testOwner();
  return Object.assign(owner, {
    async addQuery(name: string, select: string) {
      const file = path.join(owner.files.folder, `${name}.parquet`);
      const instance = await openDuckDb(":memory:", {});
      const connection = await instance.connect();
      await connection.run(`COPY (${select}) TO ${quoteText(file)}`);
      connection.closeSync();
      instance.closeSync();
      return owner.call("add_source", { path: file });
    },
    addSqlite(name: string, script: string) {
      const file = path.join(owner.files.folder, `${name}.sqlite`);
      const db = new DatabaseSync(file, { enableForeignKeyConstraints: false });
      db.exec(`BEGIN; ${script}; COMMIT`);
      db.close();
      return owner.call("add_source", { path: file });
    },
    search: (query: string, limit?: number) => owner.call("search_data", { query, limit }),
    retrieve: (query: string, limit = 15) =>
      owner.services.catalog.retrieve(owner.services.sources.viewFor(user), query, limit, new AbortController().signal),
  });
}
