import { z } from "zod";
import { user } from "../../shared/caller.ts";
import { Access } from "../../shared/client.ts";
import type { HiddenColumn, Privacy } from "../../shared/privacy.ts";
import { Problem } from "../../shared/problem.ts";
import type { Services } from "../services.ts";

/** Privacy as the window gives it, or by names as a person types it. Whatever is left out stays as it is. */
export const PrivacyInput = z.object({
  privacy: Access.shape.privacy.optional(),
  schema_only: z.boolean().optional(),
  /** Each is `table.column` or `source.table.column`. */
  hide: z.array(z.string().max(1000)).optional(),
});

export const AccessInput = PrivacyInput.extend({
  scopes: Access.shape.scopes.optional(),
  sourceIds: Access.shape.sourceIds.optional(),
  /** The sources' names. */
  sources: z.array(z.string().max(200)).optional(),
});

export function accessFrom(input: z.output<typeof AccessInput>, current: Access, services: Services): Access {
  return {
    scopes: [...new Set(input.scopes ?? current.scopes)],
    sourceIds:
      input.sources?.map((name) => services.sources.named(user, name).id) ?? input.sourceIds ?? current.sourceIds,
    privacy: privacyFrom(input, current.privacy, services),
  };
}

export function privacyFrom(input: z.output<typeof PrivacyInput>, current: Privacy, services: Services): Privacy {
  const { schemaOnly, hiddenColumns } = input.privacy ?? current;
  return {
    schemaOnly: input.schema_only ?? schemaOnly,
    hiddenColumns: input.hide?.flatMap((name) => columnsNamed(name, services)) ?? hiddenColumns,
  };
}

/** A name that fits several sources hides the column in each: hiding too much is the safe mistake. */
function columnsNamed(name: string, { sources }: Services): HiddenColumn[] {
  const wanted = name.trim().toLowerCase();
  const found = sources
    .list(user)
    .flatMap((source) =>
      source.tables.flatMap(({ name: table, columns }) =>
        columns
          .map(({ name: column }) => ({ source_id: source.id, table, column }))
          .filter(({ column }) =>
            [`${table}.${column}`, `${source.name}.${table}.${column}`].some((path) => path.toLowerCase() === wanted),
          ),
      ),
    );
  if (found.length > 0) return found;
  throw new Problem("unknown-column", `There is no column "${name}". Write table.column; see \`cifra source list\`.`);
}
