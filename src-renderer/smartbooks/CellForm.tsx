import { isNumeric, isTemporal } from "../../src-main/shared/column-kind.ts";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import type { Edit, EditableKind } from "../../src-main/shared/smartbooks/edit.ts";
import { looseSettings } from "../../src-main/shared/smartbooks/loose-settings.ts";
import type { InputSettings, PivotSettings } from "../../src-main/shared/smartbooks/settings.ts";
import { isLabelName } from "../../src-main/shared/words.ts";
import { aggregateMessages } from "../charts/ChartEditor.tsx";
import { CheckList } from "../ui/CheckList.tsx";
import { SelectField } from "../ui/Field.tsx";
import { LazyInput } from "../ui/LazyInput.tsx";
import { useMessages } from "../ui/messages.ts";
import { useOptions } from "../ui/use-options.ts";
import { firstSettings, type Readable, settingsEdit } from "./cell-settings.ts";

const messages = {
  of: ["From", "De", "De"],
  rows: ["Rows", "Filas", "Linhas"],
  across: ["Columns", "Columnas", "Colunas"],
  figure: ["Figure", "Cifra", "Número"],
  aggregate: ["Combine by", "Combinar con", "Combinar por"],
  grain: ["Dates by", "Fechas por", "Datas por"],
  none: ["None", "Ninguna", "Nenhuma"],
  count: ["Number of rows", "Número de filas", "Número de linhas"],
  control: ["Kind", "Tipo", "Tipo"],
  optionsFrom: ["Options from", "Opciones de", "Opções de"],
  typed: ["A list that I type", "Una lista que escribo", "Uma lista que eu digito"],
  column: ["Column", "Columna", "Coluna"],
  options: ["Options, separated by ;", "Opciones, separadas por ;", "Opções, separadas por ;"],
  use: ["In SQL, write {use}", "En SQL, escribe {use}", "No SQL, escreva {use}"],
} as const;

const controlMessages = {
  pick: ["Pick list", "Lista", "Lista"],
  multi: ["Multi-select", "Selección múltiple", "Seleção múltipla"],
  dates: ["Date range", "Intervalo de fechas", "Intervalo de datas"],
  number: ["Number", "Número", "Número"],
  text: ["Text", "Texto", "Texto"],
} as const;

const grainMessages = {
  day: ["Day", "Día", "Dia"],
  week: ["Week", "Semana", "Semana"],
  month: ["Month", "Mes", "Mês"],
  quarter: ["Quarter", "Trimestre", "Trimestre"],
  year: ["Year", "Año", "Ano"],
} as const;

const countMessages = { count_distinct: ["Distinct values", "Valores distintos", "Valores distintos"] } as const;

interface Props {
  cell: SmartbookCell;
  readables: Readable[];
  onEdit: (edit: Edit) => void;
}

const listed = (items: { name: string }[]) => Object.fromEntries(items.map(({ name }) => [name, name]));

/** The settings of a chart, pivot, figure or input, which need no SQL. */
export function CellForm({ cell, readables, onEdit }: Props) {
  const t = useMessages(messages);
  const [controls, grains] = [useOptions(controlMessages), useOptions(grainMessages)];
  const [aggregates, counts] = [useOptions(aggregateMessages), useOptions(countMessages)];
  const { kind, name } = cell;
  const {
    of = "",
    column = "",
    rows = [],
    across = "",
    aggregate = "sum",
    grain = "month",
    control = "text",
    options = [],
  } = looseSettings(cell.code) as Partial<PivotSettings & InputSettings>;
  const choices = readables.filter((each) => each.name !== name && (each.isCell || kind !== "chart"));
  const columns = choices.find((each) => each.name === of)?.columns ?? [];
  const typeOf = (wanted: string) => columns.find((each) => each.name === wanted)?.type ?? "";
  const set = (changes: object | undefined) => onEdit(settingsEdit(cell, changes ?? {}));
  const source = (label: string, none?: string) => (
    <SelectField
      label={label}
      value={of}
      options={{ ...(none === undefined ? { [of]: of } : { "": none }), ...listed(choices) }}
      onChange={(next) =>
        set(
          firstSettings(
            kind as EditableKind,
            choices.find((each) => each.name === next),
          ),
        )
      }
    />
  );

  if (kind === "input") {
    const isList = control === "pick" || control === "multi";
    const use =
      control === "dates"
        ? `BETWEEN {{${name}.start}} AND {{${name}.end}}`
        : control === "multi"
          ? `IN {{${name}}}`
          : `{{${name}}}`;
    const hasOptions = (next: string) => next === "pick" || next === "multi";
    return (
      <div className="row fields cell-form">
        <SelectField
          label={t("control")}
          value={control}
          options={controls}
          onChange={(next) => set({ control: next, value: null, ...(!hasOptions(next) && { of: undefined }) })}
        />
        {isList && source(t("optionsFrom"), t("typed"))}
        {isList && of && (
          <SelectField
            label={t("column")}
            value={column}
            options={listed(columns)}
            onChange={(next) => set({ column: next, value: null })}
          />
        )}
        {isList && !of && (
          <label className="field grow">
            <span>{t("options")}</span>
            <LazyInput
              value={options.join("; ")}
              onCommit={(text) =>
                set({
                  options: [
                    ...new Set(
                      text
                        .split(";")
                        .map((option) => option.trim())
                        .filter(Boolean),
                    ),
                  ],
                })
              }
            />
          </label>
        )}
        <code className="muted">{t("use", { use })}</code>
      </div>
    );
  }
  return (
    <div className="row fields cell-form">
      {source(t("of"))}
      {kind === "pivot" && (
        <>
          <CheckList
            label={t("rows")}
            options={columns.map((each) => each.name)}
            chosen={rows}
            textOf={String}
            emptyText={t("none")}
            onChange={(next) => set({ rows: next })}
          />
          <SelectField
            label={t("across")}
            value={across}
            options={{ "": t("none"), ...listed(columns) }}
            onChange={(next) => set({ across: next || undefined })}
          />
          {[...rows, across].some((each) => isTemporal(typeOf(each))) && (
            <SelectField label={t("grain")} value={grain} options={grains} onChange={(next) => set({ grain: next })} />
          )}
        </>
      )}
      {kind !== "chart" && (
        <SelectField
          label={t("figure")}
          value={column}
          options={{ "": t("count"), ...listed(columns) }}
          onChange={(next) =>
            set({
              column: next || undefined,
              aggregate: isNumeric(typeOf(next)) && !isLabelName(next) ? "sum" : "count_distinct",
            })
          }
        />
      )}
      {kind !== "chart" && column && (
        <SelectField<string>
          label={t("aggregate")}
          value={aggregate}
          options={{
            ...(isNumeric(typeOf(column)) ? aggregates : { min: aggregates.min, max: aggregates.max }),
            ...counts,
          }}
          onChange={(next) => set({ aggregate: next })}
        />
      )}
    </div>
  );
}
