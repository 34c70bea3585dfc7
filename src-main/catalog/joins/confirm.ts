import { selectRows } from "../../engine/duckdb.ts";
import type { Join } from "../../shared/catalog.ts";
import { kindOf } from "../../shared/column-kind.ts";
import type { SourceView } from "../../sources/source-view.ts";
import type { Facts } from "../facts.ts";
import { findColumn } from "../names.ts";
import { type Reading, type TableRows, unlessUnreadable } from "../table-rows.ts";
import type { Candidate, Key } from "./candidate.ts";
import { isPrimaryKey, keysSql, type Uniqueness, uniquenessOf } from "./keys.ts";

interface Evidence {
  from: Uniqueness;
  to: Uniqueness;
  matched: number | null;
}

// A column that bears its target's name may have many orphans and still be a reference.
const minMatched = { namedForTable: 0.6, other: 0.9 };

/** The join with its cardinality, or undefined if the values do not bear it out. */
export async function confirmJoin(
  { facts, rows }: { facts: Facts; rows: TableRows },
  view: SourceView,
  candidate: Candidate,
  signal: AbortSignal,
): Promise<Join | undefined> {
  const { from, to } = candidate;
  const measure = () =>
    rows.read(view, signal, async (reading): Promise<Evidence> => {
      return {
        from: await uniquenessOf(facts, reading, from),
        to: await uniquenessOf(facts, reading, to),
        matched: await matchedShare(reading, candidate),
      };
    });
  const evidence =
    enforced(candidate) ?? (await unlessUnreadable(facts.once(from.table, topicOf(candidate), measure), signal));
  return evidence && judge(candidate, evidence);
}

export function knownJoin(facts: Facts, candidate: Candidate): Join | undefined {
  const evidence = enforced(candidate) ?? facts.get<Evidence>(candidate.from.table, topicOf(candidate));
  return evidence && judge(candidate, evidence);
}

function topicOf({ from, to }: Candidate): string {
  return `join ${JSON.stringify([from.columns, to.table.source.version, to.table.name, to.columns])}`;
}

/** A server enforces its own keys, so a sample has nothing to add. */
function enforced({ from, to, origin }: Candidate): Evidence | undefined {
  if (origin !== "declared" || !to.table.remote || !isPrimaryKey(to)) return undefined;
  return { from: isPrimaryKey(from) ? "unique" : "repeats", to: "unique", matched: null };
}

function judge({ from, to, origin, isNamedForTable }: Candidate, evidence: Evidence): Join | undefined {
  const side = ({ table, columns }: Key) => ({ table: table.sqlName, columns });
  const join = { from: side(from), to: side(to), origin, matched: evidence.matched ?? undefined };
  if (origin === "inferred") {
    const isBorneOut =
      evidence.matched === null
        ? isNamedForTable && from.table.source === to.table.source
        : evidence.matched >= minMatched[isNamedForTable ? "namedForTable" : "other"];
    if (!isBorneOut || evidence.to === "repeats") return undefined;
  }
  if (evidence.to === "unique" || (evidence.to === "unknown" && origin === "glossary"))
    return { ...join, cardinality: evidence.from === "unique" ? "one-to-one" : "many-to-one" };
  if (evidence.from === "unique") return { from: join.to, to: join.from, origin, cardinality: "many-to-one" };
  return {
    ...join,
    cardinality: evidence.to === "repeats" && evidence.from === "repeats" ? "many-to-many" : "unknown",
  };
}

async function matchedShare({ connection, rowsOf }: Reading, { from, to }: Candidate): Promise<number | null> {
  const { whole: target } = await rowsOf(to.table);
  if (!target) return null;
  const { sample } = await rowsOf(from.table);
  const cast = kindsOf(from) === kindsOf(to) ? "" : "::VARCHAR";
  const [[share] = [null]] = await selectRows<[number | null]>(
    connection,
    `WITH used AS MATERIALIZED (SELECT key, count(*) AS uses FROM ${keysSql(sample, from, cast)} GROUP BY key)
     SELECT (SELECT coalesce(sum(uses), 0) FROM used SEMI JOIN ${keysSql(target, to, cast)} USING (key)) / sum(uses)
     FROM used`,
  );
  return share;
}

function kindsOf({ table, columns }: Key): string {
  return columns.map((name) => kindOf(findColumn(table, name)?.type ?? "").replace("decimal", "integer")).join();
}
