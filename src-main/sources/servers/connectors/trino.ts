import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { text as readText } from "node:stream/consumers";
import { setTimeout as pause } from "node:timers/promises";
import { quoteText } from "../../../engine/quote.ts";
import { within } from "../../../shared/promises.ts";
import type { Connector, Fault, Login, RowSink, ServerConnection } from "../connector.ts";
import { blobText, decimalType, hostAndPort } from "../spelling.ts";

export const trino: Connector = {
  dialect: "trino",
  title: "Trino",
  aliases: [],
  defaultPort: 8080,
  syntax: {
    quote: '"',
    text: /'[^']*(?:''[^']*)*'/y,
    lineComment: /--[^\n\r]*/y,
    nestsComments: false,
    quoteText,
    // These hand text to the database behind a catalog, outside Trino's read-only transaction.
    refusesFunction: (name) => /^(query|raw_query|native_query|procedure|execute|sheet|load|unload)$/.test(name),
    secretTables: [],
  },
  planSql: {
    truncate: (sql, grain) => `date_trunc('${grain}', CAST(${sql} AS date))`,
    addToDate: (sql, count, unit) => `date_add('${unit}', ${count}, CAST(${sql} AS date))`,
    datePart: (sql, part) => `${part === "weekday" ? "day_of_week" : part.replace("_of_year", "")}(${sql})`,
    toDouble: (sql) => `CAST(${sql} AS double)`,
    // A decimal's average would be rounded to the column's scale.
    average: (sql) => `(CAST(sum(${sql}) AS double) / count(${sql}))`,
    // Trino's own percentiles are approximate.
    median(sql) {
      const sorted = `array_sort(array_agg(CAST(${sql} AS double)))`;
      return `((element_at(${sorted}, greatest(1, (count(${sql}) + 1) / 2)) + element_at(${sorted}, count(${sql}) / 2 + 1)) / 2)`;
    },
    same: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,
    sortKey: (sql, direction) => (direction === "asc" ? sql : `${sql} DESC`),
  },
  hints:
    "integer / integer drops the remainder, so CAST to double first; write dates as DATE '2024-01-31'; there is no :: or ILIKE.",
  foldedSql: (sql) => `lower(regexp_replace(normalize(CAST(${sql} AS varchar), NFKD), '\\p{M}'))`,
  open,

  async listTables(ask, { schema }) {
    const columns = await ask<[string, string, string, string]>(
      `SELECT table_schema, table_name, column_name, data_type FROM information_schema.columns
       WHERE table_schema ${schema ? `= ${quoteText(schema.toLowerCase())}` : "<> 'information_schema'"} ORDER BY 1, 2, ordinal_position`,
    );
    return [...Map.groupBy(columns, (column) => JSON.stringify(column.slice(0, 2))).values()].map((own) => ({
      schema: own[0]?.[0] ?? "",
      name: own[0]?.[1] ?? "",
      isInDefaultSchema: schema !== undefined,
      estimatedRows: undefined,
      columns: own.map(([, , name, type]) => ({ name, type: typeOf(type) })),
      foreignKeys: [],
    }));
  },

  async estimateRows(ask, table) {
    // The last row sums up the table.
    return Number((await ask(`SHOW STATS FOR ${table}`)).at(-1)?.[4]) || undefined;
  },

  async listPrivileges(ask) {
    // Most catalogs keep no grants, and then there is nothing to go by.
    const grants = await ask(
      `SELECT 1 FROM information_schema.table_privileges
       WHERE grantee = current_user AND privilege_type IN ('INSERT', 'UPDATE', 'DELETE') LIMIT 1`,
    ).catch(() => []);
    return grants.length > 0 ? ["can change data"] : [];
  },

  faultOf: (error) => faults[error.code ?? ""] ?? ("isFromServer" in error ? "query-failed" : undefined),
};

const faults: Record<string, Fault> = {
  EPROTO: "no-tls",
  ERR_SSL_WRONG_VERSION_NUMBER: "no-tls",
  HTTP_401: "login-refused",
  HTTP_403: "login-refused",
  CATALOG_NOT_FOUND: "unknown-database",
  SERVER_SHUTTING_DOWN: "connection-lost",
  READ_ONLY_VIOLATION: "not-allowed",
  PERMISSION_DENIED: "not-allowed",
  SYNTAX_ERROR: "syntax-error",
  FUNCTION_NOT_FOUND: "syntax-error",
  TABLE_NOT_FOUND: "unknown-table",
  COLUMN_NOT_FOUND: "unknown-column",
  EXCEEDED_TIME_LIMIT: "time-limit",
};

function typeOf(type: string): string {
  const [, name = "", size = "3", scale, zone] = /^(\w+)(?:\((\d+)(?:, ?(\d+))?\))?( with time zone)?/.exec(type) ?? [];
  if (name === "decimal") return decimalType(Number(size), Number(scale));
  if (/^(boolean|(tiny|small|big)int|integer|double|date|uuid|json)$/.test(name)) return name.toUpperCase();
  // Finer times than DuckDB holds stay as text.
  if (name === "timestamp" && Number(size) <= 6) return zone ? "TIMESTAMP WITH TIME ZONE" : "TIMESTAMP";
  if (name === "timestamp" && Number(size) <= 9 && !zone) return "TIMESTAMP_NS";
  if (name === "time" && Number(size) <= 6 && !zone) return "TIME";
  const element = name === "array" ? typeOf(type.slice("array(".length, -1)) : "";
  if (element && !/^(BLOB|JSON)/.test(element)) return `${element}[]`;
  return { real: "FLOAT", varbinary: "BLOB", array: "JSON", map: "JSON", row: "JSON" }[name] ?? "VARCHAR";
}

interface Page {
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  error?: { message: string; errorName: string };
}

// Node has these two since version 21; TypeScript's library does not declare them.
const ExactJson = JSON as unknown as {
  rawJSON(text: string): object;
  parse(text: string, reviver: (key: string, value: unknown, context: { source: string }) => unknown): unknown;
};

/** An integer past 2^53 keeps its digits. A reviver is slow, so it runs only where there may be one. */
function parsePage(body: string): Page {
  if (!/[[,:]-?\d{16,}[,\]}]/.test(body)) return JSON.parse(body) as Page;
  return ExactJson.parse(body, (_, value, { source }) =>
    typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER ? ExactJson.rawJSON(source) : value,
  ) as Page;
}

