import { z } from "zod";
import { ChartSchema } from "../charts/chart-schema.ts";
import { Uuid } from "../ids.ts";
import { FilterTarget, Tile } from "./settings.ts";

export const maxCells = 1000;

export const EditableKind = z.enum(["sql", "python", "markdown", "chart", "pivot", "figure", "input"]);
export type EditableKind = z.infer<typeof EditableKind>;

const Title = z.string().trim().max(200);

export const CellFields = z
  .object({
    name: z.string().max(200),
    code: z.string().max(200_000),
    title: Title,
    /** Changes some of the settings in `code`, so that quick changes do not undo one another. Null removes one. */
    settings: z.record(z.string(), z.unknown()),
    chart: ChartSchema,
    tile: Tile,
  })
  .partial();
export type CellFields = z.infer<typeof CellFields>;

/** One change to a Smartbook, and one step of its undo. */
export const Edit = z.discriminatedUnion("type", [
  CellFields.extend({ type: z.literal("add"), kind: EditableKind, index: z.int().min(0).optional() }),
  CellFields.extend({ type: z.literal("update"), cell_uuid: Uuid }),
  z.object({ type: z.literal("remove"), cell_uuid: Uuid }),
  z.object({ type: z.literal("move"), cell_uuid: Uuid, index: z.int().min(0) }),
  z.object({ type: z.literal("arrange"), names: z.array(z.string()) }),
  z.object({ type: z.literal("filters"), filters: z.array(FilterTarget).max(12) }),
  z.object({ type: z.literal("title"), title: Title.min(1) }),
  z.object({ type: z.literal("approve"), cell_uuid: Uuid }),
]);
export type Edit = z.infer<typeof Edit>;
