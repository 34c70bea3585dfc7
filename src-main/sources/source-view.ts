import type { Attachment } from "../engine/query-database.ts";
import { quoteName } from "../engine/quote.ts";
import { Problem } from "../shared/problem.ts";
import type { Source, SourceTable, TableSummary } from "../shared/source.ts";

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
  private readonly byName: Map<string, VisibleTable[]>;

  constructor(sources: readonly Source[], cacheFileOf: (source: Source) => string) {
    this.sources = sources;
    this.attachments = sources.map((source) => ({ name: source.name, file: cacheFileOf(source) }));
    this.tables = sources.flatMap((source) =>
      source.tables.map((table) => ({ ...table, source, sqlName: quoteName(table.name) })),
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

export function qualifiedName(table: VisibleTable): string {
  return `${quoteName(table.source.name)}.${quoteName(table.name)}`;
}

export function summaryOf({ source, name, sqlName, row_count, columns }: VisibleTable): TableSummary {
  const dialect = source.origin.kind === "server" ? source.origin.dialect : undefined;
  return { source: source.name, name, sql_name: sqlName, row_count, columns, ...(dialect && { dialect }) };
}
