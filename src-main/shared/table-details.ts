import type { ColumnProfile, Join } from "./catalog.ts";
import { joinText } from "./cell-text.ts";
import type { Column } from "./cell.ts";
import { plainText } from "./format-value.ts";
import type { TableEntry } from "./glossary.ts";
import type { TableSummary } from "./source.ts";

export type ProfiledColumn = Column & ColumnProfile & { synonyms?: string[]; expression?: string };

/** A table as the data browser shows it. */
export interface TableDetails extends TableSummary {
  /** One page of the `column_count` that there are. */
  columns: ProfiledColumn[];
  column_count: number;
  joins: Join[];
  glossary: TableEntry;
  /** Why some of the glossary's definitions no longer work. */
  faults: string[];
}

export function detailsText({ sql_name, row_count, columns, joins, glossary, faults }: TableDetails): string {
  return [
    `${sql_name} (${row_count} rows)${glossary.description ? `: ${glossary.description}` : ""}`,
    ...columns.map((column) => `  ${column.name} ${column.type}: ${profileText(column)}`),
    ...joins.map((join) => `Join: ${joinText(join)}, ${join.origin}`),
    ...(glossary.metrics ?? []).map(
      ({ name, expression, filter }) => `Metric: ${name} = ${expression}${filter ? ` WHERE ${filter}` : ""}`,
    ),
    ...faults.map((fault) => `Warning: ${fault}`),
  ].join("\n");
}

function profileText(column: ProfiledColumn): string {
  const { nulls, distinct, unique, min, max, top = [], sampled } = column;
  if (column.expression) return `= ${column.expression}`;
  if (column.unprofiled) return "could not be read";
  const frequent = top.slice(0, 3).map(({ value, count }) => `${JSON.stringify(value)} ×${count}`);
  return [
    unique ? "unique" : `${column.estimated ? "about " : ""}${distinct} distinct`,
    nulls > 0 && `${nulls} null`,
    min !== null && `${plainText(min)} to ${plainText(max)}`,
    !unique && frequent.join(", "),
    sampled && `from a sample of ${sampled} rows`,
    column.description,
  ]
    .filter(Boolean)
    .join("; ");
}
