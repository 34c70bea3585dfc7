import type { ClientScope } from "./caller.ts";

/** An application that may call Cifra: by token over HTTP, or by name through the stdio bridge. */
export interface Client {
  id: string;
  name: string;
  kind: "token" | "stdio";
  scopes: ClientScope[];
  sourceIds: "all" | string[];
  created_at: string;
  /** A bridge client's record outlives its rights, or it would get new ones by connecting again. */
  revoked?: boolean;
}
