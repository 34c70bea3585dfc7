import { isTemporal } from "../../shared/column-kind.ts";
import { argumentsOf, nameOf } from "../sql/nodes.ts";
import type { BaseFacts } from "./base-facts.ts";
import {
  addDimension,
  addPart,
  type Contents,
  dimensionOf,
  isExact,
  noContents,
  referenceTo,
  united,
} from "./contents.ts";
import type { Base } from "./split-statement.ts";

/** A rollup must be this many times shorter than its base, and the second figure once guesses are added. */
const shrinkage = { asked: 10, guessed: 40 };
const maxGroups = 1_000_000;
const maxParts = 24;
const guessLimits = { columnsLookedAt: 60, values: 120, dimensions: 8, measures: 4 };

/** Whether a rollup with these contents would be exact, and small enough to be worth having. */
export function isWorthHolding(contents: Contents, { rowCount }: Base, facts: BaseFacts): boolean {
  return (
    contents.parts.size <= maxParts &&
    contents.parts.values().every((call) => facts.mergesExactly(call)) &&
    facts.groupsOf(contents) <= Math.min(maxGroups, rowCount / shrinkage.asked)
  );
}

/** What the next questions may well use: the base's dates by month, its other columns, and the sums of its amounts. */
export function guessesFor({ relations, rowCount }: Base): Contents {
  const guesses = noContents();
  addPart(guesses, "count_star");
  for (const { fields = [], stored } of relations) {
    const columns = fields.slice(0, guessLimits.columnsLookedAt).filter(({ name }) => !isKeyName(name));
    for (const field of columns) {
      const grain = field.type === "DATE" || field.type === "TIMESTAMP" ? "month" : "exact";
      const dimension = dimensionOf(field, referenceTo(field, relations), grain);
      if (dimension) addDimension(guesses, dimension);
    }
    const amounts = stored?.rowCount === rowCount ? columns.filter(({ type = "" }) => isExact(type)) : [];
    for (const field of amounts.slice(0, guessLimits.measures)) addPart(guesses, "sum", referenceTo(field, relations));
  }
  return guesses;
}

/** Building costs about ten queries however little it holds, so a rollup takes in all the recent needs that fit, then guesses. */
export function designRollup(latestFirst: Contents[], guesses: Contents, base: Base, facts: BaseFacts): Contents {
  let design = noContents();
  for (const need of latestFirst) {
    const wider = united(design, need);
    if (isWorthHolding(wider, base, facts)) design = wider;
  }
  for (const call of [...design.parts.values()].filter((each) => /^(sum|avg)$/.test(nameOf(each))))
    for (const aggregate of ["sum", "avg"]) addPart(design, aggregate, ...argumentsOf(call));
  design = united(design, { dimensions: new Map(), parts: guesses.parts });

  // Dates first, then labels, then numbers, which are more often summed than grouped by.
  const rank = (type: string) => (isTemporal(type) ? 0 : isExact(type) ? 2 : 1);
  const likely = [...guesses.dimensions]
    .filter(([, dimension]) => facts.valuesOf(dimension) <= guessLimits.values)
    .toSorted(([, a], [, b]) => rank(a.type) - rank(b.type) || facts.valuesOf(a) - facts.valuesOf(b));
  const maxGuessedGroups = Math.min(maxGroups, base.rowCount / shrinkage.guessed);
  for (const entry of likely) {
    const wider = united(design, { dimensions: new Map([entry]), parts: new Map() });
    if (wider.dimensions.size <= guessLimits.dimensions && facts.groupsOf(wider) <= maxGuessedGroups) design = wider;
  }
  return design;
}

const isKeyName = (name: string) => /(^|[_ ])(id|key)$/i.test(name) || /[a-z](Id|ID|Key)$/.test(name);
