import type { Dataframe } from "../../engine/dataframe.ts";
import type { Warning } from "../../shared/cell.ts";
import type { NamedResult, Reads } from "../lineage.ts";
import type { Node } from "../sql/nodes.ts";
import { finding } from "./messages.ts";

/** A result that was typed rather than read. One value may be a sum worked out; a table of them passes for data. */
export function missingSource(tree: Node | undefined, reads: Reads, frame: Dataframe, locale: string): Warning[] {
  const readsData =
    reads.readsCatalog ||
    reads.tables.length > 0 ||
    [...reads.dataframes.values()].some(({ sources }) => sources.length > 0);
  if (readsData && !(tree && selectsOnlyFigures(tree))) return [];
  const isTable = frame.rowCount * frame.columns.length > 1;
  return [finding(isTable || readsData ? "warning" : "note", locale, "no-source")];
}

/** `SELECT 3850 AS revenue FROM orders` names a table but takes nothing from it. `SELECT 1 FROM …` only asks for a row. */
function selectsOnlyFigures({ select_list: items, children, left, right }: Node): boolean {
  if (!items) return (children ?? [left, right]).every((branch) => branch && selectsOnlyFigures(branch));
  const isFigure = ({ literal }: Node) => /INTEGER|NUMERIC/.test(literal?.kind ?? "") && literal?.text !== "1";
  return items.every(({ literal }) => literal) && items.some(isFigure);
}

/** What is built on a result that is probably wrong is probably wrong too. */
export function inheritedWarnings(
  inputs: Iterable<[name: string, Pick<NamedResult, "warnings">]>,
  locale: string,
): Warning[] {
  return [...inputs].flatMap(([name, { warnings = [] }]) =>
    warnings
      .filter(({ severity }) => severity === "warning")
      .map((warning) =>
        warning.code === "input-probably-wrong"
          ? warning
          : finding("warning", locale, "input-probably-wrong", { name, reason: warning.message }),
      ),
  );
}
