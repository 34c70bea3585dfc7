import { randomUUID } from "node:crypto";
import { parse, stringify } from "yaml";
import { z } from "zod";
import type { Engine } from "../../engine/engine.ts";
import { Plan } from "../../shared/plan.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { SmartbookDocument } from "../../shared/smartbook.ts";
import { CellFields, EditableKind, maxCells } from "../../shared/smartbooks/edit.ts";
import { FilterTarget } from "../../shared/smartbooks/settings.ts";
import { slug } from "../../shared/words.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import { withReads } from "../notebook/cell-reads.ts";
import { hasRelativePeriod } from "../notebook/run-cell.ts";

const TextFile = z.object({
  cifra_smartbook: z.literal(1, "it is not a Smartbook of a format that this Cifra reads"),
  title: z.string().trim().min(1).max(200),
  filters: z.array(FilterTarget).max(12).optional(),
  cells: z
    .array(
      CellFields.extend({
        name: z
          .string()
          .refine((name) => name === slug(name, ""), "use only lower-case letters, digits and underscores"),
        kind: z.enum([...EditableKind.options, "tool"]),
        source: z.string().optional(),
        plan: Plan.optional(),
        columns: z
          .array(z.object({ name: z.string(), unit: z.string().optional(), description: z.string().optional() }))
          .optional(),
      }),
    )
    .max(maxCells)
    .refine((cells) => new Set(cells.map(({ name }) => name)).size === cells.length, "two cells have one name"),
});

/** The Smartbook as YAML. It holds what was written, and no results. */
export function textFileOf({ title, filters, cells }: SmartbookDocument): string {
  const written = cells.map(({ name, kind, title: label, code, source, plan, columns, chart, tile }) => ({
    name,
    kind,
    title: label,
    source,
    ...(["sql", "python", "markdown"].includes(kind) ? { code } : { settings: looseSettings(code) }),
    plan: hasRelativePeriod(plan) ? plan : undefined,
    columns,
    chart,
    tile: Object.values(tile ?? {}).some((value) => value !== undefined) ? tile : undefined,
  }));
  return stringify(
    { cifra_smartbook: 1, title, filters, cells: written },
    { lineWidth: 0, aliasDuplicateObjects: false },
  );
}

/** Its Python and its calls of plugins do not run until the user agrees to each. */
export async function readTextFile(engine: Engine, text: string): Promise<SmartbookDocument> {
  let content: unknown;
  try {
    content = parse(text);
  } catch (cause) {
    throw new Problem("invalid-smartbook", `This file is not valid YAML: ${messageOf(cause)}`, { cause });
  }
  const parsed = TextFile.safeParse(content);
  if (!parsed.success) {
    const faults = parsed.error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${z.core.toDotPath(path) || "the file"}: ${message}`);
    throw new Problem("invalid-smartbook", `This file cannot be imported (${faults.join("; ")}).`);
  }
  const cells = [];
  for (const { settings, code = JSON.stringify(settings) ?? "", ...cell } of parsed.data.cells) {
    cells.push(
      await withReads(engine, {
        ...cell,
        code,
        uuid: randomUUID(),
        unapproved: cell.kind === "python" || cell.kind === "tool" || undefined,
      }),
    );
  }
  return { title: parsed.data.title, filters: parsed.data.filters, cells };
}
