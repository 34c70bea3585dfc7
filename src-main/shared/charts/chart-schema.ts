import { z } from "zod";

const ChartType = z.enum(["line", "bar", "stacked", "scatter", "histogram", "heatmap", "waterfall", "headline"]);

const ChartAggregate = z.enum(["sum", "avg", "median", "min", "max"]);

/** How to draw a result. It names columns and holds no data, so it cannot show a figure that the result lacks. */
export const ChartSchema = z.object({
  type: ChartType,
  /** The categories or dates; for a scatter, the first figure. A histogram and a headline have none. */
  x: z.string().optional(),
  /** The figures. With none, rows are counted. */
  y: z.array(z.string()).max(12).default([]),
  /** Splits by colour; in a heat map, into rows. */
  series: z.string().optional(),
  /** Combines the rows that fall on one mark. The default is the sum, or the average of a percentage. */
  aggregate: ChartAggregate.optional(),
  title: z.string().max(200).optional(),
});

export type Chart = z.infer<typeof ChartSchema>;
