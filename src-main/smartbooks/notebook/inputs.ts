import { plainText } from "../../shared/format-value.ts";
import { Problem } from "../../shared/problem.ts";
import type { ResolvedInput } from "../../shared/smartbook.ts";
import type { InputValue } from "../../shared/smartbooks/settings.ts";

export interface BoundSql {
  sql: string;
  values?: Record<string, string | null>;
}

const name = String.raw`[\p{L}\p{N}_]+`;
const reference = String.raw`\{\{\s*${name}(?:\.${name})?\s*\}\}`;
const references = new RegExp(`(${reference})`, "u");
const pieces = new RegExp(
  [
    String.raw`--[^\n]*|/\*[^]*?\*/|"[^"]*"|\$\$[^]*?\$\$`,
    String.raw`\bIN\s*(?:\(\s*'?${reference}'?\s*\)|${reference})`,
    String.raw`(?:\bDATE\s*)?'[^']*(?:''[^']*)*'`,
    reference,
  ].join("|"),
  "giu",
);

/** The inputs that SQL names. Comments and quoted names hold none. */
export function inputNamesIn(code: string): string[] {
  const names: string[] = [];
  bindInputs(code, (wanted) => {
    names.push(wanted);
    return undefined;
  });
  return names;
}

/** Turns each `{{name}}` into a parameter. A value never becomes part of the SQL's text. */
export function bindInputs(code: string, find: (name: string) => ResolvedInput | undefined): BoundSql {
  const values: Record<string, string | null> = {};
  let count = 0;
  const bind = (value: string | null, type: string) => {
    values[`input_${++count}`] = value;
    return `CAST($input_${count} AS ${type})`;
  };

  function parameters(written: string, before: string): { list: string[]; isList: boolean } {
    const [wanted = "", part] = written.slice(2, -2).trim().split(".");
    const input = find(wanted);
    if (!input) return { list: ["NULL"], isList: false };
    const { control, value, options, type } = input;
    if (control === "dates") return { list: [bind(...endOfRange(wanted, value, part, before))], isList: false };
    if (part) throw new Problem("invalid-input", `Only a date range has parts. Write {{${wanted}}}.`);
    if (!Array.isArray(value)) return { list: [bind(value === null ? null : plainText(value), type)], isList: false };
    const chosen = value.length > 0 ? value.map(String) : options;
    return { list: chosen.length > 0 ? chosen.map((option) => bind(option, type)) : ["NULL"], isList: true };
  }
  function expression(written: string, before: string): string {
    const { list, isList } = parameters(written, before);
    return isList ? `[${list.join(", ")}]` : (list[0] ?? "");
  }

  const sql = code.replace(pieces, (piece: string, offset: number) => {
    const [, written] = references.exec(piece) ?? [];
    if (written === undefined || /^(--|\/\*|"|\$\$)/.test(piece)) return piece;
    const before = code.slice(Math.max(0, offset - 40), offset);
    if (/^IN/i.test(piece)) return `IN (${parameters(written, before).list.join(", ")})`;
    if (piece === written) return expression(written, before);
    // People write '{{name}}' and '%{{name}}%', and mean the value.
    const parts = piece
      .slice(piece.indexOf("'") + 1, -1)
      .split(references)
      .flatMap((text, index) => (index % 2 === 1 ? [expression(text, before)] : text === "" ? [] : [`'${text}'`]));
    const text = parts.length === 1 ? (parts[0] ?? "") : `concat(${parts.join(", ")})`;
    return piece.startsWith("'") ? text : `CAST(${text} AS DATE)`;
  });
  return { sql, values: count > 0 ? values : undefined };
}

function endOfRange(input: string, value: InputValue, part: string | undefined, before: string): [string, string] {
  const { start = "0001-01-01", end = "9999-12-31" } = (value ?? {}) as { start?: string; end?: string };
  if (part === "start") return [start, "DATE"];
  if (part !== "end") {
    throw new Problem("invalid-input", `"${input}" is a date range. Write {{${input}.start}} or {{${input}.end}}.`);
  }
  // As an upper bound it is the day's last instant, so that times on the last day count.
  return /(<=|\bAND)\s*$/i.test(before) ? [`${end} 23:59:59.999999`, "TIMESTAMP"] : [end, "DATE"];
}

/** The input with this value. A given value must be among the options; a saved pick whose option is gone gives way. */
export function withValue(label: string, input: ResolvedInput, value: InputValue, isGiven: boolean): ResolvedInput {
  const { control, options } = input;
  const refuse = (wanted: string): never => {
    throw new Problem("invalid-input", `The input "${label}" takes ${wanted}, not ${JSON.stringify(value)}.`);
  };
  const choices = `${options.slice(0, 30).join(", ")}${options.length > 30 ? "…" : ""}`;
  const isScalar = typeof value !== "object";
  switch (control) {
    case "text":
      return { ...input, value: isScalar || value === null ? plainText(value) : refuse("text") };
    case "number": {
      if (value === null || value === "") return { ...input, value: null };
      const [, whole, fraction] = /^-?(\d{0,18})(?:\.(\d{1,18}))?$/.exec(isScalar ? String(value) : "x") ?? [];
      if (!whole && !fraction) refuse("a number such as 1234.5");
      return {
        ...input,
        value,
        type: fraction ? `DECIMAL(${(whole?.length ?? 0) + fraction.length}, ${fraction.length})` : "BIGINT",
      };
    }
    case "dates": {
      if (isScalar || Array.isArray(value))
        return refuse('a range such as {"start": "2025-01-01", "end": "2025-03-31"}');
      if (value?.start && value.end && value.start > value.end) refuse("a range that starts before it ends");
      return { ...input, value: value ?? {} };
    }
    case "pick": {
      if (value === null) return { ...input, value: options[0] ?? null };
      if (isScalar && options.includes(String(value))) return { ...input, value: String(value) };
      return isGiven ? refuse(`one of ${choices}`) : { ...input, value: options[0] ?? null };
    }
    case "multi": {
      const list = (Array.isArray(value) ? value : value === null ? [] : [plainText(value)]).map(String);
      // A saved choice that is gone stays, and matches nothing: dropping it could turn "these" into "all".
      if (isGiven && !list.every((item) => options.includes(item))) refuse(`a list of ${choices}`);
      return { ...input, value: list };
    }
  }
}
