import type { Column } from "../../shared/cell.ts";
import { isTemporal } from "../../shared/column-kind.ts";
import { plainText } from "../../shared/format-value.ts";
import { fold, isLabelName } from "../../shared/words.ts";
import type { Statement } from "./clauses.ts";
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
const rising = /\b(rose|risen|grew|grown|growing|up|increased?|gain(ed)?|higher|subi\w+|crec\w+|cresc\w+|aument\w+)\b/;
const falling =
  /\b(f[ae]ll\w*|drop\w*|down|decreas\w+|declin\w+|lo(ss|st|wer)|less|shr[ai]nk|cay\w+|cai\w+|baj\w+|dismin\w+|diminu\w+|queda|menos|perd\w+)\b/;

const signedChangeNames = /growth|change|yoy|mom|crecim|crescim|variac/;
const rankNames = /rank|posi[tc]|place|puesto|lugar|\brn\b|row_num/;
const atLeast = /\b(more than|over|above|at least|exceed\w*|mas de|mais de|acima de|por encima de)$/;
const atMost = /\b(less than|fewer than|under|below|at most|menos de|abaixo de|por debajo de)$/;

/** The place in a result that a stated number was read from, allowing for rounding and format. */
export function placeOf(statement: Statement, witnesses: Witness[]): Place | undefined {
  for (const witness of witnesses) {
    for (const row of statement.rowsIn(witness) ?? witness.rows.keys()) {
      const column = witness.columns.findIndex((candidate, index) => {
        const text = plainText(witness.rows[row]?.[index] ?? null);
        if (candidate.origin !== "data" || !/\d/.test(text) || !suitsColumn(statement, candidate)) return false;
        // A plugin's table holds formatted text.
        const value = Number(witness.cell.kind === "tool" ? text.replace(/[,%$€£\s]/g, "") : text);
        if (contradictsSign(statement, value, candidate)) return false;
        return formsOf(Math.abs(value), statement, candidate, witness, index).some((form) =>
          statement.readings.some((reading) => agrees(reading, form) && keepsBound(statement, reading, form)),
        );
      });
      if (column !== -1) return { witness, row, column };
    }
  }
  return undefined;
}

/** Whether a cited value is one that the words around it can be speaking of. */
export function fitsCitation(statement: Statement, { witness, row, column }: Place): boolean {
  const described = witness.columns[column];
  if (!described || statement.rowsIn(witness)?.includes(row) === false) return false;
  return !contradictsSign(
    { ...statement, isNegative: false },
    Math.max(0, Number(witness.rows[row]?.[column])),
    described,
  );
}

/** "#2", "2nd", "2.º", or the first cell of a table's row. */
export function isRank({ stated, before, after }: Statement): boolean {
  return /^\d\d?$/.test(stated) && (/(#|^\|)$/.test(before) || /^(st|nd|rd|th|\.?(o|a|°|er))(?!\p{L})/u.test(after));
}

/** Whether the text ends in a word such as "grew" or "fell by". */
export function saysChange(before: string): boolean {
  const [last = ""] = /\w+(?=( (by|un|em))?$)/.exec(before) ?? [];
  return rising.test(last) || falling.test(last);
}

function suitsColumn(statement: Statement, { name, type, unit }: Column): boolean {
  if (isTemporal(type)) return false;
  if (isRank(statement) && !statement.before.endsWith("|")) return rankNames.test(fold(name)) || isLabelName(name);
  if (/^(year|ano|yr)$/.test(fold(name))) return /^\d+$/.test(statement.stated) && !statement.isMoney;
  return !statement.isMoney || !(unit === "%" || percentNames.test(fold(name)));
}

function contradictsSign({ isNegative, clause, before }: Statement, value: number, { name }: Column): boolean {
  if (isNegative) return value > 0;
  const [rises, falls] = [rising.test(clause), falling.test(clause)];
  if (value < 0) return rises && !falls;
  // Only a change has a direction, and "growth fell to 5%" gives a level.
  const fellByIt = falls && !rises && !/\b(to|from|a|al|de|para|than)$/.test(before);
  return value > 0 && fellByIt && signedChangeNames.test(fold(name));
}

/** 48,210 is "about 50,000", but not "more than 50,000". */
function keepsBound({ before }: Statement, { value }: Quantity, actual: number): boolean {
  return atLeast.test(before) ? actual >= value : !atMost.test(before) || actual <= value;
}

export function agrees({ value, tolerance }: Quantity, actual: number): boolean {
  return Math.abs(value - actual) <= tolerance * (1 + 1e-9);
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
  if (kind === "percent") return percents;
  return percents.flatMap((percent) => [percent / 100, ...(signedChangeNames.test(name) ? [1 + percent / 100] : [])]);
}
