import type { Events } from "../shared/events.ts";
import type { Conventions, GlossaryDocument, TableEntry } from "../shared/glossary.ts";
import type { Source } from "../shared/source.ts";
import type { SourceView, VisibleTable } from "../sources/source-view.ts";
import type { Store } from "../store/store.ts";

interface Saved {
  conventions: Conventions;
  entries: Map<string, TableEntry>;
}

/** What the user has said about their data. Entries are checked before they come here: see `edit-glossary.ts`. */
export class Glossary {
  private readonly store: Store;
  private readonly events: Events;
  private loaded: Saved | undefined;
  /** Changes with every edit. */
  revision = 0;

  constructor(store: Store, events: Events) {
    this.store = store;
    this.events = events;
  }

  get conventions(): Conventions {
    return this.saved.conventions;
  }

  entryOf({ source, name }: VisibleTable): TableEntry | undefined {
    return this.saved.entries.get(`${source.id} ${name}`);
  }

  documentFor(view: SourceView): Conventions & { tables: TableEntry[] } {
    const tables = view.tables.flatMap((table) => {
      const entry = this.entryOf(table);
      return entry ? [{ source: table.source.name, ...entry }] : [];
    });
    return { ...this.conventions, tables };
  }

  /** Each entry takes the place of its table's. With `replace`, all else is forgotten. */
  save(entries: Map<VisibleTable, TableEntry>, conventions: GlossaryDocument, replace: boolean): void {
    const { store } = this;
    const given = Object.entries(conventions).filter(([, value]) => value !== undefined);
    const merged = JSON.stringify(
      withoutBlanks({ ...(replace ? {} : this.conventions), ...Object.fromEntries(given) }),
    );
    store.transaction(() => {
      if (replace) store.run("DELETE FROM glossary_tables");
      store.run("INSERT OR REPLACE INTO glossary_conventions VALUES (1, ?)", merged);
      for (const [{ source, name }, entry] of entries) {
        const kept = withoutBlanks({ ...entry, source: undefined });
        store.run("DELETE FROM glossary_tables WHERE source_id = ? AND table_name = ?", source.id, name);
        if (Object.keys(kept).length > 1)
          store.run("INSERT INTO glossary_tables VALUES (?, ?, ?)", source.id, name, JSON.stringify(kept));
      }
    });
    this.loaded = undefined;
    this.revision++;
    this.events.emit({ topic: "glossary" });
  }

  /** Erases the entries of sources that were removed. */
  keepOnly(sources: Source[]): void {
    const ids = JSON.stringify(sources.map(({ id }) => id));
    this.store.run("DELETE FROM glossary_tables WHERE source_id NOT IN (SELECT value FROM json_each(?))", ids);
  }

  private get saved(): Saved {
    this.loaded ??= {
      conventions: this.store.documents<Conventions>("SELECT document FROM glossary_conventions")[0] ?? {},
      entries: new Map(
        this.store
          .all<{ key: string; document: string }>(
            "SELECT source_id || ' ' || table_name AS key, document FROM glossary_tables",
          )
          .map(({ key, document }) => [key, JSON.parse(document) as TableEntry]),
      ),
    };
    return this.loaded;
  }
}

/** Drops the fields that say nothing, and the list items that are left with only a name. */
function withoutBlanks(entry: object): object {
  const fields = Object.entries(entry).map(([key, value]: [string, unknown]): [string, unknown] => [
    key,
    Array.isArray(value)
      ? value
          .map((item: string | object) => (typeof item === "string" ? item : withoutBlanks(item)))
          .filter((item) => typeof item === "string" || Object.keys(item).length > 1)
      : value,
  ]);
  return Object.fromEntries(fields.filter(([, value]) => (Array.isArray(value) ? value.length > 0 : Boolean(value))));
}
