import { addGrains, startOf } from "../../shared/calendar.ts";
import { valuesOf } from "../../shared/charts/chart.ts";
import type { DashboardOutline, DashboardView, FilterOutline } from "../../shared/smartbooks/dashboard.ts";
import type { DashboardState, Selection } from "../../shared/smartbooks/settings.ts";

/** The single choices that one control offers. */
type Control = DashboardState[];

const maxClicksOnTable = 30;
const maxMonths = 24;

/** The whole months, or over a longer span the whole years, that a date filter offers offline. */
export function rangesOf({ span }: FilterOutline): Pick<Selection, "start" | "end">[] {
  if (!span || !/^\d{4}-/.test(span.start) || !/^\d{4}-/.test(span.end)) return [];
  const grain = addGrains(span.start, "month", maxMonths) > span.end ? "month" : "year";
  const ranges = [];
  for (
    let start = startOf(span.start, grain);
    start <= span.end && start < "9999";
    start = addGrains(start, grain, 1)
  ) {
    ranges.push({ start, end: addGrains(addGrains(start, grain, 1), "day", -1) });
  }
  return ranges;
}

/** The states of a dashboard, the most useful first: each filter alone, each click alone, then their combinations. */
export function filterStates(outline: DashboardOutline, initial: DashboardView) {
  const select = (selection: Selection): DashboardState => ({ inputs: {}, selections: [selection] });
  const inputs = initial.inputs.map(({ name, control, value, options }) =>
    options
      .filter((option) => option !== value)
      .map((option) => ({ inputs: { [name]: control === "multi" ? [option] : option }, selections: [] })),
  );
  const filters = outline.filters.map((filter) => {
    const choices = filter.options?.map((value) => ({ values: [value] as Selection["values"] })) ?? rangesOf(filter);
    return choices.map((choice) => select({ key: filter.key, ...choice }));
  });
  const clicks = outline.tiles.map(({ name, click_column }) => {
    const { chart, table } = initial.tiles[name] ?? {};
    const marks = chart ?? (table && table.row_count <= maxClicksOnTable ? table : undefined);
    const values = marks && click_column !== undefined ? [...new Set(valuesOf(marks, click_column))] : [];
    return values.map((value) => select({ key: name, values: [value] as Selection["values"], grain: chart?.grain }));
  });
  const controls: Control[] = [...inputs, ...filters].filter((control) => control.length > 0);
  const all = [...controls, ...clicks.filter((control) => control.length > 0)];

  function* states(): Generator<DashboardState> {
    yield { inputs: {}, selections: [] };
    yield* inTurns(controls);
    yield* inTurns(clicks);
    for (let size = 2; size <= controls.length; size++) yield* combinations(controls, size);
    for (let size = 2; size <= all.length; size++) yield* combinations(all, size);
  }
  return { states: states(), possible: all.reduce((count, control) => count * (control.length + 1), 1) };
}

/** So that a long list does not use up the cap before a short one has had its turn. */
function* inTurns(controls: Control[]): Generator<DashboardState> {
  const longest = Math.max(0, ...controls.map(({ length }) => length));
  for (let index = 0; index < longest; index++) yield* controls.flatMap((control) => control[index] ?? []);
}

function* combinations(controls: Control[], size: number): Generator<DashboardState> {
  if (size === 0) return yield { inputs: {}, selections: [] };
  for (const [index, control] of controls.entries()) {
    for (const choice of control) {
      for (const rest of combinations(controls.slice(index + 1), size - 1)) {
        yield { inputs: { ...choice.inputs, ...rest.inputs }, selections: [...choice.selections, ...rest.selections] };
      }
    }
  }
}
