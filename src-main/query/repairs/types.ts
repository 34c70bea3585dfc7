import { quoteName, quoteText } from "../../engine/quote.ts";
import { isNumeric, isTemporal } from "../../shared/column-kind.ts";
import type { Subject } from "../checks/inspection.ts";
import { spanOf, textAt } from "../sql/edits.ts";
import { argumentsOf, likeOperators, nameOf, type Node, operandsOf } from "../sql/nodes.ts";
import { type Scope, type StoredField, storedFieldOf } from "../sql/scope.ts";
import type { Repair, RepairRule } from "./repair.ts";

type Kind = "number" | "text" | "date";

const takesNumbers = /^(sum|avg|mean|round|abs|stddev|variance|[-+*/%])$/;
const takesText = /^(substr|substring|left|right|length|lower|upper|trim|instr|replace)$/;
const takesDates = /^(strftime|year|month|day|quarter|date_part|date_trunc)$/;

/** Values that looser dialects convert by themselves: numbers and dates held as text, and dates used as text. */
export const mixedTypes: RepairRule = async function* (scope, subject) {
  for (const node of scope.nodes) {
    const name = nameOf(node);
    const inputs = argumentsOf(node);
    const kinds = inputs.map((input) => kindIn(scope, input));
    const [first] = inputs;
    if (first && (likeOperators.has(name) || takesText.test(name))) {
      if (kinds[0] === "number" || kinds[0] === "date") yield* cast(first, "VARCHAR", "repaired-type/text", subject);
    } else if (takesDates.test(name) || takesNumbers.test(name)) {
      for (const input of inputs.filter((_, index) => kinds[index] === "text")) {
        yield* takesDates.test(name)
          ? cast(input, "TIMESTAMP", "repaired-type/date", subject)
          : asNumber(scope, input, subject);
      }
    } else yield* comparedAlike(scope, node, subject);
  }
};

async function* comparedAlike(scope: Scope, comparison: Node, subject: Subject): AsyncGenerator<Repair> {
  const { child, subquery_type: subqueryType } = comparison;
  const operands = child && subqueryType === "ANY" ? [child, comparison] : operandsOf(comparison);
  const sides = operands.map((operand) => valueIn(scope, operand, subject));
  const [texts = [], numbers = []] = ["text", "number"].map((kind) =>
    sides.filter((side) => kindIn(side.scope, side.node) === kind),
  );
  if (numbers.length === 0) return;
  for (const text of texts) {
    const repairs = await Array.fromAsync(asNumber(text.scope, text.node, subject));
    yield* repairs;
    if (repairs.length > 0 || /THAN|BETWEEN/.test(comparison.type ?? "")) continue;
    // A code among other text: `ref = 1042` can only mean '1042'.
    for (const { node } of numbers) {
      if (node.literal) yield* rewrite(node, quoteText, "repaired-type/text", subject);
    }
  }
}

/** What stands for an operand's value: for a subquery, the thing that it selects. */
function valueIn(scope: Scope, node: Node, { scopes }: Subject): { scope: Scope; node: Node } {
  const inner = node.subquery && scopes.get(node.subquery.node);
  const [selected] = inner?.node.select_list ?? [];
  return inner && selected ? { scope: inner, node: selected } : { scope, node };
}

/** Undefined where it is not plain to see, and for quoted text, which DuckDB converts to whatever is needed. */
function kindIn(scope: Scope, node: Node): Kind | undefined {
  const type = storedFieldOf(scope, node)?.type;
  if (type) return type === "VARCHAR" ? "text" : isNumeric(type) ? "number" : isTemporal(type) ? "date" : undefined;
  if (node.literal) return /INTEGER|NUMERIC/.test(node.literal.kind) ? "number" : undefined;
  const name = nameOf(node);
  if (/^(strftime|substr|substring|left|right)$/.test(name)) return "text";
  if (/^(count|count_star|sum|avg|round|year|month|[*/])$/.test(name)) return "number";
  const [input] = argumentsOf(node);
  const kind = input && /^(min|max|[-+])$/.test(name) ? kindIn(scope, input) : undefined;
  return kind === "number" ? kind : undefined;
}

async function* asNumber(scope: Scope, node: Node, subject: Subject): AsyncGenerator<Repair> {
  const field = storedFieldOf(scope, node);
  // A piece of text, such as a formatted year, is cast strictly: if it is no number, the query fails.
  if (!field) return yield* cast(node, "DOUBLE", "repaired-type/number", subject);
  const reading = await numberReading(field, subject);
  if (!reading) return;
  const kind = reading.skipped > 0 ? "repaired-type/skipped" : "repaired-type/number";
  for await (const repair of rewrite(node, (text) => `TRY_CAST(${text} AS ${reading.type})`, kind, subject))
    yield { ...repair, values: { ...repair.values, count: reading.skipped } };
}

/** The exact type of a text column's numbers. Placeholders such as "n/a" may be skipped; anything with a digit, such as "1,200", may not. */
async function numberReading({ relation: { stored }, name }: StoredField, { prober }: Subject) {
  const [[numbers, unclear, skipped, scale] = []] =
    (await prober.fact(
      [stored],
      `SELECT count(*) FILTER (plain), count(*) FILTER (NOT plain AND regexp_matches(written, '\\d')),
         count(*) FILTER (NOT plain AND written <> ''), max(length(split_part(written, '.', 2))) FILTER (plain)
       FROM (SELECT trim(${quoteName(name)}) AS written, regexp_full_match(written, '-?\\d{1,18}(\\.\\d{1,18})?') AS plain FROM ${stored.sql})`,
    )) ?? [];
  if (unclear !== 0 || Number(numbers) < Number(skipped)) return undefined;
  return { type: scale ? `DECIMAL(38, ${Number(scale)})` : "BIGINT", skipped: Number(skipped) };
}

const cast = (node: Node, type: string, kind: Repair["kind"], subject: Subject) =>
  rewrite(node, (text) => `CAST(${text} AS ${type})`, kind, subject);

async function* rewrite(
  node: Node,
  change: (text: string) => string,
  kind: Repair["kind"],
  subject: Subject,
): AsyncGenerator<Repair> {
  const span = spanOf(node, await subject.tokens());
  if (!span) return;
  const from = textAt(subject.sql, span);
  yield { kind, edits: [{ ...span, text: change(from) }], values: { from } };
}
