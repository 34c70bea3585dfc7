import type { Schema } from "../../../catalog/schema.ts";
import { columnIn, factOf, metricOf, tableIn } from "../../../query/plan/context.ts";
import { addGrains, partsOf, resolvePeriod, startOf } from "../../../shared/calendar.ts";
import type { ColumnRef } from "../../../shared/catalog.ts";
import type { Language } from "../../../shared/language.ts";
import { translator } from "../../../shared/messages.ts";
import type { DayRange, Derived, Filter, Grouping, Literal, Measure, Plan } from "../../../shared/plan.ts";
import type { Scene } from "../reading/grammar.ts";
import { bareName, isPlural } from "../vocabulary/meanings.ts";
import { calendarOf } from "../planning/time.ts";
import { messages } from "./messages.ts";
import { figureNamed, outputName, spaced } from "./names.ts";

// Building a format costs far more than using one.
const dateFormats = new Map<string, Intl.DateTimeFormat>();
const listFormats = new Map<string, Intl.ListFormat>();

export function dateWords(day: string, language: Language, options: Intl.DateTimeFormatOptions): string {
  const key = language + JSON.stringify(options);
  const format =
    dateFormats.get(key) ??
    new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, { ...options, timeZone: "UTC" });
  dateFormats.set(key, format);
  return format.format(new Date(day));
}

/** A plan and its parts in words, so that the asker can see a misreading. */
export class PlanWords {
  readonly plan: Plan;
  readonly scene: Scene;
  readonly say;

  constructor(plan: Plan, scene: Scene) {
    this.plan = plan;
    this.scene = scene;
    this.say = translator(messages, scene.language);
  }

  list(items: string[], type: "conjunction" | "disjunction" = "conjunction"): string {
    const key = this.scene.language + type;
    const format = listFormats.get(key) ?? new Intl.ListFormat(this.scene.language, { type });
    listFormats.set(key, format);
    return format.format(items);
  }

  day = (day: string) => dateWords(day, this.scene.language, { day: "numeric", month: "long", year: "numeric" });

  period({ start, end }: DayRange): string {
    if (!start || !end)
      return start ? this.say("since", { day: this.day(start) }) : this.say("before", { day: this.day(end ?? "") });
    const spans = (grain: "year" | "quarter" | "month" | "day") =>
      start === startOf(start, grain) && end === addGrains(start, grain, 1);
    const [year, month] = partsOf(start);
    if (spans("year")) return String(year);
    if (spans("quarter")) return this.say("quarter", { number: String((month + 2) / 3), year: String(year) });
    if (spans("month")) return dateWords(start, this.scene.language, { month: "long", year: "numeric" });
    return spans("day")
      ? this.day(start)
      : this.say("range", { first: this.day(start), last: this.day(addGrains(end, "day", -1)) });
  }

  /** An output's short name. */
  label(name: string): string {
    const measure = this.plan.measures.find((each) => each.name === name);
    if (!measure) return spaced(bareName(name));
    const scope = (measure.filters ?? []).map((filter) => this.scope(filter));
    const known =
      measure.metric ?? (measure.aggregate === "sum" ? figureNamed(bareName(name).toLowerCase()) : undefined);
    return `${known ? spaced(known) : this.formula(measure)}${scope.length > 0 ? ` (${scope.join(", ")})` : ""}`;
  }

  /** How an output is computed. */
  definition(name: string): string {
    const derived = this.plan.derived?.find((each) => each.name === name);
    if (derived) return this.derivation(derived);
    const measure = this.plan.measures.find((each) => each.name === name);
    const [label, formula] = [this.label(name), measure && this.formula(measure)];
    const isSelfEvident =
      measure?.aggregate === "sum" &&
      !measure.times &&
      figureNamed(bareName(name).toLowerCase()) === bareName(measure.column ?? "").toLowerCase();
    return formula && !isSelfEvident && !label.startsWith(formula) ? `${label} = ${formula}` : label;
  }

  unit(name: string): string | undefined {
    const { plan, scene } = this;
    const derived = plan.derived?.find((each) => each.name === name);
    if (derived) {
      if (["share", "growth", "percent", "percent_difference"].includes(derived.kind)) return "%";
      const unit =
        derived.kind === "rank" || (derived.kind === "ratio" && this.unit(derived.to ?? ""))
          ? undefined
          : this.unit(derived.of);
      return unit === "%" && ["difference", "change"].includes(derived.kind) ? "pp" : unit;
    }
    const measure = plan.measures.find((each) => each.name === name);
    const grouping = plan.groupings.find((each) => each.name === name);
    if (!measure) return grouping && unitOf(scene.schema, grouping);
    if (measure.metric) return metricOf(scene.schema, measure)?.unit;
    if (measure.aggregate?.startsWith("count") || !measure.column) return undefined;
    return unitOf(
      scene.schema,
      measure.times ?? { table: measure.columnTable ?? factOf(plan, measure, scene.schema), column: measure.column },
    );
  }

