import { LRUCache } from "lru-cache";
import type { Connection } from "../engine/duckdb.ts";
import type { Engine } from "../engine/engine.ts";
import type { Relationship, SearchResult } from "../shared/catalog.ts";
import { remember, unlessAborted } from "../shared/promises.ts";
import { stemsOf } from "../shared/words.ts";
import { qualifiedName, type SourceView, summaryOf, type VisibleTable } from "../sources/source-view.ts";
import type { Store } from "../store/store.ts";
import { bindDefinitions, hasDefinitions } from "./definitions.ts";
import type { Glossary } from "./glossary.ts";
import { profileTable } from "./profile-table.ts";
import { rankTables } from "./rank-tables.ts";
import { candidateRelationships, holdsOnValues } from "./relationships.ts";
import { type Schema, type SchemaTable, withProfiles } from "./schema.ts";
import { withGlossary } from "./with-glossary.ts";

interface Knowledge {
  tables: Map<VisibleTable, SchemaTable>;
  relationships: Relationship[];
}

export interface Retrieval extends Schema {
  /** The sources' tables behind `tables`, in the same order. */
  found: VisibleTable[];
}

const maxMatchingValues = 20;

/** What Cifra knows of the data: profiles, relationships, and which tables bear on a question. */
export class Catalog {
  private readonly store: Store;
  private readonly engine: Engine;
  private readonly knowledge = new WeakMap<SourceView, Promise<Knowledge>>();
  private readonly facts = new LRUCache<string, Promise<unknown>>({ max: 20_000 });

  private readonly glossary: Glossary;

  constructor(store: Store, engine: Engine, glossary: Glossary) {
    this.glossary = glossary;
    this.store = store;
    this.engine = engine;
  }

  /** The best tables for a query, then the ones that they join to, then the rest, up to `limit`. */
  async retrieve(view: SourceView, query: string, limit: number, signal: AbortSignal): Promise<Retrieval> {
    const { tables, relationships } = await unlessAborted(this.knowledgeOf(view), signal);
    const valuesOf = (table: VisibleTable) => tables.get(table)?.columns.flatMap(({ values }) => values ?? []) ?? [];
    const ranked = rankTables(view.tables, query, valuesOf).slice(0, limit);
    const rankedNames = new Set(ranked.map(({ sqlName }) => sqlName));
    const neighbours = new Set(
      relationships
        .map(({ from, to }) => [from.table, to.table])
        .filter((pair) => pair.some((name) => rankedNames.has(name)))
        .flat(),
    );
    const found = [
      ...new Set([...ranked, ...view.tables.filter(({ sqlName }) => neighbours.has(sqlName)), ...view.tables]),
    ].slice(0, limit);
    const names = new Set(found.map(({ sqlName }) => sqlName));
    const described = [];
    for (const table of found) {
      const entry = this.glossary.entryOf(table);
      const definitions =
        entry && hasDefinitions(entry)
          ? await this.engine.use([], signal, ({ connection }) => bindDefinitions(connection, table.columns, entry))
          : undefined;
      described.push(withGlossary(tables.get(table) as SchemaTable, entry, definitions));
    }
    return {
      found,
      tables: described.map(({ table }) => table),
      metrics: described.flatMap(({ metrics }) => metrics),
      fiscalYearStartMonth: this.glossary.conventions.fiscal_year_start_month,
      houseRules: this.glossary.conventions.house_rules,
      relationships: relationships.filter(({ from, to }) => names.has(from.table) && names.has(to.table)),
    };
  }

  async search(view: SourceView, query: string, limit: number, signal: AbortSignal): Promise<SearchResult> {
    const { found, tables, relationships } = await this.retrieve(view, query, limit, signal);
    const phrase = ` ${stemsOf(query).join(" ")} `;
    const values = tables.flatMap(({ sqlName, columns }) =>
      columns.flatMap(({ name, values = [] }) =>
        values
          .filter((value) => query !== "" && phrase.includes(` ${stemsOf(value).join(" ")} `))
          .map((value) => ({ table: sqlName, column: name, value })),
      ),
    );
    return {
      tables: found.map(summaryOf),
      joins: relationships,
      values: values.slice(0, maxMatchingValues),
      table_count: view.tables.length,
    };
  }

  private knowledgeOf(view: SourceView): Promise<Knowledge> {
    const knowledge = this.knowledge.get(view) ?? this.study(view);
    this.knowledge.set(view, knowledge);
    knowledge.catch(() => this.knowledge.delete(view));
    return knowledge;
  }

  private async study(view: SourceView): Promise<Knowledge> {
    const tables = new Map<VisibleTable, SchemaTable>();
    for (const table of view.tables) {
      const profiles = await this.fact(view, table.source.version, `profile ${table.name}`, (connection) =>
        profileTable(connection, qualifiedName(table), table.columns),
      );
      const { name, sqlName, row_count: rowCount } = table;
      tables.set(table, { name, sqlName, rowCount, columns: withProfiles(table.columns, profiles) });
    }
    const versions = new Map(view.tables.map(({ sqlName, source }) => [sqlName, source.version]));
    const relationships: Relationship[] = [];
    for (const candidate of candidateRelationships([...tables.values()])) {
      const key = `join ${versions.get(candidate.to.table)} ${JSON.stringify(candidate)}`;
      const holds = await this.fact(view, versions.get(candidate.from.table) ?? "", key, (connection) =>
        holdsOnValues(connection, candidate),
      );
      if (holds) relationships.push(candidate);
    }
    return { tables, relationships };
  }

  /** Computes something of one version of a source once, and keeps it across restarts. */
  private fact<T>(view: SourceView, version: string, key: string, compute: (connection: Connection) => Promise<T>) {
    return remember(this.facts, `${version} ${key}`, async () => {
      const [kept] = this.store.documents<T>(
        "SELECT document FROM catalog_facts WHERE source_version = ? AND key = ?",
        version,
        key,
      );
      if (kept !== undefined) return kept;
      const fact = await this.engine.use(view.attachments, undefined, ({ connection }) => compute(connection));
      this.store.run("INSERT OR REPLACE INTO catalog_facts VALUES (?, ?, ?)", version, key, JSON.stringify(fact));
      return fact;
    }) as Promise<T>;
  }
}
