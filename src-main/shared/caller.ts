import { z } from "zod";
import { hiddenIn, type Privacy, strictest } from "./privacy.ts";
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

/** Whether the source is among the caller's, whatever of it is hidden. */
export function canReach({ sourceIds }: Caller, sourceId: string): boolean {
  return sourceIds === "all" || sourceIds.includes(sourceId);
}

/**
 * What to store with anything that this caller made from these sources. A mark is a source's id, and then a line
 * for each thing that was kept from the maker. With no privacy, it is just the id.
 */
export function marksOf({ privacy }: Caller, marks: readonly string[]): string[] {
  return [...new Set(marks.map(sourceIdOf))].map((id) => [id, ...keptOf(privacy, id)].join("\n"));
}

export function sourceIdOf(mark: string): string {
  return mark.split("\n", 1)[0] ?? mark;
}

/** A caller may see something only if all that is kept from the caller was also kept from whoever made it. */
export function canSee(caller: Caller, marks: readonly string[]): boolean {
  return marks.every((mark) => {
    const [id = "", ...keptFromMaker] = mark.split("\n");
    return canReach(caller, id) && new Set(keptOf(caller.privacy, id)).isSubsetOf(new Set(keptFromMaker));
  });
}

function keptOf(privacy: Privacy | undefined, sourceId: string): string[] {
  return [...(privacy?.schemaOnly ? ["values"] : []), ...hiddenIn(privacy, sourceId)];
}

export function requireScope(caller: Caller, scope: Scope): void {
  if (caller.privacy?.schemaOnly && (scope === "python" || scope === "plugins")) throw schemaOnlyRefusal();
  if (caller.scopes.includes(scope)) return;
  throw new Problem(
    "missing-scope",
    `"${caller.name}" lacks the "${scope}" right. Ask the user to grant it in Cifra's window, under Agents.`,
  );
}

export function schemaOnlyRefusal(): Problem {
  return new Problem(
    "not-allowed",
    "This could show values, so it is off under schema-only privacy. Use search_data, run_sql and submit_chat.",
  );
}
