import type { DuckDBType } from "@duckdb/node-api";
import { duckdb } from "./library.ts";
import { quoteName } from "./quote.ts";

/** The type as SQL writes it. */
export function typeName(type: DuckDBType): string {
  // A bare NULL has a type of its own, which nothing can be cast to.
  return type.alias ?? String(type).replaceAll(/"NULL"(?! )/g, "INTEGER");
}

/** The type that holds this one in Parquet with no loss. Parquet would round HUGEINT and INTERVAL, so they are text. */
export function storageType(type: DuckDBType): string {
  const ids = duckdb().DuckDBTypeId;
  switch (type.typeId) {
    case ids.HUGEINT:
    case ids.UHUGEINT:
    case ids.BIGNUM:
    case ids.INTERVAL:
    case ids.TIME_TZ:
    case ids.BIT:
      return "VARCHAR";
    case ids.LIST:
    case ids.ARRAY:
      return `${storageType(type.valueType)}[]`;
    case ids.MAP:
      return `MAP(${storageType(type.keyType)}, ${storageType(type.valueType)})`;
    case ids.STRUCT: {
      const fields = type.entryTypes.map(
        (entry, index) => `${quoteName(type.entryNames[index] || `f${index}`)} ${storageType(entry)}`,
      );
      return `STRUCT(${fields.join(", ")})`;
    }
    default:
      return typeName(type);
  }
}
