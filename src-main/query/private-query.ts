import { problemFromDuckDb } from "../engine/errors.ts";
import { type Caller, marksOf } from "../shared/caller.ts";
import { noPrivacy, withoutEnumValues } from "../shared/privacy.ts";
import { Problem } from "../shared/problem.ts";
import { RefreshProblem } from "../sources/refresh-problem.ts";
import type { Lineage } from "./lineage.ts";

interface Attempt<Result> {
  run: () => Promise<Result>;
  /** Parses and binds the same SQL. It reads no data, so its error can quote none. */
  dryRun: () => Promise<unknown>;
}

const foundWithoutData = new Set(["syntax-error", "unknown-table", "unknown-column", "ambiguous-table", "not-allowed"]);

/** Runs a query under its caller's privacy: the result is marked with it, and a failure tells no more than it allows. */
export async function runPrivately<Result extends Lineage>(
  caller: Caller,
  { run, dryRun }: Attempt<Result>,
  signal: AbortSignal,
): Promise<Result> {
  try {
    const result = await run();
    return { ...result, sourceIds: marksOf(caller, result.sourceIds) };
  } catch (error) {
    const { schemaOnly, hiddenColumns } = caller.privacy ?? noPrivacy;
    if (error instanceof RefreshProblem && (schemaOnly || hiddenColumns.length > 0)) {
      throw new Problem(
        error.code,
        "A source has changed and cannot be read. The user can see why in Cifra's window, under Data.",
      );
    }
    if (!schemaOnly || signal.aborted) throw error;
    // Any error of a real run may quote a value, whatever kind of error it calls itself.
    const code = error instanceof Problem ? error.code : "query-failed";
    const fault = await dryRun().then(() => undefined, problemFromDuckDb);
    const isOfTheSql =
      fault instanceof Problem &&
      fault.code === code &&
      (foundWithoutData.has(code) || /^(Binder|Catalog) Error/.test(fault.message));
    if (isOfTheSql) throw new Problem(code, withoutEnumValues(fault.message), { sql: fault.sql });
    throw new Problem(
      code,
      `The query failed on the data (${code}). The error's text is withheld, as it may quote a value. If a cast may fail, use TRY_CAST.`,
    );
  }
}

/** A PIVOT without an IN list would name its columns after stored values. */
export function refuseOpenPivot({ privacy }: Caller): void {
  if (!privacy?.schemaOnly) return;
  throw new Problem("not-allowed", "Refused: under schema-only privacy a PIVOT needs an IN list. Or use GROUP BY.");
}
