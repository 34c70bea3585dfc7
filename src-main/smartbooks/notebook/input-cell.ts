import { quoteName } from "../../engine/quote.ts";
import type { Lineage } from "../../query/lineage.ts";
import type { Value } from "../../shared/cell.ts";
import { isNumeric, isTemporal, kindOf } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec, ResolvedInput } from "../../shared/smartbook.ts";
import { cellSettings } from "../../shared/smartbooks/settings.ts";
import type { CellOutput, CellResult } from "./cell-result.ts";
import { withValue } from "./inputs.ts";
import { firstColumn, lineageOf, type RunContext, settingsOf, tableNamed } from "./run-context.ts";

const maxOptions = 2000;

export async function resolveInput(
  context: RunContext,
  cell: CellSpec,
  parents: CellResult[],
): Promise<Partial<CellOutput>> {
  const { control, value, options = [], of, column } = settingsOf(cellSettings.input, cell);
  let input: ResolvedInput = { control, value, options, type: control === "number" ? "BIGINT" : "VARCHAR" };
  let lineage: Partial<Lineage> = {};
  if (of && (control === "pick" || control === "multi")) {
    if (!column) throw new Problem("invalid-settings", `Choose the column of ${of} that holds the options.`);
    const [name, { sqlName }] = [quoteName(column), tableNamed(context, of, parents)];
    const sql = `SELECT DISTINCT ${name} FROM ${sqlName} WHERE ${name} IS NOT NULL`;
    const { values, result } = await firstColumn(context, sql, parents, maxOptions + 1);
    if (values.length > maxOptions) {
      throw new Problem("too-many-options", `"${column}" has more than ${maxOptions} values. Use a text input.`);
    }
    const type = result.frame.columns[0]?.type ?? "VARCHAR";
    // The latest period comes first, so that it is the one picked until someone chooses.
    const ordered = isTemporal(type) ? values.toReversed() : values;
    input = { ...input, options: ordered.map(plainText), type: kindOf(type) === "text" ? "VARCHAR" : type };
    lineage = lineageOf([result, ...parents]);
  }
  const isGiven = Object.hasOwn(context.inputs ?? {}, cell.name);
  return {
    ...lineage,
    input: withValue(cell.name, input, isGiven ? (context.inputs?.[cell.name] ?? null) : value, isGiven),
  };
}

export function pythonValue({ value, options, type }: ResolvedInput): Value {
  const typed = (item: string | number) => (isNumeric(type) ? Number(item) : item);
  if (Array.isArray(value)) return (value.length > 0 ? value : options).map(typed);
  if (value === null) return null;
  return typeof value === "object" ? { start: value.start ?? null, end: value.end ?? null } : typed(value);
}
