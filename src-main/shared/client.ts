import { z } from "zod";
import { ClientScope, defaultScopes } from "./caller.ts";
import { noPrivacy, Privacy } from "./privacy.ts";

/** What the user lets a client do and read. */
export const Access = z.object({
  scopes: z.array(ClientScope).max(20),
  sourceIds: z.union([z.literal("all"), z.array(z.string()).max(10_000)]),
  privacy: Privacy,
});
export type Access = z.infer<typeof Access>;

export const defaultAccess: Access = { scopes: defaultScopes, sourceIds: "all", privacy: noPrivacy };

/** An application that may call Cifra: over HTTP by token or OAuth, or by name through the stdio bridge. */
export interface Client extends Access {
  id: string;
  name: string;
  kind: "token" | "oauth" | "stdio";
  created_at: string;
  expires_at?: string;
  last_used_at?: string;
  /** A bridge client's record outlives its rights, or it would get new ones by connecting again. */
  revoked?: boolean;
}

/** One call by a client. It holds no arguments, results or error texts, any of which could hold a secret. */
export interface ActivityEntry {
  at: string;
  client: string;
  action: string;
  /** "ok", or the code of the failure. */
  outcome: string;
  duration_ms: number;
  thread_uuid?: string;
  sources?: string[];
  row_count?: number;
}
