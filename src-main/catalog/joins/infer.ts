import type { Column } from "../../shared/cell.ts";
import { kindOf } from "../../shared/column-kind.ts";
import { stemsOf } from "../../shared/words.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import { nameStems } from "../search/terms.ts";
import type { Candidate } from "./candidate.ts";

/** A column that other tables may point to. A lower `doubt` is a surer reading of the names. */
interface Target {
  table: VisibleTable;
  column: Column;
  doubt: number;
}

const keyWords = new Set(stemsOf("id key code number no num nr sku uuid fk pk cod codigo numero clave chave"));
const labelWords = new Set(stemsOf("name nombre nome"));
const fillers = new Set(stemsOf("de del do da"));
const maxTargets = 3;

/** The joins that names suggest, such as `orders.customer_id` or `pedidos.id_cliente` to their table's own key. */
export function joinsByName(tables: readonly VisibleTable[]): Candidate[] {
  const targets = new Map<string, Target[]>();
  for (const table of tables) {
    for (const [name, target] of targetsIn(table)) {
      for (const key of [name, `${table.source.id} ${name}`]) {
        if (!targets.get(key)?.push(target)) targets.set(key, [target]);
      }
    }
  }
  const surest = new Map(
    [...targets].map(([key, all]) => {
      const least = all.reduce((doubt, target) => Math.min(doubt, target.doubt), Infinity);
      return [key, all.filter(({ doubt }) => doubt === least)];
    }),
  );

  return tables.flatMap((table) =>
    table.columns.flatMap((column) => {
      const { subject, marks } = partsOf(column.name);
      // `billing_customer_id` is a `customer_id` with a role.
      const names = (marks.length > 0 ? subject.map((_, start) => subject.slice(start)) : [])
        .map((words) => referenceName(words, marks))
        .concat(referenceName(subject, marks));
      const find = (prefix: string) => names.map((name) => surest.get(prefix + name)).find(Boolean);
      const nearby = find(`${table.source.id} `);
      const found = (nearby?.some((target) => target.table !== table) ? nearby : find("")) ?? [];
      if (found.length > maxTargets || found.some((target) => target.table === table)) return [];
      return found
        .filter((target) => kindOf(target.column.type) === kindOf(column.type) && mayJoin(table, target.table))
        .map((target) => ({
          from: { table, columns: [column.name] },
          to: { table: target.table, columns: [target.column.name] },
          origin: "inferred" as const,
          isNamedForTable: target.doubt === 0,
        }));
    }),
  );
}

/** What other tables would call this table's keys. */
function* targetsIn(table: VisibleTable): Generator<[string, Target]> {
  const tableWords = nameStems(table.name).filter((word) => !/^\d+$/.test(word));
  for (const [index, column] of table.columns.entries()) {
    const kind = kindOf(column.type);
    if (kind !== "integer" && kind !== "text") continue;
    const { subject, marks } = partsOf(column.name);
    const target = (doubt: number) => ({ table, column, doubt });
    const isPrimary = table.primary_key?.length === 1 && table.primary_key[0] === column.name;
    const isTableName = subject.join("") === tableWords.join("");
    if (marks.length === 0) {
      // A natural key: `sales.country` holds the names in `countries`.
      const isLabel = isTableName || (subject.length === 1 && labelWords.has(subject[0] ?? ""));
      if (kind === "text" && isLabel) yield [referenceName(tableWords, []), target(1)];
      else if (isPrimary) yield [referenceName(subject, []), target(3)];
    } else if (subject.length === 0) {
      yield [referenceName(tableWords, marks), target(0)];
      // As in `dim_customer`.
      if (tableWords.length > 1) yield [referenceName(tableWords.slice(-1), marks), target(2)];
      if (kind === "text") yield [referenceName(tableWords, []), target(1)];
      if (marks.includes("sku")) yield [referenceName([], marks), target(index === 0 ? 2 : 3)];
    } else if (isTableName) yield [referenceName(subject, marks), target(0)];
    else if (tableWords.join("").endsWith(subject.join(""))) yield [referenceName(subject, marks), target(1)];
    else if (isPrimary || index === 0) yield [referenceName(subject, marks), target(isPrimary ? 2 : 3)];
  }
}

function partsOf(name: string) {
  const words = nameStems(name).filter((word) => !fillers.has(word));
  return { subject: words.filter((word) => !keyWords.has(word)), marks: words.filter((word) => keyWords.has(word)) };
}

function referenceName(subject: string[], marks: string[]): string {
  return `${subject.join("")} ${marks.join("")}`;
}

/** A database that declares its own keys is complete: its columns do not point into another database. */
function mayJoin(from: VisibleTable, to: VisibleTable): boolean {
  return from.source === to.source || !hasKeys(from) || !hasKeys(to);
}

function hasKeys({ source }: VisibleTable): boolean {
  return source.tables.some((table) => table.primary_key?.length || table.foreign_keys?.length);
}
