import { user } from "../../shared/caller.ts";
import type { Client } from "../../shared/client.ts";
import type { Privacy } from "../../shared/privacy.ts";
import type { Services } from "../services.ts";

export type ShownClient = ReturnType<typeof presentClient>;

export function presentClient(client: Client, { clients, sources }: Services) {
  const visible = sources.list(user).filter(({ id }) => client.sourceIds.includes(id));
  return {
    ...client,
    sources: client.sourceIds === "all" ? ("all" as const) : visible.map((source) => source.name),
    expired: clients.hasExpired(client),
    connected: !client.revoked && clients.connections.isConnected(client.id),
  };
}

export function clientText(client: ShownClient): string {
  const { name, kind, scopes, expires_at, last_used_at } = client;
  if (client.revoked) return `${name}\t${kind}\trevoked`;
  return [
    name,
    kind,
    scopes.join(","),
    reachText(client),
    client.connected ? "connected" : last_used_at ? `last used ${last_used_at}` : "never used",
    ...(expires_at ? [`${client.expired ? "expired" : "expires"} ${expires_at}`] : []),
  ].join("\t");
}

export function reachText({ privacy, sources }: ShownClient): string {
  return `reads the ${privacyText(privacy)} of ${sources === "all" ? "all sources" : sources.join(", ") || "no source"}`;
}

export function privacyText({ schemaOnly, hiddenColumns }: Privacy): string {
  const hidden = hiddenColumns.map(({ table, column }) => `${table}.${column}`).join(", ");
  return `${schemaOnly ? "names and types" : "names, types and values"}${hidden && ` (except ${hidden})`}`;
}
