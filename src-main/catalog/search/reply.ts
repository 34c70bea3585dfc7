import type { Definition, Join, MatchingValue, SearchResult } from "../../shared/catalog.ts";
import { searchText } from "../../shared/cell-text.ts";
import type { Column } from "../../shared/cell.ts";
import { summaryOf, type VisibleTable } from "../../sources/source-view.ts";
import { asRelationship } from "../schema.ts";
import type { ValueHit } from "../values/find-values.ts";
import type { Findings } from "./find-tables.ts";

export interface Gathered extends Findings {
  joins: Join[];
  definitions: Definition[];
  /** The table as the glossary describes it. */
  notesOf: (table: VisibleTable) => { description?: string; columns: Column[] };
  rest: Pick<SearchResult, "table_count" | "fiscal_year_start_month" | "house_rules">;
}

/** Of the text and the structure together, which an MCP reply both holds. */
const replyBytes = 5800;
const bytesPerTable = 380;
const maxValues = 20;
const valuesPerColumn = 4;
const leading = { values: 4, definitions: 3, columns: 3, joins: 4 };

/** The reply, as full as its size allows. Every table is named; the better a table, the more is said of it. */
export function searchReply(gathered: Gathered, limit: number): SearchResult {
  const { tables, joins, definitions, indexing, rest } = gathered;
  const values = matchingValues(gathered.hits);
  const notes = tables.map((table) => ({ table, ...gathered.notesOf(table), named: gathered.namedColumns(table) }));
  const placeOf = (name: string) => tables.findIndex(({ sqlName }) => sqlName === name);
  const joinsByPlace = Map.groupBy(joins, ({ from, to }) => Math.max(placeOf(from.table), placeOf(to.table)));
  const details = notes.map((note, place) => {
    const byName = new Map(note.columns.map((column) => [column.name, column]));
    const named = [...note.named].flatMap((name) => byName.get(name) ?? []);
    return { note, named, joins: joinsByPlace.get(place) ?? [] };
  });
  const whole = ({ note, named, joins: own }: (typeof details)[number]) => [...own, note, ...named, ...note.columns];
  const byWorth = [
    ...new Set<object>([
      ...values.slice(0, leading.values),
      ...definitions.slice(0, leading.definitions),
      ...details.slice(0, 5).flatMap(({ named }) => named.slice(0, leading.columns)),
      ...details.flatMap((detail) => detail.joins).slice(0, leading.joins),
      ...details.slice(0, 3).flatMap((detail) => whole(detail).slice(0, 25)),
      ...details.flatMap(({ named }) => named.slice(0, 1)),
      ...definitions,
      ...details.flatMap(whole),
      ...values,
    ]),
  ];

  const replyWith = (count: number): SearchResult => {
    const kept = new Set(byWorth.slice(0, count));
    const has = (detail: object) => kept.has(detail);
    const others = joins.filter((join) => has(join) && !asRelationship(join));
    return {
      tables: notes.map((note) => {
        const columns = note.columns.filter(has);
        const more = note.columns.length - columns.length;
        const description = has(note) && note.description;
        return {
          ...summaryOf(note.table),
          columns,
          ...(description && { description }),
          ...(more > 0 && { more_columns: more }),
        };
      }),
      joins: joins.filter(has).flatMap((join) => asRelationship(join) ?? []),
      ...(others.length > 0 && { other_joins: others }),
      values: values.filter(has),
      definitions: definitions.filter(has),
      ...rest,
      ...(indexing > 0 && { indexing }),
    };
  };
  // House rules are never cut, and do not take the tables' room.
  const budget = Math.max(replyBytes, limit * bytesPerTable) + 2 * Buffer.byteLength(rest.house_rules?.join() ?? "");
  const fits = (reply: SearchResult) => Buffer.byteLength(JSON.stringify([reply, searchText(reply)])) <= budget;
  let [least, most] = [0, Math.min(byWorth.length, Math.floor(budget / 30))];
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (fits(replyWith(middle))) least = middle;
    else most = middle - 1;
  }
  return replyWith(least);
}

export function matchingValues(hits: ValueHit[]): MatchingValue[] {
  const perColumn = Map.groupBy(hits, ({ table, column }) => `${table.sqlName} ${column}`);
  const shown = new Set(
    [...perColumn.values()].flatMap((own) =>
      own.filter((hit, index) => index === own.findIndex(({ value }) => value === hit.value)).slice(0, valuesPerColumn),
    ),
  );
  return hits
    .filter((hit) => shown.has(hit))
    .slice(0, maxValues)
    .map(({ table, column, value, match }) => ({ table: table.sqlName, column, value, match }));
}
