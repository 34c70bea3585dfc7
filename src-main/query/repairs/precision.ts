import type { Finding, Subject } from "../checks/inspection.ts";
import { placeOf, textAt } from "../sql/edits.ts";
import { isAggregate, nameOf, type Node, ownNodes } from "../sql/nodes.ts";
import { noteOf } from "./repair.ts";

/** SQLite's REAL and SQL Server's FLOAT keep 15 digits. DuckDB's keep 7, which changes totals and ratios without any error. */
export function precisionRepairs({ scopes, sql, locale }: Subject): Finding[] {
  const calculations = [...scopes.values()].flatMap(({ nodes }) =>
    nodes.some(({ type }) => type === "OPERATOR_CAST")
      ? nodes.filter((node) => isAggregate(node) || /^[*/]$/.test(nameOf(node)))
      : [],
  );
  return [...new Set(calculations.flatMap((node) => ownNodes(node)))].flatMap(({ type_expr: type }) => {
    const place = type ? placeOf(type as Node) : undefined;
    const from = place && textAt(sql, place);
    if (!place || !from || !/^(real|float)$/i.test(from)) return [];
    return [
      noteOf({ kind: "repaired-type/precision", edits: [{ ...place, text: "DOUBLE" }], values: { from } }, locale),
    ];
  });
}
