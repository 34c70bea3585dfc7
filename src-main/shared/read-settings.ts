import { z } from "zod";
import { readings } from "./readings.ts";

export const ReadingName = z.enum(readings);

export const TableSettings = z.object({
  /** The cells to read, header included: `B3:F40`, or `B3:F` and `B3` to read on to the end. */
  range: z
    .string()
    .regex(/^[a-z]{1,3}[1-9]\d*(:[a-z]{1,3}([1-9]\d*)?)?$/i, "write it like B3:F40, B3:F or B3")
    .optional(),
  /** With 0 the columns are numbered; with several, their names are joined. */
  header_rows: z.int().min(0).max(5).optional(),
  types: z.record(z.string(), z.enum(["text", "number", "date"])).optional(),
  /** Turns the columns that are named for periods into rows. */
  unpivot: z.boolean().optional(),
  readings: z.array(z.object({ column: z.string(), reading: ReadingName })).optional(),
});
export type TableSettings = z.output<typeof TableSettings>;

/** What the user has said about how to read a source. It stays when the source's files change. */
export const ReadSettings = z.object({
  encoding: z.string().max(40).optional(),
  delimiter: z.string().min(1).max(3).optional(),
  /** Settles every doubt of these kinds, in any column. */
  prefer: z.array(ReadingName).optional(),
  tables: z.record(z.string(), TableSettings).optional(),
});
export type ReadSettings = z.output<typeof ReadSettings>;
