import { user } from "../shared/caller.ts";
import type { ColumnProfile, Join, SearchResult } from "../shared/catalog.ts";
import type { Column } from "../shared/cell.ts";
import type { Events } from "../shared/events.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import type { Sources } from "../sources/sources.ts";
import { Background } from "./background.ts";
import type { Definitions } from "./definitions.ts";
import { withNamedValues } from "./describe-table.ts";
import type { Glossary } from "./glossary.ts";
import { houseRulesFor } from "./house-rules.ts";
import { eachInTurn, Knowledge, type KnowledgeEffects } from "./knowledge.ts";
import { Outline } from "./outline.ts";
import { asRelationship, type Schema } from "./schema.ts";
import { findTables } from "./search/find-tables.ts";
import { glossaryNotes } from "./search/glossary-notes.ts";
import { type MeaningEffects, Meanings } from "./search/meanings.ts";
import { matchingValues, searchReply } from "./search/reply.ts";

export interface Retrieval extends Schema {
  /** The sources' tables behind `tables`, in the same order. */
  found: VisibleTable[];
}

/** Of a wider table, a question waits only for the first columns and those that it names. */
const maxAwaitedColumns = 80;

/** What Cifra knows of the data: profiles, relationships, and which tables bear on a question. */
export class Catalog {
  readonly meanings: Meanings;
  private readonly glossary: Glossary;
  private readonly sources: Sources;
  private readonly knowledge: Knowledge;
  private readonly background: Background;
  private readonly outlines = new WeakMap<SourceView, Outline>();

  constructor(effects: KnowledgeEffects & MeaningEffects & { events: Events; sources: Sources; glossary: Glossary }) {
    this.glossary = effects.glossary;
    this.sources = effects.sources;
    this.knowledge = new Knowledge(effects);
    this.meanings = new Meanings(effects);
    this.background = new Background(effects.events, async (signal) => {
      const sources = effects.sources.list(user);
      this.glossary.keepOnly(sources);
      await this.knowledge.keepOnly(sources, signal);
      const outline = this.outlineOf(effects.sources.viewFor(user));
      await this.meanings.learnAll(outline, signal);
      await this.knowledge.learnAll(outline, signal);
    });
  }

  /** The best tables for a query, with those on the join paths between them, then the rest, up to `limit`. */
  async retrieve(view: SourceView, query: string, limit: number, signal: AbortSignal): Promise<Retrieval> {
    const { tables: found, hits, namedColumns } = await this.find(view, query, limit, signal);
    const schema = await this.describe(view, found, signal, (table) => {
      if (table.columns.length <= maxAwaitedColumns) return table.columns;
      const named = new Set([...namedColumns(table)].slice(0, maxAwaitedColumns / 2));
      return table.columns.filter(({ name }, index) => index < maxAwaitedColumns / 2 || named.has(name));
    });
    const tables = schema.tables.map((table) => withNamedValues(table, hits));
    return { ...schema, found, tables, matchingValues: matchingValues(hits) };
  }

  /** These tables and the joins among them. The columns that `columnsOf` leaves out are marked `unprofiled`. */
  async describe(
    view: SourceView,
    tables: readonly VisibleTable[],
    signal: AbortSignal,
    columnsOf = (table: VisibleTable): Column[] => table.columns,
  ): Promise<Schema> {
    const outline = this.outlineOf(view);
    const described = await eachInTurn(
      tables,
      ({ remote }) => remote,
      (table) => this.knowledge.table(outline, table, columnsOf(table), signal),
    );
    const joins = await this.knowledge.joins(outline, outline.joinsAmong(tables), signal);
    return {
      tables: described.map(({ table }) => table),
      relationships: joins.flatMap((join) => asRelationship(join) ?? []),
      otherJoins: joins.filter((join) => !asRelationship(join)),
      metrics: described.flatMap(({ metrics }) => metrics),
      fiscalYearStartMonth: this.glossary.conventions.fiscal_year_start_month,
      houseRules: this.houseRules(view),
    };
  }

  /** Needs no profile, so it never waits for one. */
  async search(view: SourceView, query: string, limit: number, signal: AbortSignal): Promise<SearchResult> {
    const outline = this.outlineOf(view);
    const findings = await this.find(view, query, limit, signal);
    const joins = await this.knowledge.joins(outline, outline.joinsAmong(findings.tables), signal);
    const bound = new Map<VisibleTable, Definitions>();
    for (const table of findings.tables) bound.set(table, await this.definitionsOf(view, table, signal));
    const rest = { ...this.glossary.conventions, house_rules: this.houseRules(view), table_count: view.tables.length };
    return searchReply({ ...findings, ...glossaryNotes(outline, bound, query), joins, rest }, limit);
  }

  /** Every join that starts or ends at this table. */
  joinsOf(view: SourceView, table: VisibleTable, signal: AbortSignal): Promise<Join[]> {
    const outline = this.outlineOf(view);
    return this.knowledge.joins(outline, outline.joins.get(table) ?? [], signal);
  }

  definitionsOf(view: SourceView, table: VisibleTable, signal: AbortSignal): Promise<Definitions> {
    return this.knowledge.definitions(this.outlineOf(view), table, signal);
  }

  /** The column's profile, if it has been computed. Reads no data. */
  knownProfile(view: SourceView, table: VisibleTable, column: string): ColumnProfile | undefined {
    return this.knowledge.knownProfile(this.outlineOf(view), table, column);
  }

  /** The joins among these tables that have been confirmed. Reads no data. */
  knownJoins(view: SourceView, tables: readonly VisibleTable[]): Join[] {
    return this.knowledge.knownJoins(this.outlineOf(view).joinsAmong(tables));
  }

  /** Does now what the background would, and waits for it. */
  learnAll(): Promise<void> {
    return this.background.runNow();
  }

  async close(): Promise<void> {
    await this.background.close();
    this.knowledge.values.close();
    this.meanings.close();
  }

  private houseRules(view: SourceView): string[] | undefined {
    return houseRulesFor(this.glossary.conventions.house_rules, view, this.sources.viewFor(user));
  }

  private find(view: SourceView, query: string, limit: number, signal: AbortSignal) {
    return findTables({ values: this.knowledge.values, meanings: this.meanings }, this.outlineOf(view), {
      query,
      limit,
      signal,
    });
  }

  private outlineOf(view: SourceView): Outline {
    const known = this.outlines.get(view);
    const outline = known?.revision === this.glossary.revision ? known : new Outline(view, this.glossary);
    this.outlines.set(view, outline);
    return outline;
  }
}
