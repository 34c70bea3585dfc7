import { selectRows } from "../../engine/duckdb.ts";
import type { Session } from "../../engine/query-database.ts";
import { compilePlan } from "../../query/compile-plan.ts";
import type { Column, Value } from "../../shared/cell.ts";
import { isNumeric } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import type { Translate } from "../../shared/messages.ts";
import type { Comparison, Condition, Plan } from "../../shared/plan.ts";
import type { messages } from "./messages.ts";
import type { Argument } from "./parameters.ts";
import type { Filter } from "./spec.ts";
import { columnOf, lowerCase, numberColumnOf, rowNumber, type Table, unprofiled } from "./table.ts";
import { render } from "./template.ts";

const rows = "dataset.rows";
const validValuesShown = 10;

interface Step {
  conditions: Condition[];
  label: string;
  /** For a text filter, what was looked for and where. */
  text?: { value: string; column: Column };
  /** Set if its arguments contradict each other. */
  refusal?: string;
}

/** The rows of a dataset that a call's arguments leave, and plans over them. */
export class Selection {
  readonly table: Table;
  readonly t: Translate<typeof messages>;
  /** The active filters, in the author's words. */
  readonly label: string;
  private readonly session: Session;
  private readonly steps: Step[];

  constructor(session: Session, table: Table, filters: Filter[], values: Map<string, Argument>, t: Selection["t"]) {
    this.session = session;
    this.table = table;
    this.t = t;
    this.steps = filters.flatMap((filter) =>
      filter.type === "int_range" ? this.range(filter, values) : this.match(filter, values),
    );
    this.label = this.steps
      .map(({ label }) => label)
      .filter(Boolean)
      .join(" ");
  }

  run(plan: Partial<Plan>, steps = this.steps): Promise<Value[][]> {
    const columns = [...this.table.columns, ...this.table.helpers].map(unprofiled);
    const schema = { tables: [{ name: "data", sqlName: rows, rowCount: 0, columns }], relationships: [] };
    const filters = steps.flatMap(({ conditions }) => conditions);
    return selectRows(
      this.session.connection,
      compilePlan({ table: rows, measures: [], groupings: [], filters, ...plan }, schema, "2000-01-01"),
    );
  }

  async count(steps = this.steps): Promise<number> {
    return Number((await this.run({ measures: [{ name: "n", aggregate: "count" }] }, steps))[0]?.[0]);
  }

  /** The first rows in an order, with blanks last. Ties keep the file's order. */
  async list(
    columns: Column[],
    limit: number,
    sort?: { column: Column; direction: "asc" | "desc" },
  ): Promise<Value[][]> {
    const names = [rowNumber, ...columns.map(({ name }) => name), ...(sort ? [sort.column.name] : [])];
    const groupings = names.map((column, index) => ({ name: `field:${index}`, table: rows, column }));
    const ranking = { by: `field:${sort ? names.length - 1 : 0}`, direction: sort?.direction ?? "asc", limit };
    return (await this.run({ groupings, ranking })).map((row) => row.slice(1, columns.length + 1));
  }

  /** In code-point order, without blanks. */
  async distinct({ name: column }: Column, limit: number, steps = this.steps): Promise<Value[]> {
    const present: Step = { label: "", conditions: [{ table: rows, column, missing: false }] };
    const plan = { groupings: [{ name: "field:", table: rows, column }], distinct: true };
    return (await this.run({ ...plan, ranking: { by: "field:", direction: "asc", limit } }, [...steps, present])).map(
      ([value = null]) => value,
    );
  }

  /** Why no row is left, if an argument is to blame. It is only asked then, so a call that works is one query. */
  async refusal(): Promise<string | undefined> {
    for (const [index, { refusal, text }] of this.steps.entries()) {
      if (refusal) return refusal;
      if (!text || (await this.count(this.steps.slice(0, index + 1))) > 0) continue;
      const valid = (await this.distinct(text.column, validValuesShown + 1, this.steps.slice(0, index))).map(plainText);
      if (valid.length === 0) return undefined;
      const listed = valid.length > validValuesShown ? valid.with(-1, "…") : valid;
      return this.t("unknown", { value: text.value, column: text.column.name, valid: listed.join(", ") });
    }
    return undefined;
  }

  private match({ column: name, param, type, label: labels }: Filter, values: Map<string, Argument>): Step[] {
    const value = values.get(param);
    if (value === undefined || typeof value === "boolean") return [];
    const label = render((typeof labels === "object" ? labels.filtered : labels) ?? "", { value });
    if (type !== "str") return [{ label, conditions: [this.compare(name, "=", value)] }];
    const column = columnOf(this.table, name);
    const text = { value: String(value), column };
    if (isNumeric(column.type) && /^-?\d+(\.\d+)?$/.test(text.value))
      return [{ label, text, conditions: [this.compare(name, "=", value)] }];
    // A letter at a time, as DuckDB does: JavaScript would treat a final Σ and a dotted İ differently.
    const lower = Array.from(text.value, (letter) => Array.from(letter.toLowerCase())[0]).join("");
    return [
      { label, text, conditions: [{ table: rows, column: lowerCase(column.name), comparison: "=", values: [lower] }] },
    ];
  }

  private range({ column, param, label: labels }: Filter, values: Map<string, Argument>): Step[] {
    const [from, to] = [values.get(`${param}_from`), values.get(`${param}_to`)] as (bigint | undefined)[];
    if (from === undefined && to === undefined) return [];
    const form = from === undefined ? "to_only" : to === undefined ? "from_only" : from === to ? "same" : "both";
    const template = typeof labels === "object" ? labels[form] : undefined;
    const ends = { from: String(from), to: String(to) };
    return [
      {
        label:
          template === undefined
            ? this.t(form, ends)
            : render(template, { [`${param}_from`]: from ?? null, [`${param}_to`]: to ?? null }),
        conditions: [
          ...(from === undefined ? [] : [this.compare(column, ">=", from)]),
          ...(to === undefined ? [] : [this.compare(column, "<=", to)]),
        ],
        refusal:
          from !== undefined && to !== undefined && from > to ? this.t("inverted", { param, ...ends }) : undefined,
      },
    ];
  }

  private compare(column: string, comparison: Comparison, value: string | number | bigint): Condition {
    const literal = typeof value === "number" ? value : { number: String(value) };
    return { table: rows, column: numberColumnOf(this.table, column).name, comparison, values: [literal] };
  }
}
