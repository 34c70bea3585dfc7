import { messageOf, Problem } from "../../shared/problem.ts";
import type { Address } from "./address.ts";
import type { Connector, Fault, ServerError } from "./connector.ts";
import { hostAndPort } from "./spelling.ts";

export interface Peer {
  /** The source's name. */
  name: string;
  address: Address;
  connector: Connector;
}

const networkCauses: Record<string, string> = {
  ECONNREFUSED: "Nothing is listening there: the server is down, or the port is wrong.",
  ENOTFOUND: "No host has that name. Check its spelling, and your VPN.",
  EAI_AGAIN: "The host's name could not be looked up. Check your network and VPN.",
  ETIMEDOUT: "It did not answer in time. Check the host, the port, your VPN and any firewall.",
  EHOSTUNREACH: "There is no route to that host. Check your network and VPN.",
  ENETUNREACH: "There is no route to that host. Check your network and VPN.",
};

/** The environment variable that holds a source's password where there is no keychain. */
export function passwordVariable(sourceName: string): string {
  return `CIFRA_PASSWORD_${sourceName.toUpperCase()}`;
}

export function connectionProblem(error: unknown, { name, address, connector }: Peer, hasPassword: boolean): Problem {
  if (error instanceof Problem) return error;
  const { code = "" } = error as ServerError;
  const said = sentence(messageOf(error));
  const problem = (kind: string, reason: string) =>
    new Problem(kind, `Could not connect to "${name}", ${connector.title} at ${hostAndPort(address)}. ${reason}`, {
      cause: error,
    });
  const fault = connector.faultOf(error as ServerError);
  if (fault === "login-refused") {
    const reason = hasPassword
      ? `It refused the login: ${said}`
      : `It refused "${address.user}" with no password: ${said}`;
    return problem(
      fault,
      `${reason} Connect again with the right user and password, or set ${passwordVariable(name)} before Cifra starts.`,
    );
  }
  if (fault === "unknown-database") return problem(fault, `${said} Check the database's name.`);
  if (fault === "no-tls") {
    return problem("tls-failed", "It does not offer TLS. If you trust the network, turn TLS off with sslmode=disable.");
  }
  if (/certificate/i.test(said)) {
    return problem(
      "tls-failed",
      `Its certificate is not trusted: ${said} Give its authority's file as sslrootcert, or encrypt without checking with sslmode=require.`,
    );
  }
  const cause = networkCauses[/time(d )?out/i.test(said) ? "ETIMEDOUT" : code];
  return problem("server-unreachable", cause ?? `${said} Check that it is running, and is that kind of server.`);
}

export function queryProblem(error: unknown, { name, connector }: Peer, sql: string): Problem {
  const said = sentence(messageOf(error).slice(0, 2000));
  // An error that the server did not send comes from the connection.
  const fault = connector.faultOf(error as ServerError) ?? "connection-lost";
  if (fault === "connection-lost") {
    const message = `The connection to "${name}" was lost before the result was whole, so none of it was kept: ${said} Check that the server is up, and try again.`;
    return new Problem(fault, message, { sql, cause: error });
  }
  const inDialect = `This query runs on the server, so write it in ${connector.title}'s dialect.`;
  const advice: Partial<Record<Fault, string>> = {
    "not-allowed": "Cifra runs every query in a read-only transaction, with the rights of its login.",
    "syntax-error": inDialect,
    "unknown-table": "search_data lists the tables.",
    "unknown-column": "search_data lists the columns.",
    "time-limit": "Filter or aggregate more, or raise the limit in Settings.",
  };
  const lead = fault === "not-allowed" ? "Refused by" : "Error from";
  return new Problem(fault, `${lead} ${connector.title} ("${name}"): ${said} ${advice[fault] ?? ""}`.trim(), {
    sql,
    cause: error,
  });
}

function sentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
