import type { Attachment } from "../engine/query-database.ts";
import { quoteName } from "../engine/quote.ts";
import type { Privacy } from "../shared/privacy.ts";
import { Problem } from "../shared/problem.ts";
import type { Source, SourceTable, TableSummary } from "../shared/source.ts";
import { withoutHidden, withPlainTypes } from "./hide-columns.ts";

export interface VisibleTable extends SourceTable {
  source: Source;
  /** What to write after FROM: the bare name where that is unambiguous. */
  sqlName: string;
}

/** The sources that one caller can see, as they stood at one moment. */
export class SourceView {
  readonly sources: readonly Source[];
  readonly attachments: readonly Attachment[];
  readonly tables: readonly VisibleTable[];
  /** Whoever holds this view may query the data, but must be told none of its values. */
  readonly schemaOnly: boolean;
  private readonly byName: Map<string, VisibleTable[]>;

  constructor(whole: readonly Source[], cacheFileOf: (source: Source) => string, privacy?: Privacy) {
    const sources = whole.map((source) => withoutHidden(source, privacy));
    this.schemaOnly = privacy?.schemaOnly ?? false;
    this.sources = sources;
    this.attachments = sources.map((source, index) => ({
      name: source.name,
      file: cacheFileOf(source),
      // A server's cache holds no data; its hidden columns are left out of the SQL that it is sent.
      ...(source !== whole[index] && source.origin.kind !== "server" && { only: readableOf(source) }),
    }));
    this.tables = sources.flatMap((source) =>
      source.tables.map((table) => ({
        ...(this.schemaOnly ? withPlainTypes(table) : table),
        source,
        sqlName: quoteName(table.name),
      })),
    );
    this.byName = Map.groupBy(this.tables, ({ name }) => name.toLowerCase());
    for (const namesakes of this.byName.values()) {
      if (namesakes.length > 1) for (const table of namesakes) table.sqlName = qualifiedName(table);
    }
  }

  hasTable(name: string): boolean {
    return this.byName.has(name.toLowerCase());
  }

  /** The table that a lower-case path such as `shop.orders` means, if any. */
  resolve(path: readonly string[]): VisibleTable | undefined {
    const named = this.byName.get(path.at(-1) ?? "") ?? [];
    const qualifier = path.slice(0, -1).find((part) => part !== "main");
    const matches = qualifier ? named.filter(({ source }) => source.name === qualifier) : named;
    if (matches.length > 1) {
      const choices = matches.map(qualifiedName).join(" or ");
      throw new Problem("ambiguous-table", `Several sources have a table "${path.at(-1)}". Write ${choices}.`);
    }
    return matches[0];
  }
}

function readableOf({ tables }: Source): Attachment["only"] {
  return tables.map(({ name, columns }) => ({ table: name, columns: columns.map((column) => column.name) }));
}

export function qualifiedName(table: VisibleTable): string {
  return `${quoteName(table.source.name)}.${quoteName(table.name)}`;
}

export function summaryOf({ source, name, sqlName, row_count, columns }: VisibleTable): TableSummary {
  const dialect = source.origin.kind === "server" ? source.origin.dialect : undefined;
  return { source: source.name, name, sql_name: sqlName, row_count, columns, ...(dialect && { dialect }) };
}
