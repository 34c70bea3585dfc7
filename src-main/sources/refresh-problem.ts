import { Problem } from "../shared/problem.ts";

/** A changed source could not be read again. The message may quote any part of its file, hidden or not. */
export class RefreshProblem extends Problem {}

export function throwAsRefreshProblem(error: unknown): never {
  throw error instanceof Problem ? new RefreshProblem(error.code, error.message, { cause: error }) : error;
}
