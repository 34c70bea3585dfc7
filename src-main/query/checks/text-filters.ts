import { quoteName } from "../../engine/quote.ts";
import {
  argumentsOf,
  conjunctsOf,
  likeOperators,
  nameOf,
  type Node,
  operandsOf,
  ownNodes,
  textOf,
} from "../sql/nodes.ts";
import { filtersOf, type Scope, type StoredField, storedFieldOf } from "../sql/scope.ts";

/** A text column, compared with one written value or pattern. */
export interface TextFilter {
  comparison: Node;
  operand: Node;
  literal: Node;
  value: string;
  field: StoredField;
  /** The operand over the stored table, such as `lower(city)`. */
  expression: string;
  isPattern: boolean;
  /** It chooses rows, as opposed to excluding them or labelling them in a CASE. */
  selects: boolean;
  /** Every row that the query reads has passed it. */
  isRequired: boolean;
}

const wrappers = new Set(["lower", "upper", "lcase", "ucase", "trim", "strip_accents"]);
const equalities = new Set(["COMPARE_EQUAL", "COMPARE_NOTEQUAL", "COMPARE_IN", "COMPARE_NOT_IN"]);

export function textFiltersOf(scope: Scope): TextFilter[] {
  return scope.nodes.flatMap((comparison) => {
    const isPattern = likeOperators.has(nameOf(comparison));
    if (!isPattern && !equalities.has(comparison.type ?? "")) return [];
    const operands = operandsOf(comparison);
    const [operand, ...literals] = !isPattern && operands[0]?.literal ? operands.toReversed() : operands;
    const column = operand && columnBehind(scope, operand);
    if (!column || !literals.some(textOf)) return [];
    const filters = [...filtersOf(scope), ...conjunctsOf(scope.node.having)];
    const nodes = ownNodes(filters);
    const isNegated =
      /NOT/.test(comparison.type ?? "") ||
      nameOf(comparison).startsWith("!") ||
      nodes.some(({ type, children }) => type === "OPERATOR_NOT" && children?.[0] === comparison);
    const selects = !isNegated && nodes.includes(comparison);
    const isRequired = selects && literals.length === 1 && filters.includes(comparison);
    return literals.flatMap((literal) => {
      const value = textOf(literal);
      return value?.trim() ? [{ comparison, operand, literal, value, ...column, isPattern, selects, isRequired }] : [];
    });
  });
}

function columnBehind(scope: Scope, node: Node): { field: StoredField; expression: string } | undefined {
  const [input, ...rest] = argumentsOf(node);
  if (input && rest.length === 0 && wrappers.has(nameOf(node))) {
    const inner = columnBehind(scope, input);
    return inner && { ...inner, expression: `${nameOf(node)}(${inner.expression})` };
  }
  const field = storedFieldOf(scope, node);
  return field?.type === "VARCHAR" ? { field, expression: quoteName(field.name) } : undefined;
}
