import type { Cell } from "./cell.ts";

export interface Smartbook {
  uuid: string;
  title: string;
  updated_at: string;
  cells: Cell[];
}