function valueText(value: unknown, type: string | undefined): string | null {
  if (typeof value !== "string") return value === null ? null : JSON.stringify(value);
  // DuckDB reads an offset only when no space comes before it.
  if (type === "TIMESTAMP WITH TIME ZONE") return value.replace(/ (?=[-+]\d)/, "");
  return type === "BLOB" ? blobText(Buffer.from(value, "base64")) : value;
}

const busyStatuses = new Set([429, 502, 503, 504]);
const maxBusyRetries = 5;

async function open(login: Login): Promise<ServerConnection> {
  const { user, password, database, schema, tls } = login;
  const transport = tls ? https : http;
  const agent = new transport.Agent({ keepAlive: true, ...tls });
  const base = `${tls ? "https" : "http"}://${hostAndPort(login)}`;
  const identity = {
    "X-Trino-User": encodeURIComponent(user),
    "X-Trino-Source": "Cifra",
    "X-Trino-Catalog": database,
    ...(schema && { "X-Trino-Schema": schema }),
    "X-Trino-Time-Zone": "UTC",
    // Without this, times are rounded to milliseconds.
    "X-Trino-Client-Capabilities": "PARAMETRIC_DATETIME",
    ...(password && { Authorization: `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}` }),
  };
  let nextUri: string | undefined;
  let rollback: Promise<unknown> | undefined;

  async function send(
    method: string,
    uri: string,
    options: { headers?: object; body?: string; signal?: AbortSignal } = {},
  ) {
    // Only the path of a link is followed, so the password goes to no other host.
    const { pathname, search } = new URL(uri, base);
    for (let attempt = 0; ; attempt++) {
      const request = transport.request(base + pathname + search, {
        method,
        agent,
        signal: options.signal,
        headers: { ...identity, ...options.headers },
      });
      request.on("error", () => {}).end(options.body);
      const [response] = (await once(request, "response")) as [http.IncomingMessage];
      const { statusCode: status = 0, headers } = response;
      const body = await readText(response);
      if (status < 300) return { headers, page: body ? parsePage(body) : {} };
      if (!busyStatuses.has(status) || attempt === maxBusyRetries) {
        throw Object.assign(new Error(`HTTP ${status} ${body.slice(0, 200)}`), { code: `HTTP_${status}` });
      }
      await pause(100 * 2 ** attempt);
    }
  }

  /** Returns the id of the transaction that the statement started, if any. */
  async function execute(sql: string, headers: object, onPage?: (page: Page) => void) {
    let started: string | undefined;
    let reply = await send("POST", "/v1/statement", { headers, body: sql });
    for (;;) {
      const { page } = reply;
      started ??= reply.headers["x-trino-started-transaction-id"] as string | undefined;
      if (page.error)
        throw Object.assign(new Error(page.error.message), { code: page.error.errorName, isFromServer: true });
      onPage?.(page);
      if (!page.nextUri) return started;
      reply = await send("GET", page.nextUri);
    }
  }

  await send("GET", "/v1/info", { signal: AbortSignal.timeout(login.connectTimeoutMs) });
  const begin = () => execute("START TRANSACTION READ ONLY", { "X-Trino-Transaction-Id": "NONE" });
  // Logging in takes a statement. A transaction holds nothing until it is used, so each is opened ahead of its query.
  let nextTransaction: Promise<string | undefined> | undefined = Promise.resolve(await begin());
  let isCancelled = false;

  return {
    isOpen: true,
    async run(sql, limitMs, sink: RowSink) {
      const id = (await nextTransaction) ?? (await begin());
      nextTransaction = undefined;
      if (!id) throw new Error("The server did not start a read-only transaction");
      const inTransaction = { "X-Trino-Transaction-Id": id };
      let types: string[] | undefined;
      try {
        const limit = { "X-Trino-Session": `query_max_run_time=${Math.ceil(limitMs)}ms` };
        await execute(sql, { ...inTransaction, ...limit }, (page) => {
          nextUri = page.nextUri;
          if (isCancelled) throw new Error("It was cancelled");
          if (page.columns && !types) {
            const columns = page.columns.map(({ name, type }) => ({ name, type: typeOf(type) }));
            types = columns.map(({ type }) => type);
            sink.begin(columns);
          }
          for (const row of page.data ?? []) sink.add(row.map((value, index) => valueText(value, types?.[index])));
        });
        nextTransaction = begin().catch(() => undefined);
      } finally {
        nextUri = undefined;
        rollback = execute("ROLLBACK", inTransaction).catch(() => {});
      }
    },
    async cancel() {
      // A statement that has no link yet has not started, and never will: Trino starts it at the first poll.
      isCancelled = true;
      if (nextUri) await send("DELETE", nextUri);
    },
    close() {
      const unused = nextTransaction?.then((id) => id && execute("ROLLBACK", { "X-Trino-Transaction-Id": id }));
      void within(login.connectTimeoutMs, Promise.allSettled([rollback, unused])).then(() => agent.destroy());
    },
  };
}
