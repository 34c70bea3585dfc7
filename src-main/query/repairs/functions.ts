import { quoteText } from "../../engine/quote.ts";
import { placeOf, spanOf, textAt } from "../sql/edits.ts";
import { argumentsOf, nameOf, type Node, textOf } from "../sql/nodes.ts";
import type { RepairRule } from "./repair.ts";

/** From the arguments as written, and their nodes, to DuckDB's way of saying it. */
type Translation = (inputs: string[], nodes: Node[]) => string | false | undefined;

const renamed =
  (name: string): Translation =>
  (inputs) =>
    `${name}(${inputs.join(", ")})`;
const unit = /^(year|quarter|month|week|day|hour|minute|second)s?$/i;
const unitOf = (written = "") => unit.exec(written.replaceAll("'", ""))?.[1];

const translations: Record<string, Translation> = {
  iif: renamed("if"),
  nvl: renamed("coalesce"),
  isnull: (inputs) => inputs.length === 2 && `coalesce(${inputs.join(", ")})`,
  getdate: renamed("now"),
  curdate: renamed("today"),
  charindex: ([part, text, start]) => !start && `instr(${text}, ${part})`,
  locate: ([part, text, start]) => !start && `instr(${text}, ${part})`,
  total: ([value]) => `coalesce(sum(${value}), 0)`,
  // DuckDB's Julian day starts at midnight, and SQLite's at noon.
  julianday: (inputs, nodes) => {
    const moment = sqliteMoment(inputs, nodes);
    return moment && `(julian(${moment}) - 0.5)`;
  },
  datetime: sqliteMoment,

  strftime: ([format, ...inputs], [first, ...nodes]) => {
    if (textOf(first) === "%s") return sqliteMoment(inputs, nodes)?.replace(/.+/s, "CAST(floor(epoch($&)) AS BIGINT)");
    const moment = textOf(first)?.includes("%") && isSqliteCall(nodes) && sqliteMoment(inputs, nodes);
    return moment && `strftime(${moment}, ${format})`;
  },
  // These codes mean the same in MySQL; its others, such as %M and %i, do not.
  date_format: ([value, format], [, node]) =>
    /^(%[YymdHbj]|[^%])+$/.test(textOf(node) ?? "") && `strftime(${value}, ${format})`,
  to_char: ([value], [, node]) => {
    const format = textOf(node) ?? "";
    const codes = format.replace(/YYYY/i, "%Y").replace(/MM/i, "%m").replace(/DD/i, "%d");
    return /^(YYYY|MM|DD|[-/ .])+$/i.test(format) && `strftime(${value}, ${quoteText(codes)})`;
  },
  datediff: ([first = "", second, third]) =>
    third
      ? unit.test(first) && `date_diff('${unitOf(first)}', ${second}, ${third})`
      : `date_diff('day', ${second}, ${first})`,
  timestampdiff: ([part, start, end]) => unitOf(part) && `date_sub('${unitOf(part)}', ${start}, ${end})`,
  dateadd: ([part, count, value]) => unitOf(part) && `(${value} + INTERVAL (${count}) ${unitOf(part)})`,
  date_sub: ([value, interval = "", third]) => !third && /^interval\b/i.test(interval) && `(${value} - ${interval})`,
};

const isSqliteCall = (nodes: Node[]) => nodes.length > 1 || textOf(nodes[0]) === "now";

/** SQLite's way to name a moment: a start, then modifiers such as '-1 month' and 'start of year'. */
function sqliteMoment([start]: string[], [first, ...modifiers]: Node[]): string | undefined {
  const isEpoch = textOf(modifiers[0]) === "unixepoch";
  const origin = isEpoch ? `to_timestamp(${start})` : !start || textOf(first) === "now" ? "now()" : start;
  let moment = `CAST(${origin} AS TIMESTAMP)`;
  for (const modifier of modifiers.slice(Number(isEpoch)).map((node) => textOf(node) ?? "")) {
    const [, period] = /^start of (day|month|year)$/i.exec(modifier) ?? [];
    const [, count, step] = /^\+?(-?\d+) (\w+)$/.exec(modifier) ?? [];
    if (period) moment = `date_trunc('${period}', ${moment})`;
    else if (unitOf(step)) moment = `(${moment} + INTERVAL (${count}) ${unitOf(step)})`;
    else return undefined;
  }
  return moment;
}

/** Another dialect's functions, where DuckDB has an exact counterpart. */
export const foreignFunctions: RepairRule = async function* (scope, subject) {
  for (const call of scope.nodes) {
    const name = nameOf(call);
    const nodes = argumentsOf(call);
    const countsSeveral = name === "count" && call.distinct && nodes.length > 1;
    const place = placeOf(call);
    if (!place || call.class !== "FUNCTION" || call.filter || !(countsSeveral || Object.hasOwn(translations, name)))
      continue;
    const tokens = await subject.tokens();
    const inputs = nodes.flatMap((node) => spanOf(node, tokens) ?? []).map((span) => textAt(subject.sql, span));
    if (inputs.length < nodes.length) continue;
    const present = inputs.map((input) => `${input} IS NOT NULL`).join(" AND ");
    const to = countsSeveral
      ? `count(DISTINCT (${inputs.join(", ")})) FILTER (${present})`
      : translations[name]?.(inputs, nodes);
    if (to)
      yield {
        kind: "repaired-dialect",
        edits: [{ ...place, text: to }],
        values: { from: textAt(subject.sql, place), to },
      };
  }
};
