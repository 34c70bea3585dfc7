import type { Progress } from "./events.ts";
import type { ProblemReport } from "./problem.ts";

/** What a door sends while an operation runs: any number of progress messages, then a result or an error. */
export type OperationMessage<Result = object> =
  | { progress: Progress }
  | { result: Result; text?: string }
  | { error: ProblemReport };
