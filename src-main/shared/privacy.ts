import { z } from "zod";

export const HiddenColumn = z.object({ source_id: z.string(), table: z.string(), column: z.string() });
export type HiddenColumn = z.infer<typeof HiddenColumn>;

/** What of the data is kept from a model or a client. */
export const Privacy = z.object({
  /** It may learn names and types, and write queries whose results only the user sees. */
  schemaOnly: z.boolean().default(false),
  hiddenColumns: z.array(HiddenColumn).max(10_000).default([]),
});
export type Privacy = z.infer<typeof Privacy>;

export const noPrivacy: Privacy = { schemaOnly: false, hiddenColumns: [] };

export function strictest(one: Privacy = noPrivacy, other: Privacy = noPrivacy): Privacy {
  return {
    schemaOnly: one.schemaOnly || other.schemaOnly,
    hiddenColumns: [...one.hiddenColumns, ...other.hiddenColumns],
  };
}
