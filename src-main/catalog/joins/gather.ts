import type { JoinOrigin } from "../../shared/catalog.ts";
import type { TableEntry } from "../../shared/glossary.ts";
import type { SourceView, VisibleTable } from "../../sources/source-view.ts";
import { findColumn } from "../names.ts";
import type { Candidate, Key } from "./candidate.ts";
import { joinsByName } from "./infer.ts";

/** Each table's possible joins, in both directions. Reads no data. */
export function joinCandidates(view: SourceView, entryOf: (table: VisibleTable) => TableEntry | undefined) {
  const keyOf = (source: string, name: string, names: string[]): Key | undefined => {
    const table = view.resolve([source, name.toLowerCase()]);
    const columns = names.flatMap((column) => (table && findColumn(table, column)?.name) ?? []);
    return table && columns.length > 0 && columns.length === names.length ? { table, columns } : undefined;
  };
  const stated: Candidate[] = [];
  const settled = new Set<string>();
  const decided = new Set<string>();
  for (const table of view.tables) {
    const own = table.source.name;
    const state = (from: Key | undefined, to: Key | undefined, origin: JoinOrigin, ignore = false) => {
      if (!from || !to || from.columns.length !== to.columns.length || decided.has(pairName(from, to))) return;
      decided.add(pairName(from, to)).add(pairName(to, from));
      if (ignore) return;
      stated.push({ from, to, origin });
      settled.add(keyName(from));
    };
    for (const { column, source = own, table: target, references, ignore } of entryOf(table)?.joins ?? [])
      state(keyOf(own, table.name, [column]), keyOf(source, target, [references]), "glossary", ignore);
    for (const { columns, table: target, references } of table.foreign_keys ?? [])
      state(keyOf(own, table.name, columns), keyOf(own, target, references), "declared");
  }
  const inferred = joinsByName(view.tables).filter(
    ({ from, to }) => !settled.has(keyName(from)) && !decided.has(pairName(from, to)),
  );

  const byTable = new Map(view.tables.map((table): [VisibleTable, Candidate[]] => [table, []]));
  for (const candidate of [...stated, ...inferred]) {
    for (const table of new Set([candidate.from.table, candidate.to.table])) byTable.get(table)?.push(candidate);
  }
  return byTable;
}

const keyName = ({ table, columns }: Key) => `${table.sqlName}\0${columns.join("\0")}`;
const pairName = (from: Key, to: Key) => `${keyName(from)}\0\0${keyName(to)}`;
