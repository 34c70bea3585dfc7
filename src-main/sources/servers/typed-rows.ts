import { selectRows } from "../../engine/duckdb.ts";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import type { Value, Warning } from "../../shared/cell.ts";
import type { Spool } from "./spool.ts";

export interface TypedRows {
  /** A SELECT that this session can run. */
  sql: string;
  warnings: Warning[];
}

/** Servers hold values of these types that DuckDB does not: NaN, 0000-00-00, 838:59:59, lists of lists. */
const mayNotFit = /^(DECIMAL|DATE|TIME|INTERVAL|JSON)|\[\]$/;

/** Casts a server's texts. A column with a value that its type cannot hold stays text, so nothing is rounded or lost. */
export async function typedRows(session: Session, spool: Spool): Promise<TypedRows> {
  const relation = await spool.relation(session);
  const declared = spool.columns;
  const misfits = declared.map(({ type }, index) => {
    if (/^DECIMAL(?!\()/.test(type)) return `arg_max(${field(index)}, length(${field(index)}))`;
    if (!mayNotFit.test(type)) return "NULL";
    return `min(${field(index)}) FILTER (try(${cast(type, index)}) IS NULL${type === "TIME" ? ` OR ${field(index)} > '24:00:00.000000'` : ""})`;
  });
  const [examples = []] = misfits.every((sql) => sql === "NULL")
    ? []
    : await selectRows<(string | null)[]>(session.connection, `SELECT ${misfits.join(", ")} FROM ${relation}`);
  const columns = declared.map((column, index) => (examples[index] ? { ...column, type: "VARCHAR" } : column));
  const warnings = declared.flatMap(({ name, type }, index): Warning[] => {
    const example = examples[index]?.slice(0, 60);
    if (!example) return [];
    const advice = type.startsWith("DECIMAL") ? "Round or filter it" : "Filter or convert it";
    const message = `"${name}" is kept as text, because ${type} cannot hold ${example}. ${advice} on the server to compute with it.`;
    return [{ code: "kept-as-text", severity: "note", message }];
  });
  const select = columns.map(({ name, type }, index) => `${cast(type, index)} AS ${quoteName(name)}`);
  return { sql: `SELECT ${select.join(", ")} FROM ${relation}`, warnings };
}

function field(index: number): string {
  return `fields[${index + 1}]`;
}

export function cast(type: string, index: number): string {
  return `${field(index)}${type.endsWith("[]") ? `::JSON::${type.replace(/^[^[]+/, "VARCHAR")}` : ""}::${type}`;
}

/** The rows as DuckDB would give them back, where every value is plain enough to tell without asking it. */
export function plainRows({ rows, columns }: Spool): Value[][] | undefined {
  const readers = columns.map(({ type }) => plainReader(type));
  const values = rows?.map((row) => row.map((text, index) => (text === null ? null : readers[index]?.(text))));
  const isPlain = readers.every(Boolean) && values?.every((row) => !row.includes(undefined));
  return isPlain ? (values as Value[][]) : undefined;
}

function plainReader(type: string): ((text: string) => Value | undefined) | undefined {
  if (type === "VARCHAR") return (text) => text;
  if (/^((SMALL|BIG)INT|INTEGER)$/.test(type))
    return (text) => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
  if (type === "DOUBLE") return (text) => (Number.isFinite(Number(text)) ? Number(text) : undefined);
  if (type === "DATE") return (text) => (isDay(text) ? text : undefined);
  // A fraction of a second is left to DuckDB, which has its own way to write one.
  if (type === "TIMESTAMP")
    return (text) => (text.length === 19 && isDay(text.slice(0, 10)) ? text.replace(" ", "T") : undefined);
  const scale = /^DECIMAL\(\d+,(\d+)\)$/.exec(type)?.[1];
  if (scale === undefined) return undefined;
  return (text) => {
    const [, whole, fraction = ""] = /^(-?(?:0|[1-9]\d*))(?:\.(\d+))?$/.exec(text) ?? [];
    return whole && (scale === "0" ? whole : `${whole}.${fraction.padEnd(Number(scale), "0")}`);
  };
}

/** MySQL can store a 30 February. */
function isDay(text: string): boolean {
  return /^[12]/.test(text) && new Date(text).toJSON()?.slice(0, 10) === text;
}
