import type { Area } from "../layout/grid.ts";

export type Cells = (string | undefined)[];

/** One sheet, as either of the workbook parsers gives it. */
export interface Sheet {
  name: string;
  isHidden: boolean;
  merges: Area[];
  /** Each row that has cells, with its number from 0, in order. The user's text goes through `clean`. */
  rows(clean: (text: string) => string): Iterable<[at: number, cells: Cells]>;
}
