import type { Score } from "./score.ts";

export interface Tally {
  group: string;
  questions: number;
  right: number;
  wrong: number;
  passed: number;
  failed: number;
  right_with_extra_columns: number;
  wrong_with_warning: number;
  median_ms: number;
  tokens: number;
}

export interface Report {
  /** All questions, then by answerer, set, language and hardness. Ties are in the last tally alone. */
  tallies: Tally[];
  scores: Score[];
}

const groupings = { answerer: "answered_by", set: "set", language: "lang", hardness: "hardness" } as const;

export function reportOn(scores: Score[]): Report {
  const { tied = [], settled = [] } = Object.groupBy(scores, ({ ties }) => (ties === "rows" ? "tied" : "settled"));
  const grouped = Object.entries(groupings).flatMap(([label, field]) =>
    [...Map.groupBy(settled, (score) => score[field])]
      .flatMap(([value, group]) => (value ? [tally(`${label} ${value}`, group)] : []))
      .toSorted((a, b) => a.group.localeCompare(b.group)),
  );
  const apart = tied.length > 0 ? [tally("ties, apart", tied)] : [];
  return { tallies: [tally("all", settled), ...grouped, ...apart], scores };
}

function tally(group: string, scores: Score[]): Tally {
  const having = (verdict: Score["verdict"]) => scores.filter((score) => score.verdict === verdict);
  const times = scores.map(({ milliseconds }) => milliseconds).toSorted((a, b) => a - b);
  return {
    group,
    questions: scores.length,
    right: having("right").length,
    wrong: having("wrong").length,
    passed: having("passed").length,
    failed: having("failed").length,
    right_with_extra_columns: having("right").filter((score) => score.has_extra_columns).length,
    wrong_with_warning: having("wrong").filter((score) => score.has_warning).length,
    median_ms: Math.round(times[Math.floor(times.length / 2)] ?? 0),
    tokens: scores.reduce((sum, { tokens }) => sum + tokens, 0),
  };
}

const percent = (part: number, whole: number) => (whole === 0 ? "-" : `${((100 * part) / whole).toFixed(1)}%`);

const columns: [heading: string, valueOf: (tally: Tally) => string | number][] = [
  ["questions", ({ questions }) => questions],
  ["right", ({ right }) => right],
  ["wrong", ({ wrong }) => wrong],
  ["passed", ({ passed }) => passed],
  ["failed", ({ failed }) => failed],
  ["answered", ({ right, wrong, questions }) => percent(right + wrong, questions)],
  ["of those right", ({ right, wrong }) => percent(right, right + wrong)],
  ["median ms", ({ median_ms }) => median_ms],
  ["tokens", ({ tokens }) => tokens],
];

/** The questions that got one of the `listed` verdicts, then the table. */
export function reportText({ tallies, scores }: Report, listed: readonly string[]): string {
  const groupWidth = Math.max(...tallies.map(({ group }) => group.length));
  const line = (group: string, cells: (string | number)[]) =>
    [group.padEnd(groupWidth), ...columns.map(([heading], at) => String(cells[at]).padStart(heading.length + 2))].join(
      "",
    );
  const [all] = tallies;
  return [
    ...scores.filter(({ verdict }) => listed.includes(verdict)).map(scoreText),
    line(
      "",
      columns.map(([heading]) => heading),
    ),
    ...tallies.map((each) =>
      line(
        each.group,
        columns.map(([, valueOf]) => valueOf(each)),
      ),
    ),
    `Right with extra columns: ${all?.right_with_extra_columns}. Wrong with a warning: ${all?.wrong_with_warning}.`,
  ].join("\n");
}

function scoreText({ verdict, id, ties, question, reply, sql, rows, expected_rows }: Score): string {
  const details = sql
    ? [sql.replace(/\s+/g, " "), `got ${JSON.stringify(rows)}`, `expected ${JSON.stringify(expected_rows)}`]
    : [reply];
  return [`${verdict} (${id}${ties === "rows" ? ", tie" : ""}): ${question}`, ...details].join("\n    ");
}
