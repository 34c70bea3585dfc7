import { quoteName } from "../../engine/quote.ts";

/** A number with more digits than a float holds. It is written out as a string, which DuckDB then casts exactly. */
export class LongNumber {
  readonly digits: string;

  constructor(digits: string) {
    this.digits = digits;
  }

  toJSON(): string {
    return this.digits;
  }
}

export type JsonRecord = Record<string, unknown>;

/** What all the values in one place of a document have in common. */
export type Shape =
  | { kind: "null" | "boolean" | "text" | "mixed" }
  | { kind: "number"; whole: number; scale: number }
  | { kind: "list"; item: Shape }
  | { kind: "record"; fields: Map<string, Shape> };

const maxFields = 200;

// Strings come first, so that nothing inside one is touched.
const liberties = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity|,(?=\s*[\]}])|\/\/.*|^```.*/gm;

/** Also takes what Python writes for floats that are not finite, and the commas and comments that people leave. */
export function parseJson(text: string): unknown {
  try {
    return parseExactly(text);
  } catch {
    const strict = text.replace(liberties, (found) => {
      if (found.startsWith('"')) return found;
      return found === "NaN" ? "null" : found.endsWith("Infinity") && !found.startsWith("/") ? `"${found}"` : "";
    });
    return parseExactly(strict);
  }
}

function parseExactly(text: string): unknown {
  if (!/[:,[]\s*-?[\d.]{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text, (_, value: unknown, context?: { source?: string }) => {
    const digits = context?.source ?? "";
    return typeof value === "number" && digits.length > 15 && digits !== String(value) ? new LongNumber(digits) : value;
  });
}

export function isRecord(value: unknown): value is JsonRecord {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof LongNumber);
}

export function digitsOf(value: unknown): string | undefined {
  return typeof value === "number" ? String(value) : value instanceof LongNumber ? value.digits : undefined;
}

export function widen(shape: Shape, value: unknown): Shape {
  if (value === null || value === undefined || shape.kind === "mixed") return shape;
  const digits = digitsOf(value);
  const kind = digits
    ? "number"
    : Array.isArray(value)
      ? "list"
      : isRecord(value)
        ? "record"
        : typeof value === "boolean"
          ? "boolean"
          : "text";
  if (shape.kind !== "null" && shape.kind !== kind) return { kind: "mixed" };
  if (kind === "number") {
    const [whole = "", fraction = ""] = (digits ?? "").replace("-", "").split(".");
    const before = shape.kind === "number" ? shape : { whole: 0, scale: 0 };
    return {
      kind,
      whole: /e/i.test(digits ?? "") ? Infinity : Math.max(before.whole, whole.length),
      scale: Math.max(before.scale, fraction.length),
    };
  }
  if (kind === "list")
    return { kind, item: (value as unknown[]).reduce(widen, shape.kind === "list" ? shape.item : { kind: "null" }) };
  if (kind !== "record") return { kind };
  const fields = shape.kind === "record" ? shape.fields : new Map<string, Shape>();
  for (const [key, field] of Object.entries(value)) fields.set(key, widen(fields.get(key) ?? { kind: "null" }, field));
  return fields.size > maxFields ? { kind: "mixed" } : { kind, fields };
}

/** What has no one type stays JSON. */
export function typeOfShape(shape: Shape): string {
  switch (shape.kind) {
    case "number": {
      const digits = shape.whole + shape.scale;
      if (digits > 38) return "DOUBLE";
      if (shape.scale === 0) return digits <= 18 ? "BIGINT" : "HUGEINT";
      return `DECIMAL(${digits <= 18 ? 18 : 38}, ${shape.scale})`;
    }
    case "list":
      return `${typeOfShape(shape.item)}[]`;
    case "record": {
      const keys = new Set([...shape.fields.keys()].map((key) => key.toLowerCase()));
      if (keys.size === 0 || keys.has("") || keys.size < shape.fields.size) return "JSON";
      return `STRUCT(${[...shape.fields].map(([key, field]) => `${quoteName(key)} ${typeOfShape(field)}`).join(", ")})`;
    }
    default:
      return { null: "VARCHAR", text: "VARCHAR", boolean: "BOOLEAN", mixed: "JSON" }[shape.kind];
  }
}
