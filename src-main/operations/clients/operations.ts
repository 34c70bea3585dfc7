import { z } from "zod";
import { ClientScope, defaultScopes } from "../../shared/caller.ts";
import type { Client } from "../../shared/client.ts";
import { consentOperations } from "../consent/operations.ts";
import { operation } from "../operation.ts";

const Named = z.object({ name: z.string().trim().min(1).max(100) });
const WithScopes = Named.extend({ scopes: z.array(ClientScope).default(defaultScopes) });

const clientText = ({ name, kind, scopes, revoked }: Client) =>
  `${name}\t${kind}\t${revoked ? "revoked" : scopes.join(",")}`;

export const clientOperations = {
  ...consentOperations,

  create_token: operation({
    scope: "manage",
    input: WithScopes,
    run: ({ name, scopes }, { services }) => services.clients.createToken(name, scopes),
    toText: ({ token }) => token,
  }),

  list_clients: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ clients: services.clients.list() }),
    toText: ({ clients }) => clients.map(clientText).join("\n") || "No tokens yet.",
  }),

  revoke_client: operation({
    scope: "manage",
    input: Named,
    run: ({ name }, { services }) => services.clients.revoke(name),
    toText: clientText,
  }),

  grant_client: operation({
    scope: "manage",
    input: WithScopes,
    run: ({ name, scopes }, { services }) => services.clients.grant(name, scopes),
    toText: clientText,
  }),
};
