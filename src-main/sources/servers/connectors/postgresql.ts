import { once } from "node:events";
import net from "node:net";
import type Pg from "pg";
import { quoteText } from "../../../engine/quote.ts";
import type { Connector, Fault, Login, RemoteTable, RowSink, ServerConnection, TextRow } from "../connector.ts";
import { blobText, decimalType, quoteRemote } from "../spelling.ts";

const harmlessFunctions =
  /^pg_(typeof|sleep(_for)?|backend_pid|size_(pretty|bytes)|\w+_size|get_\w*(def|expr|userbyid)|\w+_is_visible|has_role|input_is_valid|is_in_recovery)$/;
const refusedFunctions =
  /^(pg_\w+|lo_(import|export|open|get|put|unlink|creat|create|from_bytea|truncate\w*)|lo(read|write)|set_config|(dblink|aws|postgres_fdw|autoprewarm|binary_upgrade)(_\w+)?|http(_(get|post|put|patch|delete|head))?|\w+_to_xml\w*|query_export_to_s3|ts_(stat|rewrite)|crosstab\d?|connectby|xpath_table|brin_\w*summarize\w+|gin_clean_pending_list|get_raw_page|heap_force_\w+)$/;

const dateFields = { month_of_year: "month", quarter_of_year: "quarter", weekday: "isodow", hour: "hour" };

