import { type Connection, selectRows } from "../engine/duckdb.ts";
import { quoteName } from "../engine/quote.ts";
import type { Relationship } from "../shared/catalog.ts";
import { kindOf } from "../shared/column-kind.ts";
import { stemsOf } from "../shared/words.ts";
import type { SchemaColumn, SchemaTable } from "./schema.ts";

const keyWords = new Set(stemsOf("id key code number no sku"));
const minMatchedShare = 0.9;

/** The joins that names suggest: `orders.customer_id` to a unique `customers.id` or `customers.customer_id`. */
export function candidateRelationships(tables: SchemaTable[]): Relationship[] {
  return tables.flatMap((target) =>
    target.columns
      .filter((key) => key.unique)
      .flatMap((key) => {
        const name = referenceName(target, key);
        return tables
          .filter((table) => table !== target)
          .flatMap((table) =>
            table.columns
              .filter((column) => kindOf(column.type) === kindOf(key.type) && stemsOf(column.name).join("") === name)
              .map((column) => ({
                from: { table: table.sqlName, column: column.name },
                to: { table: target.sqlName, column: key.name },
              })),
          );
      }),
  );
}

/** What another table would call this column, if it is the table's own key. */
function referenceName(table: SchemaTable, key: SchemaColumn): string | undefined {
  const words = stemsOf(key.name);
  const subject = words.filter((word) => !keyWords.has(word)).join("");
  const tableName = stemsOf(table.name).join("");
  if (subject === "") return tableName + words.join("");
  return tableName.endsWith(subject) ? words.join("") : undefined;
}

/** Whether nearly all the values on the many side are found on the one side. */
export async function holdsOnValues(connection: Connection, { from, to }: Relationship): Promise<boolean> {
  const [[share] = [0]] = await selectRows<[number | null]>(
    connection,
    `SELECT avg((${quoteName(from.column)} IN (SELECT ${quoteName(to.column)} FROM ${to.table}))::INTEGER) FROM ${from.table}`,
  );
  return (share ?? 0) >= minMatchedShare;
}
