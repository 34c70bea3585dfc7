import { X } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useLocale } from "react-aria-components";
import type { Value } from "../../src-main/shared/cell.ts";
import { humanise, labeller } from "../../src-main/shared/charts/chart-points.ts";
import { valuesOf } from "../../src-main/shared/charts/chart.ts";
import type { FilterOutline } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { Selection } from "../../src-main/shared/smartbooks/settings.ts";
import { DayRange, InputControl } from "../smartbooks/InputControl.tsx";
import { Button } from "../ui/Button.tsx";
import { CheckList } from "../ui/CheckList.tsx";
import { SelectField } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import type { Shown } from "./backend.ts";
import type { Choices } from "./use-choices.ts";

const messages = {
  all: ["All", "Todo", "Tudo"],
  clear: ["Clear filters", "Quitar filtros", "Limpar filtros"],
  filters: ["Filters", "Filtros", "Filtros"],
} as const;

interface Props {
  shown: Shown;
  choices: Choices;
  offline: OfflineDashboard | undefined;
  children?: ReactNode;
}

export function FilterBar({ shown, choices, offline, children }: Props) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const { state } = choices;
  const isFiltered = state.selections.length > 0 || Object.keys(state.inputs).length > 0;
  const pills = state.selections.filter(
    ({ key }) => offline?.isPaper || shown.outline.tiles.some(({ name }) => name === key),
  );
  return (
    <search className="row fields filter-bar" aria-label={t("filters")}>
      {shown.inputs.map(({ name, label, ...input }) => (
        <InputControl
          key={name}
          label={label}
          input={name in state.inputs ? { ...input, value: state.inputs[name] ?? null } : input}
          isDisabled={Boolean(offline)}
          onChange={(value) => choices.setInput(name, value)}
        />
      ))}
      {!offline?.isPaper &&
        shown.outline.filters.map((filter) => (
          <Filter
            key={filter.key}
            {...{ filter, offline }}
            selection={choices.selectionOf(filter.key)}
            select={choices.select}
          />
        ))}
      {children}
      <div className="row pills">
        {pills.map((selection) => (
          <Button key={selection.key} onPress={() => choices.select(selection.key, undefined)}>
            {selectionText(shown, selection, locale)} <X aria-hidden />
          </Button>
        ))}
        {isFiltered && !offline?.isPaper && (
          <Button variant="quiet" onPress={choices.clear}>
            {t("clear")}
          </Button>
        )}
      </div>
    </search>
  );
}

interface FilterProps extends Pick<Props, "offline">, Pick<Choices, "select"> {
  filter: FilterOutline;
  selection: Selection | undefined;
}

const Filter = memo(function Filter({ filter, selection, select, offline }: FilterProps) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const { key, label, options, span } = filter;
  const textOf = labeller([], { name: "id", type: "VARCHAR" }, locale);
  if (offline) {
    const ranges = offline.ranges[key] ?? [];
    const isYearly = ranges.some(({ start = "", end = "" }) => start.slice(0, 7) !== end.slice(0, 7));
    const all =
      options?.map((value) => ({ text: textOf(value), choice: { values: [value] } as Omit<Selection, "key"> })) ??
      ranges.map((choice) => ({
        text: choice.start?.slice(0, isYearly ? 4 : 7) ?? "",
        choice: choice as Omit<Selection, "key">,
      }));
    const index = all.findIndex(
      ({ choice }) => selection && choice.start === selection.start && choice.values?.[0] === selection.values?.[0],
    );
    // Keys that are not numbers, so that the options keep their order.
    const listed = Object.fromEntries([
      ["#-1", t("all")],
      ...all.map(({ text }, place) => [`#${place}`, text]),
    ]) as Record<string, string>;
    return (
      <SelectField
        label={label}
        value={`#${index}`}
        options={listed}
        onChange={(place) => select(key, all[Number(place.slice(1))]?.choice)}
      />
    );
  }
  if (!options)
    return (
      <DayRange
        label={label}
        days={{ start: selection?.start, end: selection?.end }}
        span={span}
        onChange={(days) => select(key, days)}
      />
    );
  return (
    <CheckList<Value>
      label={label}
      options={options}
      chosen={selection?.values ?? []}
      textOf={textOf}
      onChange={(values) => select(key, { values: values as Selection["values"] })}
    />
  );
});

/** What a selection is about: a filter's label, or the column that a tile is clicked by. */
export function labelOf({ outline }: Shown, key: string): string {
  return (
    outline.filters.find((filter) => filter.key === key)?.label ??
    humanise(outline.tiles.find(({ name }) => name === key)?.click_column ?? key)
  );
}

export function selectionText(shown: Shown, { key, values, start, end }: Selection, locale: string): string {
  const { chart, table } = shown.tiles[key] ?? {};
  const marks = chart ?? table ?? { columns: [], rows: [] };
  const name = shown.outline.tiles.find((tile) => tile.name === key)?.click_column;
  const textOf = labeller(
    valuesOf(marks, name),
    marks.columns.find((column) => column.name === name) ?? { name: "id", type: "VARCHAR" },
    locale,
  );
  return `${labelOf(shown, key)}: ${values ? values.map(textOf).join(", ") : `${start ?? "…"} – ${end ?? "…"}`}`;
}
