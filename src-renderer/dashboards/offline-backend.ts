import type { Value } from "../../src-main/shared/cell.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { plainText } from "../../src-main/shared/format-value.ts";
import { translator } from "../../src-main/shared/messages.ts";
import { Problem } from "../../src-main/shared/problem.ts";
import { type RowPage, stateKey } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { DashboardState, RowView } from "../../src-main/shared/smartbooks/settings.ts";
import { fold } from "../../src-main/shared/words.ts";
import type { Backend } from "./backend.ts";

const messages = {
  noRows: [
    "This file holds the rows behind a tile only while nothing is filtered or selected.",
    "Este archivo solo contiene las filas de un panel cuando no hay nada filtrado ni seleccionado.",
    "Este arquivo só contém as linhas de um bloco quando nada está filtrado ou selecionado.",
  ],
} as const;

export function offlineBackend(offline: OfflineDashboard): Backend {
  const { outline, states, tiles, inputs, details, initial } = offline;
  const tileIn = (state: DashboardState, name: string) => {
    const place = states[stateKey(state)]?.tiles[name] ?? -1;
    return { warnings: [], unfiltered: [], ...tiles[place], id: String(place) };
  };
  return {
    key: "offline",
    offline,
    view: async (state) => ({
      outline,
      tiles: Object.fromEntries(outline.tiles.map(({ name }) => [name, tileIn(state, name)])),
      inputs: inputs[states[stateKey(state)]?.inputs ?? 0] ?? [],
    }),
    async rows({ state, tile, drill, view, offset, limit }) {
      const { table, chart } = tileIn(state, tile);
      const isHeld = !drill?.selection && stateKey(state) === stateKey(initial);
      const held = drill
        ? isHeld
          ? details[tile]
          : undefined
        : (table ?? (chart && { ...chart, row_count: chart.rows.length }));
      if (!held) throw new Problem("not-held", translator(messages, navigator.language)("noRows"));
      const rows = viewed(held, view);
      return {
        columns: held.columns,
        rows: rows.slice(offset, offset + limit),
        row_count: rows.length,
        whole_count: view.search ? undefined : held.row_count,
      };
    },
  };
}

function viewed({ columns, rows }: RowPage, { sort, search }: RowView): Value[][] {
  const found = search
    ? rows.filter((row) => row.some((value) => fold(plainText(value)).includes(fold(search))))
    : rows;
  if (!sort) return found;
  const keyOf = (value: Value) =>
    isNumeric(columns[sort.column]?.type ?? "") ? Number(value) : fold(plainText(value));
  return found.toSorted(({ [sort.column]: a = null }, { [sort.column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    // Exact numbers that differ past a double's precision have the same length, so their text tells them apart.
    const [x, y] =
      keyOf(a) === keyOf(b) && typeof keyOf(a) === "number" ? [plainText(a), plainText(b)] : [keyOf(a), keyOf(b)];
    return (x < y ? -1 : x > y ? 1 : 0) * (sort.descending ? -1 : 1);
  });
}
