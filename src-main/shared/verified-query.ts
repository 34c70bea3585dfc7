import type { Plan } from "./plan.ts";

/** A question whose answer the user confirmed or corrected. */
export interface VerifiedQuery {
  key: string;
  question: string;
  sql: string;
  /** Kept with its relative periods unresolved, so that it can run on any day. */
  plan?: Plan;
  /** Why the query only serves a model as an example, and is never run again as it stands. */
  exampleOnly?: "depends-on-date" | "depends-on-thread";
  /** The columns that it uses, and their kinds. It is dropped when they no longer exist. */
  needs: { sourceId: string; table: string; columns: Record<string, string> }[];
  request_uuid: string;
  verified_at: string;
}
