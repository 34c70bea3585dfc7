import { z } from "zod";
import { Access } from "../../shared/client.ts";
import type { Consent } from "../../shared/consent.ts";
import { operation } from "../operation.ts";

function consentText(consent: Consent): string {
  const wish =
    consent.kind === "connect"
      ? `connect and read all your sources, with the rights ${consent.scopes.join(", ")}, returning to`
      : { "add-source": "add this data:", "run-code": "run this code outside a sandbox:" }[consent.kind];
  return `${consent.id}  ${JSON.stringify(consent.asked_by)} asks to ${wish}\n${consent.detail.replace(/^/gm, "    ")}`;
}

function howToAllow(consent: Consent): string {
  return consent.kind === "connect"
    ? `  To allow it, type this one-time code in the browser: ${consent.code}`
    : `  To allow it: cifra consent allow ${consent.id}`;
}

export const consentOperations = {
  list_consents: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ consents: services.consents.waiting }),
    toText: ({ consents }) =>
      consents.map((consent) => `${consentText(consent)}\n${howToAllow(consent)}`).join("\n") ||
      "Nothing waits for your consent.",
  }),

  answer_consent: operation({
    scope: "manage",
    input: z.object({ id: z.string().max(20), allow: z.boolean(), access: Access.optional() }),
    run: ({ id, allow, access }, { services }) => ({
      ...services.consents.answer(id, { isAllowed: allow, access }),
      allowed: allow,
    }),
    toText: (consent) => `${consent.allowed ? "Allowed" : "Denied"}: ${consentText(consent)}`,
  }),
};
