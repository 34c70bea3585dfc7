import type { ProblemReport } from "../../shared/problem.ts";
import type { LiveText, ResolvedInput } from "../../shared/smartbook.ts";
import type { StoredCell } from "../../threads/stored-cell.ts";
import type { BoundSql } from "./inputs.ts";

/** What running a cell gives. */
export interface CellOutput extends Omit<StoredCell, "uuid" | "kind" | "name" | "code" | "created_at" | "status"> {
  /** The query that gave its dataframe, whether someone wrote it or it was compiled. */
  query?: BoundSql;
  input?: ResolvedInput;
  liveText?: LiveText;
}

/** What a run was computed from. While all of it holds, running again would give the same. */
export interface Basis {
  /** Of the cell's code and of the runs of the cells that it reads. */
  digest: string;
  /** The version of each source, by id. */
  versions: Record<string, string>;
}

/** A cell's last good result, and its failure since then, if any. */
export interface CellResult extends StoredCell, CellOutput {
  runId?: string;
  basis?: Basis;
  failure?: { at: string; basis: Basis; error: ProblemReport };
}

/** By the cell's uuid. */
export type Results = ReadonlyMap<string, CellResult>;
