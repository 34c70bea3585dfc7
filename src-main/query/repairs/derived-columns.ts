import type { Catalog } from "../../catalog/catalog.ts";
import { quoteName } from "../../engine/quote.ts";
import { nodesOf } from "../../engine/syntax-tree.ts";
import type { Finding, Subject } from "../checks/inspection.ts";
import { textAt, tokenSpan } from "../sql/edits.ts";
import type { Node } from "../sql/nodes.ts";
import { isSameName } from "../sql/scope.ts";
import { noteOf } from "./repair.ts";

/**
 * Gives tables the glossary's derived columns that a failed statement names. They are added to the table, not
 * written out where they are used, so that they behave as stored ones do: under an outer join, or beside an alias.
 */
export async function derivedColumnRepairs(subject: Subject, error: string, catalog: Catalog, signal: AbortSignal) {
  const { sql, tree, scopes, reads, locale } = subject;
  const nodes: Node[] = nodesOf(tree);
  const complaint = error.split("\n")[0]?.toLowerCase() ?? "";
  // A name that the statement defines for itself keeps that meaning, unless DuckDB could not find it.
  const isWanted = (name: string) =>
    complaint.includes(`"${name.toLowerCase()}"`) ||
    (nodes.some(({ column_names: names }) => isSameName(names?.at(-1), name)) &&
      !nodes.some(({ alias }) => isSameName(alias, name)));
  const findings: Finding[] = [];
  let explainsError = false;
  for (const { node, stored } of [...scopes.values()].flatMap(({ relations }) => relations)) {
    if (!stored?.table || !node.qualified_name) continue;
    const { derived } = await catalog.definitionsOf(reads.view, stored.table, signal);
    const wanted = derived.filter(({ name }) => isWanted(name));
    if (wanted.length === 0) continue;
    const tokens = await subject.tokens();
    const start = tokens.findIndex((token) => token.start === node.query_location);
    const [first, last] = [tokens[start], tokens[start + 2 * node.qualified_name.path.length - 2]];
    if (!first || !last) continue;
    const span = { start: first.start, end: tokenSpan(last).end };
    const added = wanted.map(({ name, expression }) => `${expression} AS ${quoteName(name)}`).join(", ");
    const text = `(SELECT *, ${added} FROM ${textAt(sql, span)})${node.alias ? "" : ` AS ${last.word}`}`;
    for (const [index, { name, expression }] of wanted.entries()) {
      const edits = index === 0 ? [{ ...span, text }] : [];
      findings.push(noteOf({ kind: "derived-column", edits, values: { from: name, to: expression } }, locale));
      explainsError ||= complaint.includes(`"${name.toLowerCase()}"`);
    }
  }
  return explainsError ? findings : [];
}
