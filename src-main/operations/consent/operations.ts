import { z } from "zod";
import type { Consent } from "../../shared/consent.ts";
import { operation } from "../operation.ts";

function consentText(consent: Consent): string {
  const wish =
    consent.kind === "connect"
      ? `connect with the rights ${consent.scopes.join(", ")}, returning to`
      : { "add-source": "add this data:", "run-code": "run this code outside a sandbox:" }[consent.kind];
  return `${consent.id}  ${JSON.stringify(consent.asked_by)} asks to ${wish}\n${consent.detail.replace(/^/gm, "    ")}`;
}

export const consentOperations = {
  list_consents: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ consents: services.consents.waiting }),
    toText: ({ consents }) => consents.map(consentText).join("\n") || "Nothing waits for your consent.",
  }),

  answer_consent: operation({
    scope: "manage",
    input: z.object({ id: z.string().max(20), allow: z.boolean() }),
    run: ({ id, allow }, { services }) => ({ ...services.consents.answer(id, allow), allowed: allow }),
    toText: (consent) => `${consent.allowed ? "Allowed" : "Denied"}: ${consentText(consent)}`,
  }),
};
