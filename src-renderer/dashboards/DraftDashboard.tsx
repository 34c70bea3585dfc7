import {
  ArrowLeft,
  ArrowRight,
  ChartColumn,
  EyeOff,
  ListFilter,
  Minimize2,
  MoveHorizontal,
  MoveVertical,
  Pencil,
  Plus,
  Table2,
} from "lucide-react";
import { type PointerEvent, useMemo, useState } from "react";
import type { TileOutline } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { Edit } from "../../src-main/shared/smartbooks/edit.ts";
import type { DashboardState, Tile } from "../../src-main/shared/smartbooks/settings.ts";
import { callOperation } from "../api/client.ts";
import { useOperation, type Watch } from "../api/hooks.ts";
import { MenuButton } from "../ui/MenuButton.tsx";
import { useMessages } from "../ui/messages.ts";
import type { Backend, Shown } from "./backend.ts";
import { Dashboard } from "./Dashboard.tsx";
import { FiltersDialog } from "./FiltersDialog.tsx";
import type { TileEditing } from "./Tile.tsx";
import { TileDialog } from "./TileDialog.tsx";

const messages = {
  edit: ["Edit title and chart", "Editar título y gráfico", "Editar título e gráfico"],
  asTable: ["Show as a table", "Mostrar como tabla", "Mostrar como tabela"],
  asChart: ["Show as a chart", "Mostrar como gráfico", "Mostrar como gráfico"],
  earlier: ["Move earlier", "Mover antes", "Mover para antes"],
  later: ["Move later", "Mover después", "Mover para depois"],
  wider: ["Wider", "Más ancho", "Mais largo"],
  narrower: ["Narrower", "Más estrecho", "Mais estreito"],
  taller: ["Taller", "Más alto", "Mais alto"],
  shorter: ["Shorter", "Más bajo", "Mais baixo"],
  hide: ["Hide from the dashboard", "Ocultar del panel", "Ocultar do painel"],
  customise: ["Add", "Añadir", "Adicionar"],
  filters: ["Choose filters", "Elegir filtros", "Escolher filtros"],
  show: ["Show “{title}”", "Mostrar «{title}»", "Mostrar “{title}”"],
} as const;

interface Props {
  uuid: string;
  onEdit: (edit: Edit) => void;
  onState: (state: DashboardState) => void;
}

/** A tile's height is this many pixels for each step, as in the style sheet. */
const rowPixels = 104;

/** The dashboard in the window, where it is arranged as well as used. */
export function DraftDashboard({ uuid: smartbook_uuid, onEdit, onState }: Props) {
  const t = useMessages(messages);
  const watches = useMemo((): Watch[] => [`smartbook ${smartbook_uuid}`, "sources"], [smartbook_uuid]);
  const backend = useMemo(
    (): Backend => ({
      key: smartbook_uuid,
      watches,
      view: (state, signal) => callOperation("view_dashboard", { smartbook_uuid, state }, { signal }),
      rows: (request, signal) => callOperation("get_dashboard_rows", { smartbook_uuid, ...request }, { signal }),
    }),
    [smartbook_uuid, watches],
  );
  const offered = useOperation("get_dashboard_choices", { smartbook_uuid }, watches).data;
  const [drag, setDrag] = useState<{ name: string; over?: string }>();
  const [edited, setEdited] = useState<string>();
  const [isChoosingFilters, setChoosingFilters] = useState(false);
  const setTile = ({ cell_uuid }: TileOutline, tile: Tile) => onEdit({ type: "update", cell_uuid, tile });
  const resize = (tile: TileOutline, width: number, height: number) =>
    setTile(tile, { width: Math.max(2, Math.min(12, width)), height: Math.max(1, Math.min(8, height)) });

  function ofTile(tile: TileOutline, { outline }: Shown): TileEditing {
    const { name, width, height, show } = tile;
    const names = outline.tiles.map((each) => each.name);
    const index = names.indexOf(name);
    const move = (moved: string, to: number) =>
      onEdit({ type: "arrange", names: names.filter((other) => other !== moved).toSpliced(to, 0, moved) });
    const sizeAt = ({ currentTarget: { parentElement: box }, clientX, clientY }: PointerEvent) => {
      const { left = 0, top = 0 } = box?.getBoundingClientRect() ?? {};
      const columnPixels = (box?.parentElement?.clientWidth ?? 12) / 12;
      const [across, down] = [Math.round((clientX - left) / columnPixels), Math.round((clientY - top) / rowPixels)];
      const size = [Math.max(2, Math.min(12, across)), Math.max(1, Math.min(8, down))] as const;
      box?.style.setProperty("--width", String(size[0]));
      box?.style.setProperty("--height", String(size[1]));
      return size;
    };
    return {
      actions: [
        show !== "text" && { label: t("edit"), icon: Pencil, run: () => setEdited(tile.cell_uuid) },
        show === "chart" && {
          label: t("asTable"),
          icon: Table2,
          run: () => setTile(tile, { show: "table", width, height: Math.max(height, 2) }),
        },
        show === "table" &&
          tile.has_chart && { label: t("asChart"), icon: ChartColumn, run: () => setTile(tile, { show: "chart" }) },
        index > 0 && { label: t("earlier"), icon: ArrowLeft, run: () => move(name, index - 1) },
        index < names.length - 1 && { label: t("later"), icon: ArrowRight, run: () => move(name, index + 1) },
        width < 12 && { label: t("wider"), icon: MoveHorizontal, run: () => resize(tile, width + 3, height) },
        width > 3 && { label: t("narrower"), icon: Minimize2, run: () => resize(tile, width - 3, height) },
        height < 8 && { label: t("taller"), icon: MoveVertical, run: () => resize(tile, width, height + 1) },
        height > 1 && { label: t("shorter"), icon: Minimize2, run: () => resize(tile, width, height - 1) },
        { label: t("hide"), icon: EyeOff, run: () => setTile(tile, { hidden: true }) },
      ],
      headerAttributes: { draggable: true, onDragStart: () => setDrag({ name }), onDragEnd: () => setDrag(undefined) },
      attributes: {
        "data-drop": drag?.over === name && drag.name !== name,
        onDragOver(event) {
          if (!drag) return;
          event.preventDefault();
          if (drag.over !== name) setDrag({ ...drag, over: name });
        },
        onDrop: () => drag && move(drag.name, index),
      },
      corner: (
        <div
          className="tile-corner"
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && sizeAt(event)}
          onPointerUp={(event) => resize(tile, ...sizeAt(event))}
        />
      ),
    };
  }

  function inFilterBar({ outline }: Shown) {
    return (
      <>
        <MenuButton
          variant="quiet"
          icon={Plus}
          actions={[
            { label: t("filters"), icon: ListFilter, run: () => setChoosingFilters(true) },
            ...(offered?.hidden ?? []).map((tile) => ({
              label: t("show", { title: tile.title || tile.name }),
              run: () => setTile(tile, { hidden: false }),
            })),
          ]}
        >
          {t("customise")}
        </MenuButton>
        {isChoosingFilters && (
          <FiltersDialog
            current={outline.filters}
            offered={offered?.filters ?? []}
            onChange={(filters) => onEdit({ type: "filters", filters })}
            onClose={() => setChoosingFilters(false)}
          />
        )}
      </>
    );
  }

  return (
    <>
      <Dashboard backend={backend} editing={{ ofTile, inFilterBar }} onState={onState} />
      {edited && (
        <TileDialog
          smartbookUuid={smartbook_uuid}
          cellUuid={edited}
          onEdit={onEdit}
          onClose={() => setEdited(undefined)}
        />
      )}
    </>
  );
}
