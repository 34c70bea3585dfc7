import type { TLSSocket } from "node:tls";
import type { Connection, FieldPacket } from "mysql2";
import { Problem } from "../../../shared/problem.ts";
import type { Connector, Fault, Login, RemoteTable, RowSink, ServerConnection } from "../connector.ts";
import { blobText, decimalType } from "../spelling.ts";

const refusedFunctions =
  /^(load_file|sys_(exec|eval|get|set|bineval)|(get|release)_lock|release_all_locks|(master|source)_(pos|gtid)_wait|wait_for_executed_gtid_set|spider_\w+|(keyring|group_replication|audit_log|version_tokens|asynchronous_connection_failover|service)_\w+_\w+)$/;

const escapes: Record<string, string> = {
  n: "\n",
  r: "\r",
  t: "\t",
  b: "\b",
  0: "\0",
  Z: "\u001A",
  "%": "\\%",
  _: "\\_",
};

export const mysql: Connector = {
  dialect: "mysql",
  title: "MySQL/MariaDB",
  aliases: ["mariadb"],
  defaultPort: 3306,
  ignoresCase: true,
  syntax: {
    quote: "`",
    text: /'[^'\\]*(?:(?:''|\\.)[^'\\]*)*'|"[^"\\]*(?:(?:""|\\.)[^"\\]*)*"/sy,
    lineComment: /(?:#|--(?=[\p{Cc} ]|$))[^\n]*/uy,
    nestsComments: false,
    // The server runs what is in these comments, and := would leave a variable behind for the next query.
    obscure: /\/\*M?!|:=|\\/y,
    quoteText: (text) => `'${text.replace(/['\\]/g, "$&$&")}'`,
    readText: (written) =>
      written
        .slice(1, -1)
        .replace(new RegExp(`\\\\(.)|${written[0]}{2}`, "gs"), (pair, escaped?: string) =>
          escaped === undefined ? pair.slice(1) : (escapes[escaped] ?? escaped),
        ),
    refusesFunction: (name) => refusedFunctions.test(name),
    secretTables: ["user", "global_priv", "servers", "password_history", "slave_master_info", "general_log"].map(
      (name) => `mysql.${name}`,
    ),
  },
  planSql: {
    truncate: (sql, grain) =>
      ({
        day: `date(${sql})`,
        week: `(date(${sql}) - INTERVAL weekday(${sql}) DAY)`,
        month: `(makedate(year(${sql}), 1) + INTERVAL (month(${sql}) - 1) MONTH)`,
        quarter: `(makedate(year(${sql}), 1) + INTERVAL (quarter(${sql}) - 1) QUARTER)`,
        year: `makedate(year(${sql}), 1)`,
      })[grain],
    addToDate: (sql, count, unit) => `date(${sql} + INTERVAL ${count} ${unit})`,
    datePart: (sql, part) => (part === "weekday" ? `(weekday(${sql}) + 1)` : `${part.replace("_of_year", "")}(${sql})`),
    toDouble: (sql) => `CAST(${sql} AS DOUBLE)`,
    // An exact number's average would be cut to four more decimals than the column has.
    average: (sql) => `(CAST(sum(${sql}) AS DOUBLE) / count(${sql}))`,
    median() {
      throw new Problem(
        "invalid-plan",
        "MySQL has no median. Select the values with SQL, then take the median of that result.",
      );
    },
    same: (left, right) => `${left} <=> ${right}`,
    sortKey: (sql, direction) => (direction === "asc" ? `${sql} IS NULL, ${sql}` : `${sql} DESC`),
  },
  hints:
    "quote names with `backticks`; use year(d), date_format(d, '%Y-%m') and concat(); there is no FULL JOIN, FILTER, date_trunc or ::.",
  foldedSql: (sql) => `CONVERT(${sql} USING utf8mb4) COLLATE utf8mb4_general_ci`,
  open,

  async listTables(ask, { database }) {
    const tables = await ask<[string, string | null]>(
      "SELECT table_name, table_rows FROM information_schema.tables WHERE table_schema = database() AND table_type <> 'SEQUENCE' ORDER BY 1",
    );
    const columns = await ask<[string, string, string, string, string, string, string]>(
      `SELECT table_name, column_name, data_type, column_type, numeric_precision, numeric_scale, column_comment
       FROM information_schema.columns WHERE table_schema = database() AND privileges LIKE '%select%' ORDER BY ordinal_position`,
    );
    const keys = await ask<[string, string, string, string | null, string, string]>(
      `SELECT table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
       FROM information_schema.key_column_usage WHERE table_schema = database() ORDER BY ordinal_position`,
    );
    const columnsOf = Map.groupBy(columns, ([table]) => table);
    const keysOf = Map.groupBy(keys, ([table]) => table);
    return tables.map(([name, rows]): RemoteTable => {
      const constraints = Map.groupBy(keysOf.get(name) ?? [], ([, constraint]) => constraint);
      return {
        schema: database,
        name,
        isInDefaultSchema: true,
        estimatedRows: Number(rows) || undefined,
        columns: (columnsOf.get(name) ?? []).map(([, column, type, declared, precision, scale, comment]) => ({
          name: column,
          type: typeOf(type, declared.includes("unsigned"), Number(precision), Number(scale)),
          description: comment || undefined,
        })),
        primary_key: constraints.get("PRIMARY")?.map((part) => part[2]),
        foreignKeys: [...constraints.values()].flatMap((parts) => {
          const links = parts.filter((part) => part[3] !== null);
          const [, , , schema, table = ""] = links[0] ?? [];
          return schema
            ? [{ schema, table, columns: links.map((part) => part[2]), references: links.map((part) => part[5]) }]
            : [];
        }),
      };
    });
  },

  async listPrivileges(ask) {
    // Only the rights are kept: the rest of such a line can hold the password's hash.
    const rights = (await ask("SHOW GRANTS"))
      .flat()
      .flatMap((line) => /^GRANT (.*?) ON (\S+)/.exec(line)?.slice(1).join(" ") ?? []);
    if (rights.some((right) => /\b(ALL PRIVILEGES \*|SUPER|FILE|CREATE USER|SHUTDOWN|\w+ADMIN)/.test(right)))
      return ["is an administrator"];
    return rights.some((right) => /\b(ALL PRIVILEGES|INSERT|UPDATE|DELETE|DROP|ALTER)\b/.test(right))
      ? ["can change data"]
      : [];
  },

  faultOf: (error) => faults[error.code ?? ""] ?? ("sqlMessage" in error ? "query-failed" : undefined),
};

const faults: Record<string, Fault> = {
  HANDSHAKE_NO_SSL_SUPPORT: "no-tls",
  ER_ACCESS_DENIED_ERROR: "login-refused",
  ER_ACCESS_DENIED_NO_PASSWORD_ERROR: "login-refused",
  ER_BAD_DB_ERROR: "unknown-database",
  ER_DBACCESS_DENIED_ERROR: "unknown-database",
  ER_SERVER_SHUTDOWN: "connection-lost",
  ER_CANT_EXECUTE_IN_READ_ONLY_TRANSACTION: "not-allowed",
  ER_TABLEACCESS_DENIED_ERROR: "not-allowed",
  ER_COLUMNACCESS_DENIED_ERROR: "not-allowed",
  ER_PARSE_ERROR: "syntax-error",
  ER_SP_DOES_NOT_EXIST: "syntax-error",
  ER_NO_SUCH_TABLE: "unknown-table",
  ER_BAD_FIELD_ERROR: "unknown-column",
  ER_QUERY_TIMEOUT: "time-limit",
};

function typeOf(name: string, isUnsigned: boolean, precision: number, scale: number): string {
  if (name === "decimal") return decimalType(precision, scale);
  if (name === "bigint") return isUnsigned ? "UBIGINT" : "BIGINT";
  if (name === "int") return isUnsigned ? "BIGINT" : "INTEGER";
  if (/^((tiny|small|medium)int|year)$/.test(name)) return "INTEGER";
  if (/^(float|double|date|time|json)$/.test(name)) return name.toUpperCase();
  if (name === "datetime" || name === "timestamp") return "TIMESTAMP";
  if (name === "bit") return "UBIGINT";
  return /blob|binary|geometry/.test(name) ? "BLOB" : "VARCHAR";
}

/** The protocol's numbers for the types that are not strings. */
const wireTypes: Record<number, string> = {
  0: "decimal",
  1: "tinyint",
  2: "smallint",
  3: "int",
  4: "float",
  5: "double",
  6: "null",
  7: "timestamp",
  8: "bigint",
  9: "mediumint",
  10: "date",
  11: "time",
  12: "datetime",
  13: "year",
  16: "bit",
  245: "json",
  246: "decimal",
};
const binaryCharset = 63;
const unsignedFlag = 32;

function readerOf({ name, columnType = -1, characterSet, flags, columnLength = 0, decimals }: FieldPacket) {
  const wireType = wireTypes[columnType] ?? (characterSet === binaryCharset ? "blob" : "text");
  const isUnsigned = (Number(flags) & unsignedFlag) !== 0;
  // A decimal's length counts its sign and its point.
  const type = typeOf(wireType, isUnsigned, columnLength - Number(!isUnsigned) - Number(decimals > 0), decimals);
  if (wireType === "bit") return { name, type, read: (bytes: Buffer) => String(BigInt(`0x0${bytes.toString("hex")}`)) };
  return { name, type, read: type === "BLOB" ? blobText : (bytes: Buffer) => bytes.toString() };
}

// Without the modes that change how text is quoted, which the guard relies on.
const sessionSetUp = `SET time_zone = '+00:00', sql_select_limit = 18446744073709551615, group_concat_max_len = 16777216,
  sql_mode = regexp_replace(@@sql_mode, '(ANSI_QUOTES|NO_BACKSLASH_ESCAPES|ANSI|ORACLE|MSSQL|DB2|MAXDB|POSTGRESQL),?', '')`;

async function open(login: Login): Promise<ServerConnection> {
  const connection = await connect(login);
  let isOpen = true;
  let fail: (error: Error) => void = () => {};
  const close = () => {
    isOpen = false;
    connection.destroy();
    socketOf(connection).destroy();
  };
  connection.on("error", (error: Error) => {
    close();
    fail(error);
  });
  const send = (sql: string) => connection.promise().query(sql);
  let isMariaDb: boolean;
  try {
    await send(sessionSetUp);
    isMariaDb = /mariadb/i.test(JSON.stringify((await send("SELECT version()"))[0]));
  } catch (error) {
    close();
    throw error;
  }
  let currentLimitMs = 0;

  return {
    get isOpen() {
      return isOpen;
    },
    async run(sql, limitMs, sink) {
      if (limitMs !== currentLimitMs) {
        await send(
          isMariaDb ? `SET max_statement_time = ${limitMs / 1000}` : `SET max_execution_time = ${Math.ceil(limitMs)}`,
        );
        currentLimitMs = limitMs;
      }
      await send("START TRANSACTION READ ONLY");
      const startedAt = performance.now();
      await new Promise<void>((resolve, reject) => {
        fail = reject;
        stream(connection, sql, sink).on("error", reject).on("end", resolve);
      });
      // SLEEP and BENCHMARK return a value, not an error, when the limit cuts them short.
      if (performance.now() - startedAt >= limitMs)
        throw Object.assign(new Error("The time limit was reached"), { code: "ER_QUERY_TIMEOUT" });
      // The driver sends commands in order, so the answer need not wait for this one.
      send("ROLLBACK").catch(close);
    },
    async cancel() {
      const other = await connect(login);
      await other
        .promise()
        .query(`KILL ${connection.threadId}`)
        .finally(() => other.end());
    },
    close,
  };
}

function stream(connection: Connection, sql: string, sink: RowSink) {
  let readers: ReturnType<typeof readerOf>[] = [];
  return connection
    .query({ sql, rowsAsArray: true, typeCast: false })
    .on("fields", (fields: FieldPacket[] | undefined) => {
      readers = (fields ?? []).map(readerOf);
      sink.begin(readers.map(({ name, type }) => ({ name, type })));
    })
    .on("result", (row: unknown) => {
      if (Array.isArray(row))
        sink.add(readers.map(({ read }, index) => (row[index] === null ? null : read(row[index] as Buffer))));
    });
}

async function connect({ host, port, user, password, database, tls, connectTimeoutMs }: Login): Promise<Connection> {
  const { default: driver } = await import("mysql2");
  const connection = driver.createConnection({
    host,
    port,
    user,
    password,
    database,
    ssl: tls && { ca: tls.ca as string | undefined, rejectUnauthorized: tls.rejectUnauthorized },
    connectTimeout: connectTimeoutMs,
    charset: "UTF8MB4_GENERAL_CI",
    // Otherwise the server could ask for any file on this machine.
    flags: ["-LOCAL_FILES"],
  });
  connection.on("error", () => {});
  // The driver cannot check a certificate against an IP address, so the name is checked here, before it logs in.
  const secured = connection as Connection & { startTLS(onSecure: (error?: Error) => void): void };
  const startTls = secured.startTLS.bind(connection);
  secured.startTLS = (onSecure) =>
    startTls((error) => onSecure(error ?? tls?.checkServerIdentity?.(host, socketOf(connection).getPeerCertificate())));
  await connection.promise().connect();
  return connection;
}

function socketOf(connection: Connection): TLSSocket {
  return (connection as Connection & { stream: TLSSocket }).stream;
}
