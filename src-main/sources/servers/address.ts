import path from "node:path";
import { unescape } from "node:querystring";
import { Problem } from "../../shared/problem.ts";
import { type TlsMode, tlsModes } from "../../shared/server-address.ts";
import { connectorFor } from "./connectors.ts";
import { hostAndPort } from "./spelling.ts";

export interface Address {
  dialect: string;
  host: string;
  port: number;
  user: string;
  /** For Trino, the catalog. */
  database: string;
  /** The only schema to list, and the one that bare names are in. */
  schema?: string;
  tlsMode?: TlsMode;
  /** A PEM file with the authority that signed the server's certificate. */
  caFile?: string;
}

// The password runs to the last "@", because people paste it as it is, with any "#", "/" or "@" in it.
const layout = /^(?:jdbc:)?([a-z][a-z\d]*)(?:\+\w+)?:\/\/(?:([^:/?]*)(?::(.*))?@)?([^@]*)$/is;

const otherTlsNames: Record<string, TlsMode> = {
  true: "verify-full",
  "verify-identity": "verify-full",
  required: "require",
  "no-verify": "require",
  preferred: "prefer",
  allow: "prefer",
  disabled: "disable",
  false: "disable",
};

/** No message here repeats the text, which may hold a password. */
export function parseAddress(text: string): { address: Address; password: string | undefined } {
  const escaped = text.trim().replace(/[?&](user|password)=[^&]*/gi, (option) => option.replaceAll("@", "%40"));
  const [, scheme, user = "", password, place = ""] = layout.exec(escaped) ?? [];
  if (!scheme) throw invalid("It could not be read.");
  const { dialect, defaultPort } = connectorFor(scheme.toLowerCase());
  const url = URL.parse(`server://${place}`);
  if (!url?.hostname) throw invalid("Its host or port is missing or malformed.");
  const options = new Map([...url.searchParams].map(([key, value]) => [key.toLowerCase().replace(/[-_]/g, ""), value]));
  const [database = "", schema] = url.pathname
    .split("/")
    .slice(1)
    .map((part) => unescape(part));
  const address: Address = {
    dialect,
    host: url.hostname.toLowerCase().replace(/^\[(.*)\]$/, "$1"),
    port: Number(url.port) || defaultPort,
    user: unescape(user) || (options.get("user") ?? ""),
    database,
    schema: schema || options.get("schema") || options.get("currentschema"),
    tlsMode: tlsModeOf(options.get("sslmode") ?? options.get("ssl") ?? options.get("usessl")),
    caFile: options.get("sslrootcert") ?? options.get("sslca"),
  };
  if (!address.user) throw invalid("It names no user.");
  if (!address.database) throw invalid("It names no database.");
  if (address.caFile === "system") address.caFile = undefined;
  if (address.caFile && !path.isAbsolute(address.caFile)) throw invalid("Give the full path of sslrootcert.");
  return { address, password: password ? unescape(password) : options.get("password") };
}

/** The one spelling of an address, which is safe to save and show. */
export function addressText({ dialect, user, database, schema, tlsMode, caFile, ...place }: Address): string {
  const options = new URLSearchParams({ ...(tlsMode && { sslmode: tlsMode }), ...(caFile && { sslrootcert: caFile }) });
  const names = (schema ? [database, schema] : [database]).map(encodeURIComponent).join("/");
  const query = options.size > 0 ? `?${options.toString()}` : "";
  return `${dialect}://${encodeURIComponent(user)}@${hostAndPort(place)}/${names}${query}`;
}

function tlsModeOf(written: string | undefined): TlsMode | undefined {
  if (written === undefined) return undefined;
  const name = written.toLowerCase().replace("_", "-");
  const mode = tlsModes.find((known) => known === name || known === otherTlsNames[name]);
  if (!mode) throw invalid(`Its sslmode must be one of ${tlsModes.join(", ")}.`);
  return mode;
}

function invalid(reason: string): Problem {
  return new Problem(
    "invalid-address",
    `That database address is not valid. ${reason} Write it like postgresql://user:password@host:5432/database.`,
  );
}