  reading(): string {
    const { plan, say } = this;
    const { measures, groupings, filters, derived = [], thresholds = [], ranking } = plan;
    const groups = this.list(groupings.filter(({ hidden }) => !hidden).map((grouping) => this.grouping(grouping)));
    const figures = this.list([
      ...measures
        .filter(({ name, hidden }) => !hidden || derived.some(({ of, to }) => of === name || to === name))
        .map(({ name }) => this.definition(name)),
      ...derived
        .filter(
          ({ name, kind }) =>
            ["ratio", "percent", "difference"].includes(kind) && (kind !== "difference" || figureNamed(name)),
        )
        .map((each) => `${this.label(each.name)} = ${this.derivation(each)}`),
    ]);
    const main = figures && groups ? say("by", { of: figures, groups }) : figures || groups;
    const tables = new Set([plan.table, ...measures.map((measure) => factOf(plan, measure, this.scene.schema))]);
    const order = ranking && { of: this.label(ranking.by), direction: ranking.direction, count: ranking.limit ?? 0 };
    const tests = thresholds.map(({ of, comparison, value }) =>
      say(comparison, { of: this.label(of), value: this.literal(value) }),
    );
    return [
      plan.tally ? say("tally", { of: groups }) : main,
      say("from", { of: this.list([...tables].map((table) => this.table(table))) }),
      plan.distinct && say("once"),
      filters.length > 0 && say("where", { tests: this.list(filters.map((filter) => this.filter(filter))) }),
      tests.length > 0 && say("keeping", { tests: this.list(tests) }),
      order &&
        [
          say(ranking.limit ? "cut" : "sorted", order),
          ranking.within && say("inEach", { groups: this.list(ranking.within.map(spaced)) }),
        ]
          .filter(Boolean)
          .join(" "),
      ranking?.withTies && say("withTies"),
    ]
      .filter(Boolean)
      .join(", ");
  }

  table = (sqlName: string) => spaced(tableIn(this.scene.schema, sqlName).name);

  private grouping({ name, column, grain, part }: Grouping): string {
    return (grain ?? part) ? `${spaced(name)} (${spaced(column)})` : spaced(bareName(name));
  }

  private formula(measure: Measure): string {
    const { aggregate, column, times, grain } = measure;
    if (!aggregate) return `${spaced(measure.metric ?? "")} (${this.say("glossary")})`;
    if (grain)
      return this.say("count", { of: this.say("periodsOf", { grain: outputName(grain, this.scene.language) }) });
    const table = this.table(factOf(this.plan, measure, this.scene.schema));
    const rows = isPlural(table.toLowerCase()) ? table : this.say("rowsOf", { of: table });
    const of =
      column === undefined
        ? rows
        : [column, times?.column].flatMap((name) => (name ? spaced(bareName(name)) : [])).join(" × ");
    return aggregate === "sum" && /\btotal\b/i.test(of) ? of : this.say(aggregate, { of });
  }

  private derivation({ kind, of, to, yearOnYear }: Derived): string {
    return this.say(kind, {
      of: this.label(of),
      to: this.label(to ?? ""),
      before: this.say(yearOnYear ? "yearBefore" : "periodBefore"),
    });
  }

  /** A filter as briefly as tells one measure from another. */
  private scope(filter: Filter): string {
    if ("period" in filter) return this.period(resolvePeriod(filter.period, calendarOf(this.scene)));
    const isNamed =
      "values" in filter && filter.comparison === "=" && filter.values.every((value) => typeof value === "string");
    return isNamed ? this.list(filter.values.map((value) => this.literal(value))) : this.filter(filter);
  }

  private filter(filter: Filter): string {
    const { say } = this;
    if ("any" in filter)
      return this.list(
        filter.any.map((each) => this.filter(each)),
        "disjunction",
      );
    if ("related" in filter) {
      const tests = this.list((filter.where ?? []).map((each) => this.filter(each)));
      return `${say(filter.exists ? "some" : "none", { of: this.table(filter.related) })}${tests && ` ${say("where", { tests })}`}`;
    }
    const of = `${filter.table === this.plan.table || /[ _]/.test(filter.column) ? "" : `${this.table(filter.table)}: `}${spaced(filter.column)}`;
    if ("period" in filter) return say("inPeriod", { of, value: this.scope(filter) });
    if ("missing" in filter) return say(filter.missing ? "missing" : "present", { of });
    return say(filter.comparison, {
      of,
      value: this.list(
        filter.values.map((value) => this.literal(value, spaced(filter.column))),
        "disjunction",
      ),
    });
  }

  private literal(value: Literal, of = ""): string {
    if (typeof value !== "object") return String(value);
    if ("aggregate" in value) return this.say(value.aggregate, { of });
    if ("date" in value) return this.day(value.date);
    return this.scene.language === "en" ? value.number : value.number.replace(".", ",");
  }
}

/** The glossary's or the importer's unit, else one in the header's brackets. */
function unitOf(schema: Schema, ref: ColumnRef): string | undefined {
  const { unit, name } = columnIn(schema, ref);
  return (
    unit ??
    /[([]\s*(?:in |en |em )?([^()[\]]{0,8}[$€£¥%][^()[\]]{0,4}|[A-Z]{3}|kg|km|g|m|cm|t|l|h|kWh|min)\s*[)\]]/.exec(
      name,
    )?.[1]
  );
}
