import { quoteName } from "../../engine/quote.ts";
import { columnsIn, integerOf, isSameExpression, modifierOf, type Node } from "../sql/nodes.ts";
import { type Field, fieldOf, groupsOf, isAggregated, isDistinct, type Relation, type Scope } from "../sql/scope.ts";
import type { Prober } from "./prober.ts";

const sampleRows = 10_000;

/** Whether no two rows of the relation share these columns' values. False also when that cannot be shown cheaply. */
export async function isUniqueBy(relation: Relation, fields: Field[], prober: Prober): Promise<boolean> {
  const { stored, scope } = relation;
  if (scope) return isOutputUniqueBy(scope, relation, fields, prober);
  if (!stored) return false;
  // A server only estimates its row counts.
  if (stored.rowCount <= 1 && !stored.table?.remote) return true;
  if (fields.length === 0) return false;
  const names = [...new Set(fields.map(({ name }) => name))].toSorted();
  if (stored.table?.primary_key?.length && stored.table.primary_key.every((name) => names.includes(name))) return true;
  const columns = names.map(quoteName);
  // A repeat, if there is any, usually shows in the first rows.
  for (const limit of stored.rowCount > sampleRows ? [`LIMIT ${sampleRows}`, ""] : [""]) {
    const repeats = await prober.fact(
      [stored],
      `SELECT 1 FROM (SELECT ${columns.join()} FROM ${stored.sql} ${limit})
       WHERE ${columns.map((column) => `${column} IS NOT NULL`).join(" AND ")}
       GROUP BY ${columns.join()} HAVING count(*) > 1 LIMIT 1`,
    );
    if (repeats?.length !== 0) return false;
  }
  return true;
}

async function isOutputUniqueBy(scope: Scope, relation: Relation, fields: Field[], prober: Prober): Promise<boolean> {
  if (integerOf(modifierOf(scope.node, "LIMIT")?.limit) === 1) return true;
  if (isDistinct(scope) && relation.fields?.every((field) => fields.includes(field))) return true;
  const given = fields.map(({ expression }) => expression).filter((node) => node !== undefined);
  const inner = given.flatMap((expression) => fieldOf(scope, expression) ?? []);
  const isGiven = (key: Node) =>
    columnsIn(key).length === 0 ||
    inner.some((field) => field === fieldOf(scope, key)) ||
    given.some((expression) => isSameExpression(expression, key));
  if (isAggregated(scope)) return groupsOf(scope).every(isGiven);
  const [only, ...others] = scope.relations;
  return only !== undefined && others.length === 0 && isUniqueBy(only, inner, prober);
}
