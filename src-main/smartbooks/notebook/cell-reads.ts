import type { Engine } from "../../engine/engine.ts";
import { readStatement } from "../../engine/read-statement.ts";
import { Problem } from "../../shared/problem.ts";
import type { CellSpec } from "../../shared/smartbook.ts";
import { looseSettings } from "../../shared/smartbooks/loose-settings.ts";
import { tableUses } from "../sql/table-uses.ts";
import { bindInputs, inputNamesIn } from "./inputs.ts";
import { figureNamesIn } from "./markdown-figures.ts";

type Reads = Pick<CellSpec, "reads" | "defines">;

/** The cell, with the names that its code reads. Code that does not parse reads what can be made out. */
export async function withReads(engine: Engine, cell: Omit<CellSpec, "reads">): Promise<CellSpec> {
  const { reads, defines } = await readsOf(engine, cell);
  return { ...cell, reads: [...new Set(reads)], defines };
}

async function readsOf(engine: Engine, { kind, code }: Pick<CellSpec, "kind" | "code">): Promise<Reads> {
  switch (kind) {
    case "sql":
      return { reads: [...inputNamesIn(code), ...(await tableNamesIn(engine, bindInputs(code, () => undefined).sql))] };
    case "python": {
      const { pythonNames } = await import("../../python/names.ts");
      const { reads, defines } = pythonNames(code);
      return { reads, defines };
    }
    case "markdown":
      return { reads: figureNamesIn(code) };
    case "tool":
      return { reads: [] };
    default: {
      const { of } = looseSettings(code);
      return { reads: typeof of === "string" ? [of] : [] };
    }
  }
}

async function tableNamesIn(engine: Engine, sql: string): Promise<string[]> {
  try {
    const { tree, references } = await engine.use([], undefined, ({ connection }) => readStatement(connection, sql));
    const paths = tree ? tableUses(tree).flatMap(({ path, definition }) => (definition ? [] : [path])) : references;
    return paths.map((path) => path.join("."));
  } catch (error) {
    if (error instanceof Problem) return [];
    throw error;
  }
}
