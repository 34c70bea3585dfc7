import type { Catalog } from "../../catalog/catalog.ts";
import type { ColumnProfile, Relationship } from "../../shared/catalog.ts";
import type { SourceView } from "../../sources/source-view.ts";
import type { StoredField } from "../sql/scope.ts";
import { smallTableRows } from "./prober.ts";

export type KnownFacts = ReturnType<typeof knownFacts>;

/** What the catalog can tell a check without making it wait. */
export function knownFacts(catalog: Catalog, view: SourceView, signal: AbortSignal) {
  return {
    /** Only a profile of every row, because a sample cannot show that something is absent. */
    profileOf({ relation: { stored }, name }: StoredField): ColumnProfile | undefined {
      const profile = stored.table && catalog.knownProfile(view, stored.table, name);
      return profile?.sampled || profile?.unprofiled ? undefined : profile;
    },

    async relationshipsAmong(fields: StoredField[]): Promise<Relationship[]> {
      const tables = [...new Set(fields.flatMap(({ relation }) => relation.stored.table ?? []))];
      if (tables.every(({ row_count }) => row_count <= smallTableRows))
        await catalog.describe(view, tables, signal, () => []);
      return catalog.knownJoins(view, tables).flatMap(({ from, to, cardinality, origin }) =>
        cardinality === "many-to-many" && origin === "inferred"
          ? []
          : from.columns.map((column, index) => ({
              from: { table: from.table, column },
              to: { table: to.table, column: to.columns[index] ?? "" },
            })),
      );
    },
  };
}
