import type { SchemaTable } from "../../../catalog/schema.ts";
import { isNumeric } from "../../../shared/column-kind.ts";
import type { Aggregate, Derived, Filter, Measure } from "../../../shared/plan.ts";
import { freeName, slug } from "../../../shared/words.ts";
import { businessFigures, type Formula } from "../reading/business-figures.ts";
import type { Mention, Quantity } from "../reading/clauses.ts";
import { addsUp, isAmount, isIdentifier, refOf } from "../reading/columns.ts";
import type { Term } from "../reading/terms.ts";
import { bareName, means } from "../vocabulary/meanings.ts";
import { outputName } from "../wording/names.ts";
import { ensure, hasFlag, type Planning } from "./planning.ts";

/** How a quantity is computed. `rows` is what a count with no noun counts. */
export function formulaOf(planning: Planning, { aggregate, name }: Quantity, rows: () => SchemaTable): Formula {
  if (!name) return countOf(planning, { kind: "table", table: rows(), cost: 0 });
  const term = planning.choose(name);
  ensure(term.kind !== "value" && term.kind !== "time");
  if (term.kind === "table") {
    ensure(!aggregate || aggregate.startsWith("count"));
    return unitsSold(planning, term, aggregate) ?? countOf(planning, term);
  }
  if (term.kind === "metric") {
    ensure(!aggregate || aggregate === "sum" || aggregate === "count");
    return { name: term.metric.name, measure: { table: term.table.sqlName, metric: term.metric.name } };
  }
  if (term.kind === "figure") {
    const { formula } = term;
    // "How many sales" is not their value, but "how many units" is their total.
    if (aggregate === "count")
      ensure(
        term.concept === "units" ||
          (name.terms.every(({ kind }) => kind !== "table") && !/^(sale|vent|vend)/i.test(name.text)),
      );
    if (!aggregate || aggregate === "sum" || aggregate === "count") return formula;
    if (aggregate === "avg" && "kind" in formula && formula.kind === "ratio") return formula;
    ensure("measure" in formula && !formula.measure.metric && aggregate !== "count_distinct");
    return {
      name: prefixed(planning, aggregate, outputName(formula.name, planning.language)),
      measure: { ...formula.measure, aggregate },
    };
  }
  const { column } = term;
  if (aggregate === "count_distinct" || ((aggregate ?? "count") === "count" && !isAmount(column))) {
    // A "citation num" may number the citations or count them.
    const isNumbering =
      isNumeric(column.type) &&
      means(column, "number") &&
      !means(column, "order", "invoice", "transaction", "customer");
    ensure(aggregate === "count_distinct" || !isNumbering, "unplaced", [name]);
    // Numbers that are stored as text are not things to count.
    ensure(
      aggregate === "count_distinct" ||
        isIdentifier(column) ||
        !column.values?.slice(0, 20).every((value) => /^[-$€£\d]/.test(value)),
      "unplaced",
      [name],
    );
    return unitsSold(planning, term, aggregate) ?? countOf(planning, term);
  }
  const asked = aggregate === "count" ? undefined : aggregate;
  const isWhole =
    aggregate === "count" && /INT/.test(column.type) && !means(column, "age", "price", "rating") && name.isPlural;
  const chosen =
    asked ??
    (hasFlag(planning, "avg")
      ? "avg"
      : addsUp(column) || isWhole || hasFlag(planning, "sum", "share")
        ? "sum"
        : undefined);
  ensure(chosen, "aggregate", [name]);
  const label = chosen === "sum" ? column.name : prefixed(planning, chosen, bareName(column.name));
  return { name: label, measure: { ...refOf(term), aggregate: chosen } };
}

const prefixed = ({ language }: Planning, aggregate: Aggregate, name: string) =>
  `${outputName(aggregate, language)}_${slug(name, "value")}`;

export function countOf(planning: Planning, term: Extract<Term, { kind: "table" | "column" }>): Formula {
  if (term.kind === "table")
    return { name: term.table.name, measure: { table: term.table.sqlName, aggregate: "count" } };
  return {
    name: prefixed(planning, "count", bareName(term.column.name)),
    measure: { ...refOf(term), aggregate: "count_distinct" },
  };
}

