import { z } from "zod";
import { type Privacy, strictest } from "./privacy.ts";
import { Problem } from "./problem.ts";

export const ClientScope = z.enum(["query", "python", "plugins", "save", "sources"]);
export type ClientScope = z.infer<typeof ClientScope>;

/** `manage` covers tokens and settings. Only the user has it; no client can be granted it. */
export type Scope = ClientScope | "manage";

export const defaultScopes: ClientScope[] = ["query", "python", "plugins", "save"];

export interface Caller {
  /** "user", or the id of the client's record. */
  id: string;
  name: string;
  scopes: readonly Scope[];
  sourceIds: "all" | readonly string[];
  privacy?: Privacy;
}

export const user: Caller = { id: "user", name: "user", scopes: [...ClientScope.options, "manage"], sourceIds: "all" };

/** Whom a model acts as while it works for `caller`: all that is kept from either is kept from it. */
export function modelCaller(caller: Caller, { modelPrivacy }: { modelPrivacy: Privacy }): Caller {
  return { ...caller, privacy: strictest(caller.privacy, modelPrivacy) };
}

/** Whether any of the user's data is kept from this caller. */
export function isLimited({ sourceIds, privacy }: Caller): boolean {
  return sourceIds !== "all" || Boolean(privacy?.schemaOnly || privacy?.hiddenColumns.length);
}

export function canSee({ sourceIds: visible }: Caller, sourceIds: readonly string[]): boolean {
  return visible === "all" || sourceIds.every((id) => visible.includes(id));
}

export function requireScope(caller: Caller, scope: Scope): void {
  if (caller.scopes.includes(scope)) return;
  throw new Problem(
    "missing-scope",
    `"${caller.name}" lacks the "${scope}" right. Ask the user to grant it in Cifra's window, under Agents.`,
  );
}
