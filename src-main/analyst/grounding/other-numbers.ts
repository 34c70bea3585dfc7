import { stemsOf } from "../../shared/words.ts";
import type { Statement } from "./clauses.ts";
import type { Evidence } from "./evidence.ts";
import { agrees, isRank, saysChange } from "./match-figure.ts";

const beforeSizeOfList =
  /\b(top|bottom|first|last|these|the|los|las|os|as|primer[oa]s|primeir[oa]s|estos|estas|estes)\W*$/;
const beforeAsideNumber =
  /\b(your|all|of|among|across|than|over|above|under|below|least|most|within|past|entre|de|d[oa]s|sus|seus|suas|ultim[oa]s)\W*$/;
const supposing = /\b(if|would|assuming|suppose|si|se|caso|\w{3,}rian?|\w{3,}riam)\b/;

/** Whether a number that is no value of a result still has a basis: the user gave it, or it counts or ranks the rows. */
export function hasOtherBasis(statement: Statement, evidence: Evidence): boolean {
  return isGiven(statement, evidence) || countsRows(statement, evidence) || ranksRow(statement, evidence);
}

/** The 3 of "top 3", or the number of rows, must not come back as "Acme placed 3 orders". */
function isSaidOfARow({ before, rowsIn }: Statement, { witnesses }: Evidence): boolean {
  if (beforeSizeOfList.test(before) || beforeAsideNumber.test(before)) return false;
  return witnesses.some((witness) => (rowsIn(witness)?.length ?? Infinity) < witness.rows.length);
}

function isGiven(statement: Statement, evidence: Evidence): boolean {
  const { kind, readings, stated, before, after, isMoney } = statement;
  return evidence.given.some((given) => {
    const isSame = given.readings.some(({ value }) => readings.some((reading) => agrees(reading, value)));
    if (given.kind !== kind || !isSame) return false;
    if (given.isFinding || (given.nextWord !== undefined && given.nextWord === stemsOf(after)[0])) return true;
    if (/^(19|20)\d\d$/.test(given.stated)) return stated === given.stated && !isMoney;
    // Asked "did it grow by 40%?", a model may just agree.
    if (kind !== "amount") return !saysChange(before) || supposing.test(before + after);
    return !isSaidOfARow(statement, evidence);
  });
}

function countsRows(statement: Statement, evidence: Evidence): boolean {
  const { kind, readings, before, isMoney } = statement;
  if (kind !== "amount" || isMoney || isSaidOfARow(statement, evidence)) return false;
  return evidence.witnesses.some(({ cell: { frame, code }, columns }) => {
    if (!frame || !columns.some(({ origin }) => origin === "data")) return false;
    // A count that the query itself set, with LIMIT, says nothing of the data.
    const wasSet = new RegExp(String.raw`\b(limit|range\(|sample)\s*${frame.rowCount}\b`, "i").test(code);
    const wasCounted = !wasSet && frame.rowCount > 1;
    const isPartOfList =
      /\b(top|bottom|first)\W*$/.test(before) ||
      (beforeSizeOfList.test(before) &&
        /^\W*(\w+est|best|worst|top|principa\w+|ma[yi]ores|me\w+ores|prim\w+)\b/.test(statement.after));
    return readings.some(
      ({ value }) =>
        (value === frame.rowCount && (wasCounted || beforeSizeOfList.test(before))) ||
        (value < frame.rowCount && isPartOfList),
    );
  });
}

function ranksRow(statement: Statement, { witnesses }: Evidence): boolean {
  const row = Number(statement.stated) - 1;
  return (
    isRank(statement) &&
    witnesses.some((witness) => /\border\s+by\b/i.test(witness.cell.code) && statement.rowsIn(witness)?.includes(row))
  );
}
