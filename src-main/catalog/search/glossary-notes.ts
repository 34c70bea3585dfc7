import type { Definition } from "../../shared/catalog.ts";
import { stemsOf } from "../../shared/words.ts";
import type { VisibleTable } from "../../sources/source-view.ts";
import type { Definitions } from "../definitions.ts";
import type { Outline } from "../outline.ts";
import { contentWords } from "./rank-tables.ts";
import type { Gathered } from "./reply.ts";

const maxDescriptionLength = 160;

/** What the glossary adds to a search's reply. The definitions that the query names come first. */
export function glossaryNotes(
  outline: Outline,
  bound: Map<VisibleTable, Definitions>,
  query: string,
): Pick<Gathered, "definitions" | "notesOf"> {
  const terms = new Set(contentWords(query).flatMap((word) => [...outline.names.readingsOf(word).keys()]));
  const named: Definition[] = [];
  const others: Definition[] = [];
  for (const [table, { metrics, derived }] of bound) {
    const entry = outline.entryOf(table);
    for (const [definitions, notes] of [
      [metrics, entry?.metrics],
      [derived, entry?.columns],
    ] as const) {
      for (const definition of definitions) {
        const { name, expression } = definition;
        const note = notes?.find((candidate) => candidate.name === name);
        const filter = "filter" in definition ? definition.filter : undefined;
        const isNamed = [name, ...(note?.synonyms ?? [])].flatMap(stemsOf).some((term) => terms.has(term));
        (isNamed ? named : others).push({
          name,
          table: table.sqlName,
          expression,
          ...(filter && { filter }),
          ...brief(note),
        });
      }
    }
  }
  const notesOf = (table: VisibleTable) => {
    const entry = outline.entryOf(table);
    const notes = new Map(entry?.columns?.map((note) => [note.name, note]));
    const columns = table.columns.map((column) => ({ ...column, ...brief(column), ...brief(notes.get(column.name)) }));
    return { ...brief(entry), columns };
  };
  return { definitions: [...named, ...others], notesOf };
}

function brief({ description, unit }: { description?: string; unit?: string } = {}) {
  const isLong = description && description.length > maxDescriptionLength;
  const short = isLong ? `${description.slice(0, maxDescriptionLength)}…` : description;
  return { ...(short && { description: short }), ...(unit && { unit }) };
}
