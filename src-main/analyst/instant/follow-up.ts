import { type Clause, clausesOf, type Flag, type Mention } from "./reading/clauses.ts";
import { isFigure } from "./reading/rules.ts";
import { mergedValues } from "./reading/test-rules.ts";

const isFigureName = (name: Mention) => name.terms.some(isFigure);
const isTime = (name: Mention) => name.terms.some(({ kind }) => kind === "time");
const overlaps = (a: Mention, b: Mention) =>
  a.terms.some((term) =>
    b.terms.some((other) => "column" in term && "column" in other && term.column === other.column),
  );

const asksFigure = (clause: Clause) =>
  clause.kind === "measure" || (clause.kind === "field" && clause.role === "head" && isFigureName(clause.name));
const asksThing = (clause: Clause) => clause.kind === "field" && clause.role === "head" && !isFigureName(clause.name);
const picks = ({ kind }: Clause) => kind === "rank" || kind === "limit" || kind === "sort";
const isFlag = (clause: Clause, ...flags: Flag[]) => clause.kind === "flag" && flags.includes(clause.flag);

/**
 * The earlier question as a follow-up changes it, or nothing if the message is a question of its own. What the
 * follow-up names replaces its like: a grouping the groupings, a period the period, a value that of the same column.
 */
export function followUp(message: Clause[], earlier: () => Clause[]): Clause[] | undefined {
  const says = (...flags: Flag[]) => message.some((clause) => isFlag(clause, ...flags));
  const added = message.filter((clause) => !isFlag(clause, "again", "likewise", "further"));
  const [hasFigure, hasThing] = [added.some(asksFigure), added.some(asksThing)];
  const hasVerb = added.some(({ kind }) => kind === "sell") || says("howMuch");
  const namesKey = clausesOf(added, "rank").some(({ by }) => by);
  const isWhole = hasFigure || hasThing || hasVerb || namesKey;
  const isSwap =
    says("again", "further") &&
    added.every((clause) => asksFigure(clause) || asksThing(clause) || clause.kind === "flag");
  const isReranking =
    says("again") &&
    hasThing &&
    !hasFigure &&
    !namesKey &&
    added.some(picks) &&
    !added.some(({ kind }) => kind === "group");
  if (added.length === 0 || (isWhole && !says("likewise") && !isSwap && !isReranking)) return undefined;

  let before = earlier().filter((clause) => !isFlag(clause, "again", "likewise", "further"));
  const drop = (matches: (clause: Clause) => boolean) => (before = before.filter((clause) => !matches(clause)));
  const groups = clausesOf(added, "group");
  const isRanked = before.some(({ kind }) => kind === "rank");
  const newKey =
    groups.find(({ name }) => isFigureName(name))?.name ?? clausesOf(added, "field").find(asksFigure)?.name;
  const isKeyGroup = (clause: Clause) =>
    clause.kind === "group" &&
    (isFigureName(clause.name) ||
      (isRanked &&
        clause.how !== "each" &&
        before.some(asksThing) &&
        clause.name.terms.some(({ kind }) => kind === "table") &&
        clause.name.isPlural));

  if ((hasFigure || newKey) && !says("further")) {
    drop((clause) => asksFigure(clause) || !!isKeyGroup(clause) || clause.kind === "sell");
    before = before.map((clause) =>
      clause.kind === "rank"
        ? { ...clause, by: undefined, style: clause.style === "common" ? "most" : clause.style }
        : clause,
    );
  }
  const regroups = groups.some(({ name }) => !isFigureName(name)) && !says("further");
  if (regroups && isRanked && before.some(asksThing) && !groups.some(({ name }) => isTime(name))) {
    // "Top 5 customers by revenue", then "now by product": the same ranking, of other things.
    drop(asksThing);
    const things = groups.map(({ name }): Clause => ({ kind: "field", name, role: "head" }));
    return [...before, ...things, ...added.filter(({ kind }) => kind !== "group")];
  }
  if (regroups) {
    const key = clausesOf(before, "rank").find(({ by }) => by)?.by ?? {
      name: clausesOf(before, "group").find(isKeyGroup)?.name,
    };
    const needsFigure = isRanked && !before.some(asksFigure) && !hasFigure;
    drop(
      (clause) =>
        clause.kind === "group" ||
        picks(clause) ||
        isFlag(clause, "trend") ||
        (asksThing(clause) && (isRanked || before.some(asksFigure))),
    );
    if (needsFigure)
      before.push(key.name || key.aggregate ? { kind: "measure", quantity: key } : { kind: "flag", flag: "howMuch" });
  }
  if (hasThing && !says("further")) {
    const isGrouped = before.some((clause) => clause.kind === "group" && !isKeyGroup(clause));
    const wasCounted =
      !isGrouped && clausesOf(before, "measure").some(({ quantity }) => quantity.aggregate === "count");
    drop(
      (clause) =>
        asksThing(clause) ||
        (clause.kind === "group" && !isKeyGroup(clause) && !wasCounted) ||
        (wasCounted && clause.kind === "measure"),
    );
    if (wasCounted)
      return [
        ...before,
        ...added.map((clause): Clause =>
          clause.kind === "field" ? { kind: "measure", quantity: { aggregate: "count", name: clause.name } } : clause,
        ),
      ];
  }
  const [rank] = clausesOf(added, "rank");
  const [oldRank] = clausesOf(before, "rank");
  if (added.some(picks))
    drop((clause) =>
      clause.kind === "limit"
        ? added.some(({ kind }) => kind === "limit")
        : picks(clause) && !!(rank ?? added.some(({ kind }) => kind === "sort")),
    );
  if (added.some(({ kind }) => kind === "period") && !says("compare"))
    drop(
      (clause) =>
        clause.kind === "period" || (clause.kind === "any" && clause.tests.every(({ kind }) => kind === "period")),
    );
  if (says("allTime")) drop(({ kind }) => kind === "period");
  if (
    !before.some(({ kind }) => kind === "period") &&
    clausesOf(added, "period").length === 1 &&
    !says("compare") &&
    clausesOf(earlier(), "period").length > 1
  )
    drop((clause) => isFlag(clause, "compare", "versus"));
  for (const value of clausesOf(added, "value")) {
    const old = clausesOf(before, "value").find(({ name }) => overlaps(name, value.name));
    if (old && says("compare") && !old.isNegated && !value.isNegated) {
      const both = mergedValues(value.name, old.name, value.name);
      drop((clause) => clause === old);
      if (both) added[added.indexOf(value)] = { ...value, name: both, joiner: "vs" };
    }
    if (old && !(old.isNegated && value.isNegated) && !says("further", "compare")) drop((clause) => clause === old);
  }
  for (const { quantity, comparison } of clausesOf(added, "compare")) {
    drop(
      (clause) =>
        clause.kind === "compare" &&
        clause.comparison[0] === comparison[0] &&
        !!clause.quantity.name &&
        !!quantity.name &&
        overlaps(clause.quantity.name, quantity.name),
    );
  }
  return [
    ...before,
    ...added.map((clause) => (clause === rank && !rank.by ? { ...rank, by: oldRank?.by, followsName: true } : clause)),
  ];
}
