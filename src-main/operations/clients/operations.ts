import { z } from "zod";
import { type ActivityEntry, defaultAccess } from "../../shared/client.ts";
import { connectOperations } from "../connect/operations.ts";
import { consentOperations } from "../consent/operations.ts";
import { operation } from "../operation.ts";
import type { Services } from "../services.ts";
import { accessFrom, AccessInput, privacyFrom, PrivacyInput } from "./access-input.ts";
import { clientText, presentClient, privacyText } from "./client-text.ts";

const name = z.string().trim().min(1).max(200);
const expires_in_seconds = z.number().positive().max(3_153_600_000).optional();

function expiryOf(seconds: number | undefined, { now }: Services): string | undefined {
  return seconds === undefined ? undefined : new Date(now().getTime() + seconds * 1000).toISOString();
}

function activityText({ at, client, action, outcome, duration_ms, sources = [] }: ActivityEntry): string {
  return [at, client, action, outcome, `${duration_ms} ms`, sources.join(", ")].join("\t");
}

export const clientOperations = {
  ...consentOperations,
  ...connectOperations,

  create_token: operation({
    scope: "manage",
    input: AccessInput.extend({ name, expires_in_seconds }),
    run: (input, { services }) =>
      services.clients.createToken(
        input.name,
        accessFrom(input, defaultAccess, services),
        expiryOf(input.expires_in_seconds, services),
      ),
    toText: ({ token }) => token,
  }),

  rotate_token: operation({
    scope: "manage",
    input: z.object({ name, expires_in_seconds }),
    run: (input, { services }) =>
      services.clients.rotateToken(services.clients.named(input.name), expiryOf(input.expires_in_seconds, services)),
    toText: ({ token }) => token,
  }),

  list_clients: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ clients: services.clients.list().map((client) => presentClient(client, services)) }),
    toText: ({ clients }) => clients.map(clientText).join("\n") || "No tokens yet.",
  }),

  revoke_client: operation({
    scope: "manage",
    input: z.object({ name }),
    run: async (input, { services }) =>
      presentClient(await services.clients.revoke(services.clients.named(input.name)), services),
    toText: clientText,
  }),

  grant_client: operation({
    scope: "manage",
    input: AccessInput.extend({ name }),
    run(input, { services }) {
      const client = services.clients.named(input.name);
      return presentClient(services.clients.grant(client, accessFrom(input, client, services)), services);
    },
    toText: clientText,
  }),

  set_model_privacy: operation({
    scope: "manage",
    input: PrivacyInput,
    run(input, { services }) {
      const modelPrivacy = privacyFrom(input, services.settings().modelPrivacy, services);
      return services.preferences.update({ modelPrivacy }).modelPrivacy;
    },
    toText: (privacy) => `A model is sent your question, and your data's ${privacyText(privacy)}.`,
  }),

  list_activity: operation({
    scope: "manage",
    input: z.object({ client: name.optional(), limit: z.int().min(1).max(20_000).default(100) }),
    run: ({ client, limit }, { services }) => ({ entries: services.clients.activity.latest(limit, client) }),
    toText: ({ entries }) => entries.map(activityText).join("\n") || "No client has made a call yet.",
  }),
};
