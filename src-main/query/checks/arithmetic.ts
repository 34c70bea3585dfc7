import { quoteName } from "../../engine/quote.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import { isLabelName, wordsOf } from "../../shared/words.ts";
import { argumentsOf, isAggregate, modifierOf, nameOf, type Node, operandsOf, ownNodes, textOf } from "../sql/nodes.ts";
import {
  type Field,
  fieldOf,
  filtersOf,
  groupsOf,
  labelOf,
  outputIndex,
  outputsOf,
  type Scope,
  storedFieldOf,
} from "../sql/scope.ts";
import type { Check, Inspection } from "./inspection.ts";
import { finding } from "./messages.ts";
import { fieldText } from "./prober.ts";

/** Numbers that are stored as text, where they are sorted or compared. */
export const numbersAsText: Check = async function* (scope, { prober, locale }) {
  for (const field of new Set(orderedExpressions(scope).map((node) => storedFieldOf(scope, node)))) {
    if (field?.type !== "VARCHAR") continue;
    const { stored } = field.relation;
    const column = quoteName(field.name);
    const [[isMisordered] = []] =
      (await prober.fact(
        [stored],
        `SELECT count(amount) >= 0.8 * count(*) AND list(amount ORDER BY written) FILTER (amount IS NOT NULL) <> list(amount ORDER BY amount) FILTER (amount IS NOT NULL)
         FROM (SELECT ${column} AS written, TRY_CAST(${column} AS DOUBLE) AS amount FROM ${stored.sql} WHERE ${column} <> '' LIMIT 2000)`,
      )) ?? [];
    // The order of ids and postcodes rarely means anything.
    if (isMisordered)
      yield finding(isLabelName(field.name) ? "note" : "warning", locale, "numbers-as-text", {
        column: labelOf(field),
      });
  }
};

function orderedExpressions(scope: Scope): Node[] {
  const orders = modifierOf(scope.node, "ORDER")?.orders ?? [];
  const outputs = orders.length > 0 ? (outputsOf(scope) ?? []) : [];
  const sortKeys = orders.map(({ expression }) => outputs[outputIndex(outputs, expression)] ?? expression);
  const compared = scope.nodes.flatMap((node) => {
    if (node.class === "WINDOW") return (node.orders ?? []).map(({ expression }) => expression);
    if (isAggregate(node)) return /^(min|max|median)$/.test(nameOf(node)) ? argumentsOf(node) : [];
    const operands = /THAN|BETWEEN/.test(node.type ?? "") ? operandsOf(node) : [];
    return operands.some((operand) => Number.isNaN(Number(textOf(operand) ?? 0))) ? [] : operands;
  });
  return [...sortKeys, ...compared];
}

const isAverage = (node: Node) => isAggregate(node) && /^(avg|mean)$/.test(nameOf(node));

export const averageOfAverages: Check = async function* (scope, { locale }) {
  for (const call of scope.nodes.filter(isAverage)) {
    const field = fieldOf(scope, argumentsOf(call)[0]);
    if (field && holdsAverages(field)) yield finding("warning", locale, "average-of-averages", { column: field.name });
  }
};

function holdsAverages({ relation: { scope, stored }, expression, name }: Field): boolean {
  if (stored) return stored.result !== undefined && stored.rowCount > 1 && isAverageIn(stored.result.code ?? "", name);
  if (!scope || !expression) return false;
  const value = nameOf(expression) === "round" ? (argumentsOf(expression)[0] ?? expression) : expression;
  const passed = fieldOf(scope, value);
  return passed ? holdsAverages(passed) : isAverage(value) && groupsOf(scope).length > 0;
}

/** An earlier result keeps no syntax tree, so this goes by its column's name and its code. */
function isAverageIn(code: string, name: string): boolean {
  const words = wordsOf(code).join(" ");
  const isNamedSo = wordsOf(name).some((word) => /^(avg|average|mean|promedio|media)$/.test(word));
  const isDefinedSo = code
    .matchAll(/\b(?:avg|mean)\s*\((?:[^()]|\([^()]*\))*\)(?:\s*,\s*\d+\s*\))?\s*(?:as\s+)?("[^"]+"|\w+)/gi)
    .some(([, alias]) => alias?.replaceAll('"', "").toLowerCase() === name.toLowerCase());
  return isDefinedSo || (isNamedSo && /\b(avg|mean)\b/.test(words));
}

const isDivision = (node: Node) => nameOf(node) === "/" && !Number(argumentsOf(node)[1]?.literal?.text);

/** DuckDB answers a division by zero with Infinity or NaN, which then passes filters and tops rankings. */
export const divisionByZero: Check = async function* (scope, inspection) {
  if (!scope.nodes.some(isDivision)) return;
  const { prober, locale } = inspection;
  const shown = await columnWithInfinity(inspection);
  if (shown !== undefined) {
    yield finding("warning", locale, "division-by-zero", { column: shown });
    return;
  }
  // In a filter, an Infinity does its harm without showing in the result.
  const filters = filtersOf(scope);
  for (const filter of filters) {
    const nodes = ownNodes(filter);
    if (nodes.some(({ type }) => type === "CASE_EXPR" || type === "CONJUNCTION_OR")) continue;
    for (const divisor of nodes.filter(isDivision).map((node) => argumentsOf(node)[1])) {
      const [field, origin] = [fieldOf(scope, divisor), storedFieldOf(scope, divisor)];
      if (!field || !origin || !isNumeric(origin.type)) continue;
      if (!(await prober.holds(origin.relation.stored, `${quoteName(origin.name)} = 0`))) continue;
      if (await prober.reads(scope, `${fieldText(field)} = 0`))
        yield finding("warning", locale, "division-by-zero", { column: labelOf(origin) });
    }
  }
};

async function columnWithInfinity(inspection: Inspection): Promise<string | undefined> {
  const { frame, prober } = inspection;
  const floating = frame.columns.flatMap(({ name, type }, index) =>
    /^(DOUBLE|FLOAT)$/.test(type) ? [{ name, index }] : [],
  );
  // Only a value that is not finite reaches JSON as text.
  const shown = floating.find(({ index }) => frame.head.some((row) => typeof row[index] === "string"));
  if (shown || floating.length === 0 || frame.head.length === frame.rowCount) return shown?.name;
  const tests = floating.map(({ name }) => `bool_or(NOT isfinite(${quoteName(name)}))`);
  const [found = []] = (await prober.rows(`SELECT ${tests.join()} FROM (${await inspection.resultSql()})`)) ?? [];
  return floating[found.indexOf(true)]?.name;
}
