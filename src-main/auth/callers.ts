import type { Clients } from "../operations/clients/clients.ts";
import type { Caller } from "../shared/caller.ts";
import { Problem } from "../shared/problem.ts";

/** Looked up for each call, so that a change of rights takes effect at once. `tokenScopes` can only narrow them. */
export function callerFor(clients: Clients, clientId: string, tokenScopes?: string[]): Caller {
  const client = clients.byId(clientId);
  if (!client || client.revoked) {
    throw new Problem(
      "revoked",
      "The user has revoked this client's access. They can restore it in Cifra's window, under Agents.",
    );
  }
  clients.noteUse(client);
  return tokenScopes ? { ...client, scopes: client.scopes.filter((scope) => tokenScopes.includes(scope)) } : client;
}

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(\S+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}
