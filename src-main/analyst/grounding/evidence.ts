import type { Engine } from "../../engine/engine.ts";
import { parseSql } from "../../engine/syntax-tree.ts";
import type { Column, Value } from "../../shared/cell.ts";
import { plainText } from "../../shared/format-value.ts";
import { languageOf } from "../../shared/language.ts";
import { stemsOf } from "../../shared/words.ts";
import { presentCell, type StoredCell } from "../../threads/stored-cell.ts";
import { findMentions, type Mention } from "./mentions.ts";
import { type Origin, originIn, originsOf, type Relation } from "./origins.ts";

/** How many rows of a result a model is shown, and so may speak of. */
export const rowsShown = 40;

/** A result as the model saw it. */
export interface Witness {
  cell: StoredCell;
  columns: (Column & { origin: Origin })[];
  rows: Value[][];
  /** There may be rows that the model has not seen. */
  isPartial: boolean;
}

/** All that a model's figures may rest on. */
export class Evidence {
  /** Newest first. */
  readonly witnesses: Witness[] = [];
  /** The numbers that the user, the glossary or a plugin's own text stated. */
  readonly given: (Mention & { stated: string; nextWord?: string; isFinding: boolean })[] = [];
  /** Names of tables and columns, and stored values, which may have digits in them. */
  readonly names = new Set<string>();
  /** The model has not been shown the values, and must not learn them from what it is told of its answer. */
  isUnseen = false;
  private readonly engine: Engine;
  private readonly findCell: (name: string) => StoredCell | undefined;

  constructor(engine: Engine, findCell: (name: string) => StoredCell | undefined) {
    this.engine = engine;
    this.findCell = findCell;
  }

  /** The text of a plugin is a finding. The numbers in a question or a rule may be only a threshold or a guess. */
  give(text: string, { isFinding = false } = {}): void {
    for (const mention of findMentions(text, languageOf(text))) {
      const [nextWord] = stemsOf(text.slice(mention.end, mention.end + 40));
      this.given.push({ ...mention, stated: text.slice(mention.start, mention.end), nextWord, isFinding });
    }
  }

  isGiven(value: number): boolean {
    // "Add 21% tax" also gives 0.21, 1.21 and 0.79.
    return this.given.some(({ kind, readings }) =>
      readings.some(({ value: given }) =>
        (kind === "percent" ? [given, given / 100, 1 + given / 100, 1 - given / 100] : [given]).some(
          (form) => Math.abs(form - value) < 1e-9,
        ),
      ),
    );
  }

  async add(cell: StoredCell): Promise<Witness | undefined> {
    const known = this.witnesses.find((witness) => witness.cell.uuid === cell.uuid);
    if (known || !cell.frame || cell.kind === "chart") return known;
    const { rows = [], truncated } = presentCell(cell, { maxRows: rowsShown });
    const originOf = await this.originsFor(cell);
    const limit = Number(/\blimit\s+(\d+)\s*;?\s*$/i.exec(cell.code)?.[1]);
    const witness = {
      cell,
      rows,
      columns: cell.frame.columns.map((column, index) => ({ ...column, origin: originOf(column.name, index) })),
      isPartial: Boolean(truncated) || cell.frame.rowCount === limit,
    };
    this.witnesses.unshift(witness);
    return witness;
  }

  private async originsFor(cell: StoredCell): Promise<(name: string, position: number) => Origin> {
    if (cell.kind === "tool") return () => "data";
    if (cell.sources.length === 0) return () => "invented";
    const relations = new Map<string, Relation>();
    for (const name of cell.inputs) {
      const input = this.findCell(name);
      const witness = input && input.uuid !== cell.uuid ? await this.add(input) : undefined;
      if (witness) relations.set(name, { columns: witness.columns, isOpen: false });
    }
    const inheritsInvention = [...relations.values()].some(({ columns }) =>
      columns.some(({ origin }) => origin === "invented"),
    );
    if (cell.plan && !inheritsInvention) return () => "data";

    const parse =
      cell.kind === "sql"
        ? await this.engine.use([], undefined, ({ connection }) => parseSql(connection, cell.code))
        : undefined;
    const tree = parse && !parse.error ? parse.statements?.[0]?.node : undefined;
    if (!tree) return (_, position) => (inheritsInvention || this.spellsOut(cell, position) ? "invented" : "data");
    const relation = originsOf(tree, { relations, isGiven: (value) => this.isGiven(value) });
    return (name, position) => originIn(relation, name, position) ?? "invented";
  }

  /** For code that cannot be followed, such as Python: whether a value of the column is typed out in it. */
  private spellsOut({ code, frame }: StoredCell, position: number): boolean {
    const typed = new Set(
      code
        .replace(/(?<=\d)_(?=\d)/g, "")
        .match(/\d+(\.\d+)?(e[-+]?\d+)?/gi)
        ?.map(Number)
        .filter((value) => value > 1 || value % 1 !== 0),
    );
    return (frame?.head ?? []).slice(0, rowsShown).some((row) => {
      const text = plainText(row[position] ?? null);
      return Number.isNaN(Number(text)) ? /\d/.test(text) && code.includes(text) : typed.has(Math.abs(Number(text)));
    });
  }
}
