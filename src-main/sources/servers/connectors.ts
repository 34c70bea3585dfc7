import { Problem } from "../../shared/problem.ts";
import type { Connector } from "./connector.ts";
import { mysql } from "./connectors/mysql.ts";
import { postgresql } from "./connectors/postgresql.ts";
import { trino } from "./connectors/trino.ts";

export const connectors: Connector[] = [postgresql, mysql, trino];

export function connectorFor(scheme: string): Connector {
  const connector = connectors.find(({ dialect, aliases }) => dialect === scheme || aliases.includes(scheme));
  if (connector) return connector;
  const known = connectors.map(({ dialect }) => `${dialect}://`).join(", ");
  throw new Problem("unsupported-server", `Cifra cannot connect to ${scheme}:// addresses. It connects to ${known}.`);
}
