import type { Edit } from "../../src-main/shared/smartbooks/edit.ts";
import { useOperation } from "../api/hooks.ts";
import { CellChart } from "../charts/CellChart.tsx";
import { chartEdit } from "../smartbooks/cell-settings.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { LazyInput } from "../ui/LazyInput.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  heading: ["Edit title and chart", "Editar título y gráfico", "Editar título e gráfico"],
  title: ["Title", "Título", "Título"],
} as const;

interface Props {
  smartbookUuid: string;
  cellUuid: string;
  onEdit: (edit: Edit) => void;
  onClose: () => void;
}

export function TileDialog({ smartbookUuid: smartbook_uuid, cellUuid: cell_uuid, onEdit, onClose }: Props) {
  const t = useMessages(messages);
  const notebook = useOperation("get_notebook", { smartbook_uuid }, [`smartbook ${smartbook_uuid}`]).data;
  const cell = notebook?.cells.find(({ uuid }) => uuid === cell_uuid);
  return (
    <Dialog isWide title={t("heading")} onClose={onClose}>
      <label className="field">
        <span>{t("title")}</span>
        <LazyInput
          value={cell?.title ?? ""}
          placeholder={cell?.name}
          maxLength={200}
          onCommit={(title) => onEdit({ type: "update", cell_uuid, title })}
        />
      </label>
      {cell?.chart && (
        <CellChart isOpen cell={cell} chart={cell.chart} onChange={(chart) => onEdit(chartEdit(cell, chart))} />
      )}
    </Dialog>
  );
}
