import type { Caller, ClientScope } from "./caller.ts";
import type { Job } from "./events.ts";

/** What the user is asked to allow. `detail` is shown whole, and a consent holds only for that exact text. */
export type ConsentSubject =
  | { kind: "add-source"; detail: string }
  /** Code that would run with the user's own rights, outside a sandbox. */
  | { kind: "run-code"; detail: string }
  /** An OAuth client's sign-in. `detail` is where the browser is sent afterwards; typing `code` there allows it. */
  | { kind: "connect"; detail: string; scopes: ClientScope[]; code: string };

export const consentLifeMs = 10 * 60_000;

export type Consent = ConsentSubject & {
  /** Short enough to type in a command. Knowing it grants nothing. */
  id: string;
  asked_by: string;
  created_at: string;
};

/** Resolves once the user allows it. Throws "consent-denied", or "consent-needed" if there is no answer yet. */
export type AskConsent = (caller: Pick<Caller, "id" | "name">, subject: ConsentSubject, job: Job) => Promise<void>;
