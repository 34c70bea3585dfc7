import { z } from "zod";
import type { InputSchema } from "../../shared/plugin.ts";
import { Problem } from "../../shared/problem.ts";
import type { Parameter, YamlFile } from "./spec.ts";

export type Argument = string | number | bigint | boolean;

/** A tool's parameters: its own for the `sql` engine, and otherwise those of its filters. */
export function parametersOf(file: YamlFile): Parameter[] {
  if (file.engine === "sql") return file.tool.parameters;
  return file.tool.filters.flatMap(({ param, type, description }): Parameter[] =>
    type === "int_range"
      ? ["from", "to"].map((end) => ({
          name: `${param}_${end}`,
          type: "int",
          description: `${description ?? param} (${end}, inclusive)`,
          required: false,
        }))
      : [{ name: param, type, description, required: false }],
  );
}

const jsonTypes = { str: "string", int: "integer", float: "number", bool: "boolean", date: "string" };

export function inputSchemaOf(parameters: Parameter[]): InputSchema {
  const required = parameters.filter((parameter) => parameter.required).map(({ name }) => name);
  const properties = parameters.map(({ name, type, choices, default: usual }) => [
    name,
    { type: jsonTypes[type], format: type === "date" ? type : undefined, enum: choices, default: usual },
  ]);
  return { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
}

const readers: Record<Parameter["type"], [expected: string, read: (text: string) => Argument | undefined]> = {
  str: ["text", (text) => text],
  int: [
    "a whole number",
    (text) => (/^[-+]?\d{1,38}(\.0*)?$/.test(text) ? BigInt(text.replace(/\..*/, "")) : undefined),
  ],
  float: ["a number", (text) => (text !== "" && Number.isFinite(Number(text)) ? Number(text) : undefined)],
  bool: ["true or false", (text) => (/^(true|false)$/i.test(text) ? text.toLowerCase() === "true" : undefined)],
  date: ["a date such as 2024-01-31", (text) => z.iso.date().safeParse(text).data],
};

/** Numbers may come as text. Unknown arguments are dropped, and null stands for the default. */
export function argumentsFor(parameters: Parameter[], given: Record<string, unknown>): Map<string, Argument> {
  const values = new Map<string, Argument>();
  for (const { name, type, required, choices, default: usual } of parameters) {
    const value = ((Object.hasOwn(given, name) ? given[name] : undefined) ?? usual) as Argument | object | undefined;
    if (value === undefined && !required) continue;
    const [expected, read] = readers[type];
    const text = typeof value === "object" || value === undefined ? undefined : String(value);
    const typed = text === undefined || text.includes("\0") ? undefined : read(type === "str" ? text : text.trim());
    if (typed === undefined || (choices && !choices.map(String).includes(String(typed)))) {
      const wanted = choices ? `one of ${choices.join(", ")}` : expected;
      const got = value === undefined ? "it is missing" : `it is ${JSON.stringify(value)}`;
      throw new Problem("invalid-input", `Invalid input. ${name} must be ${wanted}, and ${got}.`);
    }
    values.set(name, typed);
  }
  return values;
}
