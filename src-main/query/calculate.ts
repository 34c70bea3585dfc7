import { Decimal } from "decimal.js";
import { Problem } from "../shared/problem.ts";
import { type Expression, parseArithmetic } from "./arithmetic.ts";

const Exact = Decimal.clone({ precision: 400, rounding: Decimal.ROUND_HALF_UP, maxE: 1000, minE: -1000 });
/** A result with more digits than this did not terminate, like 1/3. */
const maxExactDigits = 300;
const roundedDigits = 34;

const operators: Record<string, (first: Decimal, ...rest: Decimal[]) => Decimal> = {
  "+": (a, b) => a.plus(b),
  "-": (a, b) => a.minus(b),
  "*": (a, b) => a.times(b),
  "/": (a, b) => a.dividedBy(b),
  "^": (a, b) => a.pow(b),
  abs: (a) => a.abs(),
  sqrt: (a) => a.sqrt(),
  ln: (a) => a.ln(),
  exp: (a) => a.exp(),
  floor: (a) => a.floor(),
  ceil: (a) => a.ceil(),
  round: (a, digits = new Exact(0)) => a.toNearest(new Exact(10).pow(digits.round().negated())),
  min: (...all) => Exact.min(...all),
  max: (...all) => Exact.max(...all),
  sum: (...all) => Exact.sum(...all),
  avg: (...all) => Exact.sum(...all).dividedBy(all.length),
};

/** Decimal arithmetic, in which 0.1 + 0.2 is 0.3. A result that does not terminate is rounded, and says so. */
export function calculate(text: string): { value: string; exact: boolean } {
  const result = evaluate(parseArithmetic(text));
  const exact = result.precision() <= maxExactDigits;
  return { value: (exact ? result : result.toSignificantDigits(roundedDigits)).toFixed(), exact };
}

function evaluate(expression: Expression): Decimal {
  if ("leaf" in expression) return expression.leaf;
  const operands = "number" in expression ? [] : expression.operands.map(evaluate);
  const result =
    "number" in expression
      ? new Exact(expression.number)
      : operators[expression.operator]?.(...(operands as [Decimal]));
  if (result?.isFinite()) return result;
  if ("operator" in expression && expression.operator === "/")
    throw new Problem("division-by-zero", "The expression divides by zero.");
  throw new Problem("no-result", "The result is not a real number, or is beyond 1e1000. Check the expression.");
}
