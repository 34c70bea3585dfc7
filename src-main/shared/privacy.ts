import { z } from "zod";
import type { Cell, Warning } from "./cell.ts";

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

/** Without case, as in SQL, so that a column stays hidden when the next export capitalises it. */
export function hiddenKey(table: string, column: string): string {
  return JSON.stringify([table, column]).toLowerCase();
}

export function hiddenIn(privacy: Privacy | undefined, sourceId: string): string[] {
  const own = (privacy?.hiddenColumns ?? []).filter(({ source_id }) => source_id === sourceId);
  return [...new Set(own.map(({ table, column }) => hiddenKey(table, column)))].toSorted();
}

const withheldNote =
  "Its rows are withheld: the user shares only names and types. They can see the result in Cifra's window.";

/** A cell as one with this privacy may see it. Fields are picked, so that a new one stays private until it is listed. */
export function disclosed(cell: Cell, privacy: Privacy | undefined): Cell {
  if (!privacy?.schemaOnly) return cell;
  const { uuid, kind, name, code, status, columns, sources, created_at } = cell;
  const note: Warning = { code: "schema-only", severity: "note", message: withheldNote };
  return {
    uuid,
    kind,
    name,
    code,
    status,
    sources,
    created_at,
    columns: columns?.map((column) => ({ name: column.name, type: withoutEnumValues(column.type) })),
    warnings: [...cell.warnings.map(withoutDetails), note],
  };
}

export function withoutDetails({ code, severity }: Warning): Warning {
  return { code, severity, message: `${code} (its details are withheld, as they may quote the data).` };
}

/** An ENUM's type lists its values. It reads and compares as text does. */
export function withoutEnumValues(text: string): string {
  return text.replace(/ENUM\(.*\)/s, "VARCHAR");
}
