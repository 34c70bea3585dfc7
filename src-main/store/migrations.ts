import { accessTables } from "./format-1/access.ts";
import { catalogTables } from "./format-1/catalog.ts";
import { analystTables } from "./format-1/analyst.ts";
import { dataTables } from "./format-1/data.ts";
import { pluginTables } from "./format-1/plugins.ts";
import { pythonTables } from "./format-1/python.ts";
import { smartbookTables } from "./format-1/smartbooks.ts";
import { threadTables } from "./format-1/threads.ts";

/** Entry N takes saved state from format N to N + 1. A released entry never changes: add another. */
export const migrations: string[] = [
  [
    dataTables,
    catalogTables,
    threadTables,
    analystTables,
    smartbookTables,
    pythonTables,
    pluginTables,
    accessTables,
  ].join(";"),
];
