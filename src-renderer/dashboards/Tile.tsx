import { Ellipsis, ListFilter, Rows3, Table2, TriangleAlert } from "lucide-react";
import { type HTMLAttributes, type ReactNode, useState } from "react";
import { useLocale } from "react-aria-components";
import type { Value } from "../../src-main/shared/cell.ts";
import { humanise, labeller } from "../../src-main/shared/charts/chart-points.ts";
import { valuesOf } from "../../src-main/shared/charts/chart.ts";
import type { TileOutline, TileView } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { DashboardState, Selection } from "../../src-main/shared/smartbooks/settings.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { Markdown } from "../smartbooks/Markdown.tsx";
import { Button } from "../ui/Button.tsx";
import { CheckList } from "../ui/CheckList.tsx";
import { type MenuAction, MenuButton } from "../ui/MenuButton.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";
import type { Backend, Shown } from "./backend.ts";
import { labelOf, selectionText } from "./FilterBar.tsx";
import { RowsDialog } from "./RowsDialog.tsx";
import { TileTable } from "./TileTable.tsx";
import type { Choices } from "./use-choices.ts";

const messages = {
  menu: ["Options for {title}", "Opciones de {title}", "Opções de {title}"],
  rows: ["See the rows", "Ver las filas", "Ver as linhas"],
  figures: ["See the figures", "Ver las cifras", "Ver os números"],
  filterBy: ["Filter by {column}", "Filtrar por {column}", "Filtrar por {column}"],
  unfiltered: ["Not filtered by {labels}", "Sin filtrar por {labels}", "Não filtrado por {labels}"],
} as const;

/** What whoever arranges the dashboard adds to a tile. */
export interface TileEditing {
  actions: (MenuAction | false)[];
  attributes: HTMLAttributes<HTMLElement> & { "data-drop": boolean };
  headerAttributes: HTMLAttributes<HTMLElement>;
  corner: ReactNode;
}

interface Props {
  tile: TileOutline;
  view: TileView;
  shown: Shown;
  /** The state that `view` is for, which lags behind the choices while new figures are on their way. */
  state: DashboardState;
  choices: Choices;
  backend: Backend;
  editing?: TileEditing;
}

export function Tile({ tile, view, shown, state, choices, backend, editing }: Props) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const [open, setOpen] = useState<"rows" | "figures" | "filter">();
  const { name, title, click_column: column } = tile;
  const { chart, table, text, pictures, error, warnings, unfiltered } = view;
  const marks = chart ?? table ?? { columns: [], rows: [] };
  const values = valuesOf(marks, column);
  const selection = choices.selectionOf(name);
  const chosen: Value[] = selection?.values ?? [];
  const choose = (next: Value[]) => choices.select(name, { values: next as Selection["values"], grain: chart?.grain });
  function pick(value: Value | undefined, isAdding: boolean): void {
    const others = chosen.filter((other) => other !== value);
    const isOnly = chosen.length === 1 && others.length === 0;
    if (value === undefined || isOnly) choose([]);
    else choose(!isAdding ? [value] : chosen.includes(value) ? others : [...chosen, value]);
  }

  const canDrill = shown.outline.can_drill && Boolean(chart ?? table);
  const actions = [
    canDrill && { label: t("rows"), icon: Rows3, run: () => setOpen("rows") },
    chart &&
      (shown.outline.can_drill || backend.offline) && {
        label: t("figures"),
        icon: Table2,
        run: () => setOpen("figures"),
      },
    chart &&
      column !== undefined && {
        label: t("filterBy", { column: humanise(column) }),
        icon: ListFilter,
        run: () => setOpen("filter"),
      },
    ...(editing?.actions ?? []),
  ];
  const isHeadline = chart?.chart.type === "headline";
  const columnIndex = marks.columns.findIndex((each) => each.name === column);
  return (
    <section
      className={`tile ${isHeadline ? "figure" : tile.show}`}
      aria-label={title || name}
      style={{ "--width": tile.width, "--height": tile.height } as object}
      {...editing?.attributes}
    >
      <header className="row" {...editing?.headerAttributes}>
        <h2 className="grow" title={title}>
          {title}
        </h2>
        {selection && canDrill && !backend.offline && (
          <Button variant="quiet" icon={Rows3} onPress={() => setOpen("rows")}>
            {t("rows")}
          </Button>
        )}
        {actions.some(Boolean) && (
          <MenuButton
            variant="quiet"
            icon={Ellipsis}
            aria-label={t("menu", { title: title || name })}
            actions={actions}
          />
        )}
      </header>
      {open === "filter" && (
        <CheckList
          label={humanise(column ?? "")}
          options={[...new Set(values)]}
          chosen={chosen}
          textOf={labeller(values, marks.columns[columnIndex], locale)}
          onChange={choose}
        />
      )}
      <div className="tile-body">
        {error && <Notice tone="error">{error}</Notice>}
        {text && <Markdown text={text} />}
        {pictures?.map((png, index) => (
          <img key={index} src={`data:image/png;base64,${png}`} alt={title} />
        ))}
        {chart && (
          <ChartView
            fills
            data={chart}
            picked={selection && values.flatMap((value, row) => (chosen.includes(value) ? [row] : []))}
            onPick={column === undefined ? undefined : (row, isAdding) => pick(values[row ?? -1], isAdding)}
          />
        )}
        {table && (
          <TileTable
            {...{ backend, state, tile, table }}
            id={view.id}
            onPickRow={column === undefined ? undefined : (row, isAdding) => pick(row[columnIndex], isAdding)}
            isPicked={(row) => chosen.includes(row[columnIndex] ?? null)}
          />
        )}
      </div>
      {unfiltered.length > 0 && (
        <footer>{t("unfiltered", { labels: unfiltered.map((key) => labelOf(shown, key)).join(", ") })}</footer>
      )}
      {warnings.map(
        ({ severity, message }) =>
          (severity === "warning" || !isHeadline) && (
            <footer key={message} className={severity} title={message}>
              {severity === "warning" && <TriangleAlert aria-hidden />} {message}
            </footer>
          ),
      )}
      {editing?.corner}
      {(open === "rows" || open === "figures") && (
        <RowsDialog
          {...{ backend, state }}
          tile={name}
          id={view.id}
          title={open === "rows" && selection ? `${title} · ${selectionText(shown, selection, locale)}` : title}
          drill={open === "rows" ? { selection } : undefined}
          onClose={() => setOpen(undefined)}
        />
      )}
    </section>
  );
}
