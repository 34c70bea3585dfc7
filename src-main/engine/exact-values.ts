import type { DuckDBDataChunk, DuckDBType, DuckDBValue } from "@duckdb/node-api";
import type { Value } from "../shared/cell.ts";
import { duckdb } from "./library.ts";

/** A DuckDB value as JSON that loses nothing and does not depend on the machine's time zone. */
export function exactValue(value: DuckDBValue, type: DuckDBType): Value {
  if (value === null || typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  const { DuckDBTypeId, JsonDuckDBValueConverter } = duckdb();
  if (typeof value === "number") {
    if (!Number.isFinite(value)) return String(value);
    return type.typeId === DuckDBTypeId.FLOAT ? shortestFloat(value) : value;
  }
  if ("isFinite" in value) return isoText(value);
  if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  return JsonDuckDBValueConverter(value, type, exactValue);
}

/** Converts rows only as they are asked for. */
export function* exactRows(chunks: DuckDBDataChunk[], types: DuckDBType[]): Generator<Value[]> {
  for (const chunk of chunks) {
    const columns = types.map((type, index) => ({ type, vector: chunk.getColumnVector(index) }));
    const { rowCount } = chunk;
    for (let row = 0; row < rowCount; row++)
      yield columns.map(({ type, vector }) => exactValue(vector.getItem(row), type));
  }
}

/** 0.1 as a FLOAT widens to 0.10000000149; this gives the fewest digits that name the same FLOAT. */
function shortestFloat(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const shorter = Number(value.toPrecision(digits));
    if (Math.fround(shorter) === value) return shorter;
  }
  return Number(value.toPrecision(9));
}

function isoText(value: { isFinite: boolean; toString(): string }): string {
  const text = value.toString();
  if (!value.isFinite) return text.startsWith("-") || text.includes("BC") ? "-infinity" : "infinity";
  return text.replace(/(?<=\d) (?=\d\d:)/, "T").replace(/\+00$/, "Z");
}
