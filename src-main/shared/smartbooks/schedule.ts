import { z } from "zod";

export const ExportFormat = z.enum(["html", "pdf", "xlsx", "csv", "md", "ipynb", "yaml"]);
export type ExportFormat = z.infer<typeof ExportFormat>;

export const Timetable = z.object({
  /** Five fields, in the machine's time zone. */
  cron: z.string().trim().max(200),
  /** Whether a refresh that succeeds is announced too. A failure and an alert always are. */
  notify: z.boolean().default(false),
  export: z.object({ folder: z.string().min(1), format: ExportFormat }).optional(),
  alert: z
    .object({ cell_uuid: z.string(), column: z.string(), direction: z.enum(["above", "below"]), threshold: z.number() })
    .optional(),
});
export type Timetable = z.infer<typeof Timetable>;

export interface Schedule extends Timetable {
  next_run_at: string;
  last_run?: { at: string; error?: string; file?: string };
  /** Whether the figure was past the threshold at the last refresh. An alert is for crossing it. */
  is_beyond?: boolean;
}
