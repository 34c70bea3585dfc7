import type { AuthInfo } from "@modelcontextprotocol/server";
import type { Services } from "../operations/services.ts";
import { defaultScopes } from "../shared/caller.ts";
import { bearerToken } from "./callers.ts";
import type { FailedSignIns } from "./failed-sign-ins.ts";
import { findAccessToken } from "./oauth/records.ts";

export const resourceMetadataPath = "/.well-known/oauth-protected-resource/mcp";

/** Who sent a request to /mcp, or the refusal to send, which tells an OAuth client where to sign in. */
export function authenticate(services: Services, failures: FailedSignIns, request: Request): AuthInfo | Response {
  const { clients, store, now } = services;
  const token = bearerToken(request);
  if (!token) return challenge(request, "Sign in with OAuth, or send a token from `cifra token create <name>`.");
  const own = clients.byToken(token);
  const granted = own ? undefined : findAccessToken(store, token);
  const client = own ?? (granted && clients.byId(granted.clientId));
  if (!client) return failures.note() ?? challenge(request, "The token is wrong, or was revoked.", true);
  if (clients.hasExpired(client) || (granted && granted.expiresAtMs <= now().getTime())) {
    return challenge(request, "The token has expired.", true);
  }
  return { token, clientId: client.id, scopes: client.scopes.filter((scope) => !granted?.forgone.includes(scope)) };
}

function challenge(request: Request, error_description: string, hasToken = false): Response {
  const parameters = [
    ...(hasToken ? ['error="invalid_token"', `error_description="${error_description}"`] : []),
    `resource_metadata="${new URL(resourceMetadataPath, request.url).href}"`,
    `scope="${defaultScopes.join(" ")}"`,
  ];
  const headers = { "www-authenticate": `Bearer realm="cifra", ${parameters.join(", ")}` };
  return Response.json({ error: "invalid_token", error_description }, { status: 401, headers });
}