/** "How many products did we sell" asks for units, unless it says "different". */
function unitsSold(
  planning: Planning,
  term: Extract<Term, { kind: "table" | "column" }>,
  aggregate?: Aggregate,
): Formula | undefined {
  const named = term.kind === "table" ? term.table : term.column;
  const isProduct =
    means(named, "product") &&
    !means(named, "category", "type", "order", "brand") &&
    !("type" in named && isIdentifier(named) && named.unique);
  if (!isProduct || aggregate === "count_distinct" || !planning.clauses.some(({ kind }) => kind === "sell"))
    return undefined;
  // "How many products do we sell" may be about the range instead.
  ensure(planning.clauses.some((clause) => clause.kind === "period" || (clause.kind === "sell" && !clause.isPresent)));
  return unitsOf(planning);
}

export function unitsOf({ schema }: Planning): Formula {
  const [units, other] = businessFigures(schema, "units");
  ensure(units && !other);
  return units.formula;
}

export function measuresOf(formula: Formula): Extract<Formula, { measure: unknown }>["measure"][] {
  return "measure" in formula ? [formula.measure] : [...measuresOf(formula.of), ...measuresOf(formula.to)];
}

export const definitionOf = (formula: Formula): string =>
  "measure" in formula
    ? JSON.stringify(Object.entries(formula.measure).toSorted(([a], [b]) => a.localeCompare(b)))
    : `${formula.kind}(${definitionOf(formula.of)}, ${definitionOf(formula.to)})`;

/** The columns of a plan as they are added, each under a name of its own. */
export class Outputs {
  readonly measures: Measure[] = [];
  readonly derived: Derived[] = [];
  private readonly taken = new Set<string>();
  private readonly added = new Map<string, Measure | Derived>();
  private readonly planning: Planning;

  constructor(planning: Planning) {
    this.planning = planning;
  }

  name(wanted: string): string {
    const name = freeName(wanted, (candidate) => this.taken.has(candidate.toLowerCase()));
    this.taken.add(name.toLowerCase());
    return name;
  }

  /** Adds a figure once, with what it is computed from, and gives its name. */
  figure(formula: Formula, variant: { suffix?: string; filters?: Filter[] } = {}, hidden = false): string {
    const key = definitionOf(formula) + JSON.stringify(variant.filters ?? []);
    const known = this.added.get(key);
    if (known && !hidden) delete known.hidden;
    if (known) return known.name;
    const isStored = "measure" in formula && (formula.measure.metric ?? formula.name === formula.measure.column);
    const label = [isStored ? formula.name : outputName(formula.name, this.planning.language), variant.suffix]
      .filter(Boolean)
      .join("_");
    let output: Measure | Derived;
    if ("measure" in formula) {
      const filters = [...(formula.measure.filters ?? []), ...(variant.filters ?? [])];
      output = {
        name: this.name(label),
        ...formula.measure,
        ...(filters.length > 0 && { filters }),
        ...(hidden && { hidden }),
      };
      this.measures.push(output);
    } else {
      const [of, to] = [formula.of, formula.to].map((part) =>
        this.figure(part, variant, hidden || !!variant.suffix || "kind" in part),
      );
      output = { name: this.name(label), kind: formula.kind, of: of ?? "", to, ...(hidden && { hidden }) };
      this.derived.push(output);
    }
    this.added.set(key, output);
    return output.name;
  }

  derive(word: string, figure: Omit<Derived, "name">, prefix?: string): string {
    const name = this.name([prefix, outputName(word, this.planning.language)].filter(Boolean).join("_"));
    this.derived.push({ name, ...figure });
    return name;
  }
}

export const isRevenue = (mention: Mention) =>
  mention.terms.some((term) =>
    term.kind === "figure"
      ? term.concept === "revenue"
      : term.kind === "metric" || (term.kind === "column" && isAmount(term.column) && means(term.column, "revenue")),
  );
