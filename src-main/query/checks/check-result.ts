import { averageOfAverages, divisionByZero, numbersAsText } from "./arithmetic.ts";
import { conditions } from "./conditions.ts";
import { droppedRows } from "./dropped-rows.ts";
import { emptyResult } from "./empty-result.ts";
import { filterValues } from "./filter-values.ts";
import type { Check, Finding, Inspection } from "./inspection.ts";
import { multipliedRows, repeatedListing } from "./multiplied-rows.ts";
import { outerJoins } from "./outer-joins.ts";
import { incompletePeriod, rangeCutsLastDay } from "./periods.ts";
import { innerTies } from "./ties.ts";
import { missingCondition, unrelatedJoin } from "./unrelated-join.ts";

/** The gravest first, in case time runs out. */
const checks: Check[] = [
  filterValues,
  multipliedRows,
  unrelatedJoin,
  missingCondition,
  droppedRows,
  conditions,
  outerJoins,
  repeatedListing,
  rangeCutsLastDay,
  numbersAsText,
  averageOfAverages,
  divisionByZero,
  incompletePeriod,
  innerTies,
];

/** Adds to `findings` as it goes. It stops at a repair, because the repaired query is checked afresh. */
export async function checkResult(inspection: Inspection, findings: Finding[], skipped: Check[] = []): Promise<void> {
  for (const check of checks.filter((each) => !skipped.includes(each))) {
    for (const scope of inspection.scopes.values()) {
      for await (const found of check(scope, inspection)) findings.push(found);
    }
    if (findings.some(({ edits }) => edits)) return;
  }
  findings.push(...(await emptyResult(inspection)));
}
