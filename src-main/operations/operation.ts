import { z } from "zod";
import { type Caller, isLimited, requireScope, schemaOnlyRefusal, type Scope } from "../shared/caller.ts";
import type { ConsentSubject } from "../shared/consent.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import type { Services } from "./services.ts";

export interface Call extends Job {
  services: Services;
  caller: Caller;
}

/** Something that a user or an agent can do. The window, MCP and the command line all call this one definition. */
export interface Operation<Input extends z.ZodType = z.ZodType, Output extends object = object> {
  scope: Scope;
  input: Input;
  /** Set to offer it as an MCP tool. */
  tool?: { description: string; readOnly?: boolean };
  /** Set for what widens a caller's reach: one that lacks the scope, or has limits on data, needs the user's consent. */
  consent?(input: z.output<Input>): ConsentSubject;
  /** What a schema-only caller gets of the result. It is set in schema-only.ts; without it, such a caller is refused. */
  withhold?(output: Output): Output;
  run(input: z.output<Input>, call: Call): Output | Promise<Output>;
  /** The whole result for a reader of text: a terminal, or an MCP client that drops structured content. */
  toText?(output: Output): string;
  /** Pictures that go with the text, as PNG in base64. */
  images?(output: Output, call: Call): string[];
}

export function operation<Input extends z.ZodType, Output extends object>(definition: Operation<Input, Output>) {
  return definition;
}

/** A door aborts with this when the caller asks to stop, as opposed to merely going away. */
export const withdrawn = new Problem("cancelled", "It was cancelled.");

export async function perform(definition: Operation, input: unknown, call: Call): Promise<object> {
  const { caller, services } = call;
  if (!definition.consent) requireScope(caller, definition.scope);
  const isSchemaOnly = caller.privacy?.schemaOnly;
  if (isSchemaOnly && !definition.withhold) throw schemaOnlyRefusal();
  const parsed = definition.input.safeParse(input ?? {});
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) =>
      path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
    );
    throw new Problem("invalid-input", `Invalid input. ${faults.join(". ")}.`);
  }
  if (definition.consent && (isLimited(caller) || !caller.scopes.includes(definition.scope))) {
    await services.consents.ask(caller, definition.consent(parsed.data), call).catch((error: unknown) => {
      if (!(error instanceof Problem) || caller.scopes.includes(definition.scope)) throw error;
      throw new Problem(error.code, `"${caller.name}" lacks the "${definition.scope}" right (scope). ${error.message}`);
    });
  }
  const output = await definition.run(parsed.data, call);
  return isSchemaOnly && definition.withhold ? definition.withhold(output) : output;
}

export function textOf(definition: Operation, output: object): string {
  return definition.toText?.(output) ?? JSON.stringify(output);
}
