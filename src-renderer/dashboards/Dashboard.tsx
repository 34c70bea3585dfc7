import "./dashboards.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import type { TileOutline } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import type { Backend, Shown } from "./backend.ts";
import { FilterBar } from "./FilterBar.tsx";
import { HoldingItems, SourceStamps } from "./Holdings.tsx";
import { Tile, type TileEditing } from "./Tile.tsx";
import { useChoices } from "./use-choices.ts";

const messages = {
  loading: ["Loading the dashboard", "Cargando el panel", "Carregando o painel"],
  frozen: ["Frozen on {at, date, medium}", "Congelado el {at, date, medium}", "Congelado em {at, date, medium}"],
  earlier: [
    "These are the figures of the last good refresh. {reason}",
    "Estas son las cifras de la última actualización correcta. {reason}",
    "Estes são os números da última atualização bem-sucedida. {reason}",
  ],
  alone: [
    "This file does not hold that combination, so the other filters were cleared.",
    "Este archivo no contiene esa combinación, así que se quitaron los demás filtros.",
    "Este arquivo não contém essa combinação, por isso os outros filtros foram limpos.",
  ],
  missing: [
    "This file does not hold the figures for that choice.",
    "Este archivo no contiene las cifras de esa opción.",
    "Este arquivo não contém os números dessa escolha.",
  ],
  reset: ["Clear filters", "Quitar filtros", "Limpar filtros"],
} as const;

interface Props {
  backend: Backend;
  showsTitle?: boolean;
  /** For whoever arranges the dashboard. */
  editing?: { ofTile(tile: TileOutline, shown: Shown): TileEditing; inFilterBar(shown: Shown): ReactNode };
  onState?: (state: DashboardState) => void;
}

/** The same in the window, at a published address and in an exported page. */
export function Dashboard({ backend, showsTitle, editing, onState }: Props) {
  const t = useMessages(messages);
  const { offline } = backend;
  const choices = useChoices(offline);
  const { state } = choices;
  const query = useQuery({
    queryKey: ["dashboard", backend.key, state],
    queryFn: async ({ signal }) => ({ state, shown: await backend.view(state, signal) }),
    meta: { watches: backend.watches },
    refetchInterval: backend.pollMs,
    gcTime: 0,
    structuralSharing: false,
  });
  const data = useSteadyTiles(query.data);
  useEffect(() => onState?.(state), [onState, state]);

  const problem = query.error && (
    <div className="stack">
      <ErrorNotice error={query.error} />
      {(state.selections.length > 0 || Object.keys(state.inputs).length > 0) && (
        <div>
          <Button onPress={choices.clear}>{t("reset")}</Button>
        </div>
      )}
    </div>
  );
  if (!data) return <div className="dashboard">{problem ?? <progress aria-label={t("loading")} />}</div>;
  const { shown } = data;
  const { title, tiles, sources, frozen_at, notice } = shown.outline;
  return (
    <div className="dashboard">
      {showsTitle && <h1>{title}</h1>}
      <FilterBar {...{ shown, choices, offline }}>{editing?.inFilterBar(shown)}</FilterBar>
      {problem}
      {notice && <Notice tone="warning">{t("earlier", { reason: notice })}</Notice>}
      {choices.shortfall && <Notice tone="note">{t(choices.shortfall)}</Notice>}
      {/* Figures for other choices than those on show must not pass for theirs. */}
      <div className="tiles" aria-busy={query.isPending} hidden={Boolean(query.error)}>
        {tiles.map((tile) => {
          const view = shown.tiles[tile.name];
          return (
            view && (
              <Tile
                key={tile.name}
                {...{ tile, view, shown, choices, backend }}
                state={data.state}
                editing={editing?.ofTile(tile, shown)}
              />
            )
          );
        })}
      </div>
      <ul className="stamps muted">
        {frozen_at && <li>{t("frozen", { at: new Date(frozen_at) })}</li>}
        <SourceStamps sources={sources} />
        {offline && !offline.isPaper && <HoldingItems holdings={offline.holdings} />}
      </ul>
    </div>
  );
}

/** The latest figures, kept while newer ones load. A tile whose data is the same keeps its objects, and is not drawn again. */
function useSteadyTiles(latest: { state: DashboardState; shown: Shown } | undefined) {
  const [steady, setSteady] = useState<{ from: typeof latest; data: typeof latest }>({
    from: undefined,
    data: undefined,
  });
  if (!latest || latest === steady.from) return steady.data;
  const tiles = Object.entries(latest.shown.tiles).map(([name, view]) => {
    const old = steady.data?.shown.tiles[name];
    return [name, old?.id === view.id ? { ...old, unfiltered: view.unfiltered } : view] as const;
  });
  const before = steady.data?.shown.outline;
  const { revision, notice } = latest.shown.outline;
  const outline = before?.revision === revision && before.notice === notice ? before : latest.shown.outline;
  const data = { ...latest, shown: { ...latest.shown, outline, tiles: Object.fromEntries(tiles) } };
  setSteady({ from: latest, data });
  return data;
}
