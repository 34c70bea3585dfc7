import { z } from "zod";
import { quoteName } from "../../engine/quote.ts";
import { type Expression, parseArithmetic } from "../../query/arithmetic.ts";
import { Problem } from "../../shared/problem.ts";
import { citedPlace } from "../grounding/citations.ts";
import type { Place } from "../grounding/match-figure.ts";
import { agentTool, showCell } from "./session.ts";

/** The sum becomes a SQL cell over the results that it cites, so the user can see how it was made and run it again. */
export const calculateTool = agentTool({
  name: "calculate",
  description:
    "Arithmetic on cited values, such as 100 * {{north[0].total}} / {{everywhere[0].total}}. Cite the outcome as {{name[0].name}}.",
  input: z.object({ expression: z.string().max(2000), name: z.string().default("value") }),
  async run({ expression, name }, session) {
    const { inquiry, evidence } = session;
    const parsed = parseArithmetic(expression, (citation) => {
      const place = citedPlace(citation, evidence.witnesses);
      if (!place) throw new Problem("unknown-value", `{{${citation}}} is not a value that a query read from the data.`);
      return place;
    });
    if (!expression.includes("{{"))
      throw new Problem("ungrounded-operands", "Typed numbers prove nothing. Cite each value from a result.");
    inquiry.step({ kind: "run" });
    const sql = `SELECT ${sqlOf(parsed)} AS ${quoteName(name)}`;
    return showCell(session, await inquiry.workspace.runSql(sql, inquiry, { name, isAside: true }));
  },
});

const renamed: Record<string, string> = { min: "least", max: "greatest" };

function sqlOf(expression: Expression<Place>): string {
  if ("number" in expression) return expression.number;
  if ("leaf" in expression) {
    const { witness, row, column } = expression.leaf;
    return `(SELECT ${quoteName(witness.columns[column]?.name ?? "")} FROM ${quoteName(witness.cell.name)} LIMIT 1 OFFSET ${row})`;
  }
  const { operator } = expression;
  const operands = expression.operands.map(sqlOf);
  if (operator === "sum" || operator === "avg") return `list_${operator}([${operands.join(", ")}])`;
  return /\w/.test(operator)
    ? `${renamed[operator] ?? operator}(${operands.join(", ")})`
    : `(${operands.join(` ${operator} `)})`;
}
