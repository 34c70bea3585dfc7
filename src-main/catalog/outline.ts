import { LRUCache } from "lru-cache";
import type { TableEntry } from "../shared/glossary.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import type { Definitions } from "./definitions.ts";
import type { Glossary } from "./glossary.ts";
import type { Candidate } from "./joins/candidate.ts";
import { joinCandidates } from "./joins/gather.ts";
import type { Metric, SchemaTable } from "./schema.ts";
import { NameIndex } from "./search/name-index.ts";

/** What the names in one view and one state of the glossary tell, without reading data. Each part is built on first use. */
export class Outline {
  readonly view: SourceView;
  readonly revision: number;
  readonly entryOf: (table: VisibleTable) => TableEntry | undefined;
  /** Giving out the same object again lets those who index a table keep their index. */
  readonly described = new LRUCache<string, { table: SchemaTable; metrics: Metric[] }>({ max: 200 });
  readonly definitions = new Map<string, Promise<Definitions>>();
  private nameIndex: NameIndex | undefined;
  private candidates: Map<VisibleTable, Candidate[]> | undefined;
  private byVersion: Map<string, VisibleTable> | undefined;

  constructor(view: SourceView, glossary: Glossary) {
    this.view = view;
    this.revision = glossary.revision;
    this.entryOf = (table) => glossary.entryOf(table);
  }

  get tables(): readonly VisibleTable[] {
    return this.view.tables;
  }

  /** Whether whoever holds this view may learn stored values. */
  get showsValues(): boolean {
    return !this.view.schemaOnly;
  }

  get names(): NameIndex {
    return (this.nameIndex ??= new NameIndex(this.tables, this.entryOf));
  }

  get joins(): ReadonlyMap<VisibleTable, Candidate[]> {
    return (this.candidates ??= joinCandidates(this.view, this.entryOf));
  }

  /** The possible joins whose two ends are both among these tables. */
  joinsAmong(tables: readonly VisibleTable[]): Candidate[] {
    const among = new Set(tables);
    return [...among].flatMap((table) =>
      (this.joins.get(table) ?? []).filter(({ from, to }) => from.table === table && among.has(to.table)),
    );
  }

  tableOf(version: string, name: string): VisibleTable | undefined {
    this.byVersion ??= new Map(this.tables.map((table) => [`${table.source.version} ${table.name}`, table]));
    return this.byVersion.get(`${version} ${name}`);
  }
}