export const postgresql: Connector = {
  dialect: "postgresql",
  title: "PostgreSQL",
  aliases: ["postgres"],
  defaultPort: 5432,
  syntax: {
    quote: '"',
    text: /e'[^'\\]*(?:(?:''|\\.)[^'\\]*)*'|'[^']*(?:''[^']*)*'|(\$(?:[a-z_\P{ASCII}][\w\P{ASCII}]*)?\$).*?\1/isuy,
    lineComment: /--[^\n\r]*/y,
    nestsComments: true,
    obscure: /u&"/iy,
    quoteText,
    refusesFunction: (name) => refusedFunctions.test(name) && !harmlessFunctions.test(name),
    secretTables: [
      "pg_authid",
      "pg_shadow",
      "pg_user_mapping",
      "pg_user_mappings",
      "_pg_user_mappings",
      "user_mapping_options",
      "pg_subscription",
      "pg_hba_file_rules",
      "pg_ident_file_mappings",
      "pg_file_settings",
      "pg_largeobject",
    ],
  },
  planSql: {
    truncate: (sql, grain) => `date_trunc('${grain}', ${sql})::date`,
    addToDate: (sql, count, unit) => `(${sql} + INTERVAL '${count} ${unit}')::date`,
    datePart: (sql, part) => `extract(${dateFields[part]} FROM ${sql})::integer`,
    toDouble: (sql) => `CAST(${sql} AS double precision)`,
    average: (sql) => `avg(${sql})::double precision`,
    median: (sql) => `percentile_cont(0.5) WITHIN GROUP (ORDER BY ${sql})`,
    same: (left, right) => `${left} IS NOT DISTINCT FROM ${right}`,
    sortKey: (sql, direction) => (direction === "asc" ? sql : `${sql} DESC NULLS LAST`),
  },
  hints:
    "integer / integer drops the remainder, so multiply by 1.0 first; use extract(year FROM d) and date_trunc('month', d); round(x, 2) needs x::numeric.",
  // Not unaccent(), which is an extension.
  foldedSql: (sql) => `lower(regexp_replace(normalize(${sql}::text, NFKD), '[\\u0300-\\u036f]', '', 'g'))`,
  open,

  async listTables(ask, { schema }) {
    const namesOf = (table: string, numbers: string) =>
      `(SELECT json_agg(attname ORDER BY place) FROM unnest(${numbers}) WITH ORDINALITY AS u(number, place)
        JOIN pg_attribute ON attrelid = ${table} AND attnum = number)`;
    const rows = await ask<[string]>(`
      SELECT json_build_object('schema', nspname, 'name', relname, 'isInDefaultSchema', pg_table_is_visible(c.oid),
        'estimatedRows', CASE WHEN reltuples > 0 THEN reltuples::bigint END,
        'columns', (SELECT json_agg(json_build_array(attname, coalesce(nullif(typbasetype, 0), atttypid)::bigint,
            greatest(atttypmod, typtypmod), col_description(c.oid, attnum)) ORDER BY attnum)
          FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
          WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND has_column_privilege(c.oid, attnum, 'SELECT')),
        'primary_key', (SELECT ${namesOf("conrelid", "conkey")} FROM pg_constraint WHERE conrelid = c.oid AND contype = 'p'),
        'foreignKeys', (SELECT coalesce(json_agg(json_build_object('schema', fn.nspname, 'table', f.relname,
            'columns', ${namesOf("conrelid", "conkey")}, 'references', ${namesOf("confrelid", "confkey")})), '[]')
          FROM pg_constraint JOIN pg_class f ON f.oid = confrelid JOIN pg_namespace fn ON fn.oid = f.relnamespace
          WHERE conrelid = c.oid AND contype = 'f'))
      FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
      WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND relnatts > 0
        AND ${schema ? `nspname = ${quoteText(schema)}` : "nspname !~ '^pg_' AND nspname <> 'information_schema'"}
        AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
      ORDER BY nspname, relname`);
    type Listed = Omit<RemoteTable, "columns"> & {
      columns: [string, number, number, string | undefined][] | undefined;
    };
    return rows.map(([json]) => {
      const table = JSON.parse(json, (_, value: unknown) => value ?? undefined) as Listed;
      const columns = (table.columns ?? []).map(([name, oid, modifier, description]) => ({
        name,
        type: typeOf(oid, modifier),
        description,
      }));
      return { ...table, columns };
    });
  },

  async listPrivileges(ask) {
    const rows = await ask(`
      SELECT CASE
        WHEN rolsuper THEN 'is a superuser'
        WHEN rolcreaterole THEN 'can manage roles'
        WHEN EXISTS (SELECT FROM pg_roles r WHERE r.rolname ~ '^pg_((read|write)_server_files|execute_server_program|signal_backend)$'
          AND pg_has_role(r.oid, 'MEMBER')) THEN 'can reach the server''s files or sessions'
        WHEN EXISTS (SELECT FROM pg_class WHERE relkind IN ('r', 'p')
          AND has_table_privilege(oid, 'INSERT, UPDATE, DELETE, TRUNCATE')) THEN 'can change data'
      END FROM pg_roles WHERE rolname = current_user`);
    return rows.flat().filter(Boolean);
  },

  faultOf(error) {
    if (/does not support SSL/.test(error.message)) return "no-tls";
    if (error.message.startsWith("SASL")) return "login-refused";
    if (!("severity" in error)) return undefined;
    return faults.find(([states]) => states.test(error.code ?? ""))?.[1] ?? "query-failed";
  },
};

const faults: [sqlStates: RegExp, Fault][] = [
  [/^28/, "login-refused"],
  [/^3D000/, "unknown-database"],
  [/^(08(?!P01)|57P)/, "connection-lost"],
  [/^(25006|42501)/, "not-allowed"],
  [/^(42601|42883)/, "syntax-error"],
  [/^42P01/, "unknown-table"],
  [/^42703/, "unknown-column"],
  [/^57014/, "time-limit"],
];

const oids = { bytea: 17, money: 790, numeric: 1700 };
const types: Record<number, string> = {
  16: "BOOLEAN",
  17: "BLOB",
  20: "BIGINT",
  21: "SMALLINT",
  23: "INTEGER",
  26: "UINTEGER",
  114: "JSON",
  700: "FLOAT",
  701: "DOUBLE",
  790: "DECIMAL",
  1082: "DATE",
  1083: "TIME",
  1114: "TIMESTAMP",
  1184: "TIMESTAMP WITH TIME ZONE",
  1186: "INTERVAL",
  2950: "UUID",
  3802: "JSON",
  1000: "BOOLEAN[]",
  1005: "SMALLINT[]",
  1007: "INTEGER[]",
  1009: "VARCHAR[]",
  1015: "VARCHAR[]",
  1016: "BIGINT[]",
  1021: "FLOAT[]",
  1022: "DOUBLE[]",
  1115: "TIMESTAMP[]",
  1182: "DATE[]",
  1231: "DECIMAL[]",
  2951: "UUID[]",
};
const textArrayOid: number = 1009;

function typeOf(oid: number, modifier: number): string {
  return oid === oids.numeric ? decimalType((modifier - 4) >> 16, (modifier - 4) & 0xffff) : (types[oid] ?? "VARCHAR");
}

async function open({
  host,
  port,
  user,
  password,
  database,
  schema,
  tls,
  connectTimeoutMs,
}: Login): Promise<ServerConnection> {
  const { default: pg } = await import("pg");
  const client = new pg.Client({
    host,
    port,
    user,
    database,
    // As a function, so that the driver never offers this server what is in PGPASSWORD or ~/.pgpass.
    password: () => password ?? "",
    ssl: tls ?? false,
    application_name: "Cifra",
    keepAlive: true,
    connectionTimeoutMillis: connectTimeoutMs,
  });
  let isOpen = true;
  const close = () => {
    isOpen = false;
    client.end().catch(() => {});
  };
  client.on("error", close);
  let moneyScale: number;
  try {
    await client.connect();
    moneyScale = String((await client.query<{ zero: string }>("SELECT 0::money::numeric AS zero")).rows[0]?.zero).slice(
      2,
    ).length;
  } catch (error) {
    close();
    throw error;
  }

  const parseList = pg.types.getTypeParser(textArrayOid) as (text: string) => unknown;
  function converterFor({ dataTypeID: oid }: Pg.FieldDef): Converter | undefined {
    if (oid === oids.bytea) return (text) => blobText(Buffer.from(text.slice(2), "hex"));
    if (oid === oids.money) return (text) => moneyText(text, moneyScale);
    return types[oid]?.endsWith("[]") ? (text) => JSON.stringify(parseList(text)) : undefined;
  }

  return {
    get isOpen() {
      return isOpen;
    },
    run(sql, limitMs, sink) {
      // Local to the transaction, so that they hold behind a pooler. The guard reads strings as the first one says.
      const settings = Object.entries({
        standard_conforming_strings: "on",
        statement_timeout: String(Math.ceil(limitMs)),
        TimeZone: "UTC",
        DateStyle: "ISO",
        IntervalStyle: "postgres",
        extra_float_digits: "3",
        bytea_output: "hex",
        ...(schema && { search_path: `${quoteRemote(postgresql.syntax, schema)}, public` }),
      }).map(([name, value]) => `set_config('${name}', ${quoteText(value)}, true)`);
      return submit(client, `SELECT ${settings.join(", ")}`, sql, sink, converterFor);
    },
    async cancel() {
      const { processID, secretKey } = client as unknown as { processID: number; secretKey: number };
      const request = Buffer.alloc(16);
      // The protocol's CancelRequest, which needs no login, and so works when the login is at its connection limit.
      for (const [index, word] of [16, 80_877_102, processID, secretKey].entries())
        request.writeInt32BE(word, index * 4);
      const socket = net.connect({ host, port, signal: AbortSignal.timeout(connectTimeoutMs) });
      socket.resume().write(request);
      await once(socket, "close");
    },
    close,
  };
}

type Converter = (text: string) => string;

/** Sends the whole transaction in one round trip. The extended protocol takes only one statement in each message. */
function submit(
  client: Pg.Client,
  setUp: string,
  sql: string,
  sink: RowSink,
  converterFor: (field: Pg.FieldDef) => Converter | undefined,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let converters: [index: number, Converter][] | undefined;
    const transaction = {
      submit(connection: Pg.Connection) {
        connection.stream.cork();
        for (const [step, text] of ["BEGIN READ ONLY", setUp, sql, "ROLLBACK"].entries()) {
          connection.parse({ name: "", text, types: [] }, true);
          connection.bind({}, true);
          if (step === 2) connection.describe({ type: "P" }, true);
          connection.execute({}, true);
        }
        connection.sync();
        connection.stream.uncork();
      },
      handleRowDescription({ fields }: { fields: Pg.FieldDef[] }) {
        sink.begin(
          fields.map(({ name, dataTypeID, dataTypeModifier }) => ({
            name,
            type: typeOf(dataTypeID, dataTypeModifier),
          })),
        );
        converters = fields.flatMap((field, index) => {
          const convert = converterFor(field);
          return convert ? [[index, convert]] : [];
        });
      },
      handleDataRow({ fields: row }: { fields: TextRow }) {
        // Only the statement itself is described, so any earlier row is the set-up's.
        if (!converters) return;
        for (const [index, convert] of converters) row[index] &&= convert(row[index]);
        sink.add(row);
      },
      handleCommandComplete() {},
      handleEmptyQuery() {},
      handleError(error: Pg.DatabaseError) {
        if (error.hint) error.message += `. ${error.hint}`;
        reject(error);
      },
      handleReadyForQuery: () => resolve(),
    };
    client.query(transaction);
  });
}

/** Money is written in the server's locale, but always with all its decimals. */
function moneyText(text: string, scale: number): string {
  const digits = text.replace(/\D/g, "");
  const point = digits.length - scale;
  return `${/[-(]/.test(text) ? "-" : ""}${digits.slice(0, point)}${scale > 0 ? "." : ""}${digits.slice(point)}`;
}
