import { quoteName, quoteText } from "../../engine/quote.ts";
import type { Source, SourceTable } from "../../shared/source.ts";
import { slug, uniqueNames } from "../../shared/words.ts";
import type { Reader } from "../reader.ts";
import type { Address } from "./address.ts";
import { connectorFor } from "./connectors.ts";
import { inspectServer, sourceTables } from "./describe-server.ts";
import type { Server } from "./server.ts";

export function defaultName({ database }: Address): string {
  return slug(database, "database");
}

/** Reads the shapes of a server's tables, and none of their rows. */
export function serverReader(address: Address, serverNamed: (sourceName: string) => Server): Reader {
  let details: Partial<Source> = {};
  return {
    defaultName: defaultName(address),
    citation: `${address.database} (${connectorFor(address.dialect).title} at ${address.host})`,
    // The data is read anew by every query, so there is no copy to go stale.
    fingerprint: () => "live",
    async load(connection, sourceName, job) {
      const server = serverNamed(sourceName);
      const inspected = await inspectServer(server, job.signal);
      const tables = await sourceTables(server, inspected.tables, job);
      await connection.run(["BEGIN", ...tables.map((table) => stub(table, sourceName)), "COMMIT"].join(";"));
      details = { tables, login_warnings: [...inspected.warnings, ...server.notes] };
    },
    details: () => details,
  };
}

/** DuckDB can describe this and bind SQL against it. Reading it fails, where an empty table would give a wrong answer. */
function stub({ name, columns }: SourceTable, sourceName: string): string {
  const names = uniqueNames(columns.map((column) => column.name));
  const fields = columns.map(({ type }, index) => `NULL::${type} AS ${quoteName(names[index] ?? "")}`);
  const refusal = quoteText(
    `${name} is on the server "${sourceName}". Query it there first, with a plain SELECT, and use that result here.`,
  );
  return `CREATE VIEW ${quoteName(name)} AS SELECT ${fields.join(", ")} FROM (SELECT 1 WHERE error(${refusal}) LIMIT 1) AS stub`;
}
