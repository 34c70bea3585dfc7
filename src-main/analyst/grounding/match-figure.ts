import type { Column } from "../../shared/cell.ts";
import { isTemporal } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { fold, wordsOf } from "../../shared/words.ts";
import type { Witness } from "./evidence.ts";
import type { Mention, Quantity } from "./mentions.ts";

export interface Place {
  witness: Witness;
  row: number;
  column: number;
}

const percentNames = /percent|pct|porcent|%/;
const proportionNames =
  /share|rate|ratio|growth|change|margin|proporc|proport|tasa|taxa|particip|cuota|crecim|crescim|variac|margem|margen|multiple|times|factor|yoy|mom/;
const amountNames =
  /amount|revenue|total|sales|count|price|cost|quantity|sum|number|orders|units|importe|ingreso|venta|receita|venda|cantidad|quantidade|preco|precio|valor/;
const rising = /\b(rose|risen|grew|grown|up|increased?|gain(ed)?|higher|subi\w+|crec\w+|cresc\w+|aument\w+)\b/;
const falling =
  /\b(f[ae]ll\w*|drop\w*|down|decreas\w+|declin\w+|lo(ss|st|wer)|less|shr[ai]nk|cay\w+|cai\w+|baj\w+|dismin\w+|diminu\w+|queda|menos|perd\w+)\b/;

/** The place in a result that a stated number was read from, allowing for rounding and format. */
export function placeOf(mention: Mention, sentence: string, witnesses: Witness[]): Place | undefined {
  const folded = fold(sentence);
  const saysOnlyRising = rising.test(folded) && !falling.test(folded);
  const words = ` ${wordsOf(sentence).join(" ")} `;
  for (const witness of witnesses) {
    for (const row of rowsSpokenOf(witness, words)) {
      const column = witness.columns.findIndex((candidate, index) => {
        const text = plainText(witness.rows[row]?.[index] ?? null);
        if (candidate.origin !== "data" || isTemporal(candidate.type) || !/\d/.test(text)) return false;
        // A plugin's table holds formatted text.
        const value = Number(witness.cell.kind === "tool" ? text.replace(/[,%$€£\s]/g, "") : text);
        if (mention.isNegative ? value > 0 : value < 0 && saysOnlyRising) return false;
        return formsOf(Math.abs(value), mention, candidate, witness, index).some((form) =>
          mention.readings.some((reading) => agrees(reading, form)),
        );
      });
      if (column !== -1) return { witness, row, column };
    }
  }
  return undefined;
}

export function agrees({ value, tolerance }: Quantity, actual: number): boolean {
  return Math.abs(value - actual) <= tolerance * (1 + 1e-9);
}

/** A sentence that names some rows may not borrow another row's figure. */
function rowsSpokenOf({ rows }: Witness, words: string): number[] {
  const isNamed = (value: unknown) =>
    typeof value === "string" && /\p{L}{2}/u.test(value) && words.includes(` ${wordsOf(value).join(" ")} `);
  const all = rows.map((_, index) => index);
  const named = all.filter((index) => rows[index]?.some(isNamed));
  return named.length > 0 ? named : all;
}

/** What a stored value may be written as: 0.124 is "12.4%", and a rise of 100% has "doubled". */
function formsOf(value: number, { kind }: Mention, column: Column, { rows }: Witness, index: number): number[] {
  if (kind === "amount") return [value];
  const name = fold(column.name);
  const isPercent =
    column.unit === "%" || percentNames.test(name) || rows.some((row) => plainText(row[index] ?? null).endsWith("%"));
  if (!isPercent && !proportionNames.test(name) && (kind === "ratio" || amountNames.test(name))) return [];
  const isWithinOne = rows.every((row) => Math.abs(Number(row[index])) <= 1);
  const mayBeFraction = column.unit !== "%" && (isWithinOne || (!isPercent && proportionNames.test(name)));
  const percents = [...(isPercent || !isWithinOne ? [value] : []), ...(mayBeFraction ? [value * 100] : [])];
  return kind === "percent" ? percents : percents.flatMap((percent) => [percent / 100, 1 + percent / 100]);
}
