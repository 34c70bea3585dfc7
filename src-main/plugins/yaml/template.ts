import { Problem } from "../../shared/problem.ts";
import { formatValue, isFormatSpec, type Printable } from "./python-format.ts";

export type Variables = Record<string, Printable | Map<string, Printable>>;

const pieces = /\{\{|\}\}|\{([^{}[\]!:]*)(?:\[([^\]]*)\])?(?:!([rsa]))?(?::([^{}]*))?\}|[{}]/g;

/** Python's `str.format`, with names and `{row[COLUMN]}`. */
export function render(template: string, variables: Variables): string {
  return template.replace(pieces, (piece, name?: string, key?: string, conversion?: string, spec?: string) => {
    if (name === undefined) return piece.slice(0, 1);
    const held = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const value = held instanceof Map ? held.get(key ?? "") : held;
    if (value === undefined) throw new Problem("invalid-template", `${piece} stands for nothing here.`);
    if (!conversion) return formatValue(value, spec);
    return formatValue(conversion !== "s" && typeof value === "string" ? `'${value}'` : formatValue(value), spec);
  });
}

/** What is wrong with a template that may use these names, if anything. */
export function templateFault(template: string, names: string[]): string | undefined {
  for (const [piece, name, key, , spec] of template.matchAll(pieces)) {
    if (piece.length === 1) return `It has a lone "${piece}". Write "${piece}${piece}" for the character itself.`;
    if (name !== undefined && (!names.includes(name) || (name === "row") !== (key !== undefined)))
      return `${piece} is unknown here. Use ${names.map((known) => (known === "row" ? "{row[COLUMN]}" : `{${known}}`)).join(", ")}.`;
    if (spec && !isFormatSpec(spec)) return `"${spec}" is not a format. Write one such as ",.2f".`;
  }
  return undefined;
}

/** The columns that a template reads as `{row[COLUMN]}`. */
export function rowColumnsIn(template: string): string[] {
  return [...template.matchAll(pieces)].flatMap(([, name, key]) => (name === "row" && key !== undefined ? [key] : []));
}
