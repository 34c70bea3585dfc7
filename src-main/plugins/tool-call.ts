import type { BoundValues } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import type { Lineage } from "../query/lineage.ts";
import type { Caller } from "../shared/caller.ts";
import type { Warning } from "../shared/cell.ts";
import type { Job } from "../shared/events.ts";
import type { Rows } from "./tool-output.ts";
import type { Datasets } from "./yaml/datasets.ts";

/** What a tool is given for one call. */
export interface ToolCall extends Job {
  engine: Engine;
  datasets: Datasets;
  /** Fires when the owner closes. */
  closing: AbortSignal;
  caller: Caller;
  input: Record<string, unknown>;
  /** For built-in messages, as in "pt-BR". */
  language: string;
  /** Reads the caller's own sources. The result is then cited, and only as visible as they are. */
  query(sql: string, values?: BoundValues): Promise<Rows & { sources: string[] }>;
  /** Does the same for a result that was read in another way. */
  noteRead(result: Lineage & { warnings: Warning[] }): void;
}
