import type { CellSpec } from "../../shared/smartbook.ts";

/** Which cell reads which. It comes from the code, so the order on the page does not matter. */
export class CellGraph {
  readonly cells: readonly CellSpec[];
  /** Each cell after all that it reads. Cells in a cycle, or downstream of one, come last. */
  readonly order: readonly CellSpec[];
  private readonly byName: Map<string, CellSpec>;
  private readonly parents = new Map<CellSpec, CellSpec[]>();
  private readonly cycles = new Map<CellSpec, CellSpec[]>();

  constructor(cells: readonly CellSpec[]) {
    this.cells = cells;
    this.byName = new Map(cells.map((cell) => [cell.name, cell]));
    // A Python variable comes from the nearest cell above that sets it, as in any notebook.
    const setters = new Map<string, CellSpec>();
    for (const cell of cells) {
      const read = cell.reads.flatMap((name) => {
        if (cell.kind !== "python") return this.named(name) ?? [];
        const named = this.byName.get(name);
        return (named === cell ? undefined : named) ?? setters.get(name) ?? [];
      });
      this.parents.set(cell, [...new Set(read)]);
      for (const name of cell.defines ?? []) setters.set(name, cell);
    }

    const placed = new Set<CellSpec>();
    for (let before = -1; before < placed.size;) {
      before = placed.size;
      for (const cell of cells) if (this.parentsOf(cell).every((parent) => placed.has(parent))) placed.add(cell);
    }
    const ancestry = new Map(cells.filter((cell) => !placed.has(cell)).map((cell) => [cell, this.ancestorsOf([cell])]));
    for (const [cell, ancestors] of ancestry) {
      if (ancestors.has(cell))
        this.cycles.set(
          cell,
          cells.filter((other) => ancestors.has(other) && ancestry.get(other)?.has(cell)),
        );
    }
    // A cell downstream of a cycle has more ancestors than any other that it reads.
    const rank = (cell: CellSpec) => (this.cycles.has(cell) ? 0 : (ancestry.get(cell)?.size ?? 0));
    this.order = [...placed, ...[...ancestry.keys()].toSorted((a, b) => rank(a) - rank(b))];
  }

  named(name: string): CellSpec | undefined {
    return this.byName.get(name.toLowerCase());
  }

  parentsOf(cell: CellSpec): CellSpec[] {
    return this.parents.get(cell) ?? [];
  }

  cycleOf(cell: CellSpec): CellSpec[] | undefined {
    return this.cycles.get(cell);
  }

  ancestorsOf(cells: readonly CellSpec[]): Set<CellSpec> {
    const found = new Set(cells.flatMap((cell) => this.parentsOf(cell)));
    for (const cell of found) for (const parent of this.parentsOf(cell)) found.add(parent);
    return found;
  }
}
