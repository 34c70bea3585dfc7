import type { BoundValues } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import type { Caller } from "../shared/caller.ts";
import type { Job } from "../shared/events.ts";
import type { Plugins } from "./plugins.ts";
import type { Rows } from "./tool-output.ts";

/** What a tool is given for one call. */
export interface ToolCall extends Job {
  services: { engine: Engine; plugins: Plugins };
  caller: Caller;
  input: Record<string, unknown>;
  /** For built-in messages, as in "pt-BR". */
  language: string;
  /** Reads the caller's own sources. The result is then cited, and only as visible as they are. */
  query(sql: string, values?: BoundValues): Promise<Rows & { sources: string[] }>;
}
