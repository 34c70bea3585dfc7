import { ArrowDown, ArrowUp, Code, Ellipsis, GripVertical, Play, Reply, Trash2 } from "lucide-react";
import { memo, useState } from "react";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import type { Edit, EditableKind } from "../../src-main/shared/smartbooks/edit.ts";
import { Button } from "../ui/Button.tsx";
import { LazyInput } from "../ui/LazyInput.tsx";
import { MenuButton } from "../ui/MenuButton.tsx";
import { useMessages } from "../ui/messages.ts";
import { AddCellMenu, kindIcons } from "./AddCell.tsx";
import type { Readable } from "./cell-settings.ts";
import { CellForm } from "./CellForm.tsx";
import { CellOutput } from "./CellOutput.tsx";
import { CodeEditor } from "./CodeEditor.tsx";
import { RunBadge } from "./RunBadge.tsx";

const messages = {
  name: ["Name of {name}", "Nombre de {name}", "Nome de {name}"],
  title: ["Title of {name}", "Título de {name}", "Título de {name}"],
  addTitle: ["Add a title", "Añade un título", "Adicione um título"],
  code: ["Code of {name}", "Código de {name}", "Código de {name}"],
  menu: ["Options for {name}", "Opciones de {name}", "Opções de {name}"],
  run: ["Run {name}", "Ejecutar {name}", "Executar {name}"],
  edit: ["Edit", "Editar", "Editar"],
  up: ["Move up", "Subir", "Mover para cima"],
  down: ["Move down", "Bajar", "Mover para baixo"],
  ask: ["Ask about this", "Preguntar sobre esto", "Perguntar sobre isto"],
  remove: ["Delete", "Eliminar", "Excluir"],
  sql: ["SELECT … (Shift+Enter runs it)", "SELECT … (Mayús+Intro la ejecuta)", "SELECT … (Shift+Enter executa)"],
  python: [
    "Other cells are dataframes here. The last line is the result.",
    "Las otras celdas son dataframes. La última línea es el resultado.",
    "As outras células são dataframes. A última linha é o resultado.",
  ],
  markdown: [
    "Write here. {{cell.column}} is a live figure.",
    "Escribe aquí. {{celda.columna}} es una cifra viva.",
    "Escreva aqui. {{celula.coluna}} é um número vivo.",
  ],
} as const;

/** The same object for as long as the notebook is open, so that a cell is drawn again only when it changes. */
export interface NotebookActions {
  /** Saves a change and runs what it affects. */
  edit: (edit: Edit) => void;
  /** Saves a change and leaves what it affects out of date. */
  save: (edit: Edit) => Promise<unknown>;
  run: (cellUuid?: string) => void;
  add: (kind: EditableKind, index: number) => void;
  goTo: (name: string) => void;
  ask: (message: string) => void;
  askAbout: (cell: SmartbookCell) => void;
}

interface Props {
  cell: SmartbookCell;
  index: number;
  isLast: boolean;
  isNew: boolean;
  names: { readables: Readable[]; inputs: string[] };
  actions: NotebookActions;
}

const draggedCell = "application/x-cifra-cell";

export const NotebookCell = memo(function NotebookCell({ cell, index, isLast, isNew, names, actions }: Props) {
  const t = useMessages(messages);
  const { uuid: cell_uuid, kind, name, run } = cell;
  const isCode = kind === "sql" || kind === "python" || kind === "markdown";
  // Someone who only asked a question need never meet its SQL.
  const startsOpen = isNew || !(kind === "markdown" || kind === "input" || (kind === "sql" && cell.title));
  const [isOpen, setOpen] = useState(startsOpen);
  const showsCode = isOpen || run.status === "failed" || run.status === "cycle" || run.status === "unapproved";
  const Icon = kindIcons[kind];
  const move = (to: number) => actions.edit({ type: "move", cell_uuid, index: to });
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- The menu moves a cell by keyboard.
    <section
      className="stack notebook-cell"
      aria-label={name}
      onDragOver={(event) => event.dataTransfer.types.includes(draggedCell) && event.preventDefault()}
      onDrop={({ dataTransfer }) =>
        dataTransfer.types.includes(draggedCell) &&
        actions.edit({ type: "move", cell_uuid: dataTransfer.getData(draggedCell), index })
      }
    >
      <header className="row">
        <span
          className="grip"
          draggable
          onDragStart={({ dataTransfer }) => dataTransfer.setData(draggedCell, cell_uuid)}
        >
          <GripVertical aria-hidden />
        </span>
        <Icon className="muted" aria-hidden />
        <LazyInput
          className="bare grow"
          aria-label={t("title", { name })}
          placeholder={t("addTitle")}
          maxLength={200}
          value={cell.title ?? ""}
          onCommit={(title) => actions.edit({ type: "update", cell_uuid, title })}
        />
        <RunBadge run={cell.code.trim() === "" && run.status === "failed" ? { status: "done" } : run} />
        <LazyInput
          className="bare name"
          aria-label={t("name", { name })}
          value={name}
          onCommit={(next) => actions.edit({ type: "update", cell_uuid, name: next })}
        />

        <Button variant="quiet" icon={Code} aria-expanded={showsCode} onPress={() => setOpen(!isOpen)}>
          {t("edit")}
        </Button>
        <Button variant="quiet" icon={Play} aria-label={t("run", { name })} onPress={() => actions.run(cell_uuid)} />
        <AddCellMenu name={name} onAdd={(added) => actions.add(added, index + 1)} />
        <MenuButton
          variant="quiet"
          icon={Ellipsis}
          aria-label={t("menu", { name })}
          actions={[
            cell.columns && { label: t("ask"), icon: Reply, run: () => actions.askAbout(cell) },
            index > 0 && { label: t("up"), icon: ArrowUp, run: () => move(index - 1) },
            !isLast && { label: t("down"), icon: ArrowDown, run: () => move(index + 1) },
            { label: t("remove"), icon: Trash2, run: () => actions.edit({ type: "remove", cell_uuid }) },
          ]}
        />
      </header>
      {showsCode && isCode && (
        <CodeEditor
          code={cell.code}
          language={kind}
          label={t("code", { name })}
          hint={t(kind)}
          names={names}
          takesFocus={isNew && cell.code === ""}
          onSave={(code) => {
            setOpen(true);
            return actions.save({ type: "update", cell_uuid, code });
          }}
          onRun={() => actions.run(cell_uuid)}
          onLeave={() => kind === "markdown" && actions.run()}
        />
      )}
      {showsCode && !isCode && kind !== "tool" && (
        <CellForm cell={cell} readables={names.readables} onEdit={actions.edit} />
      )}
      {showsCode && kind === "tool" && <pre>{cell.code}</pre>}
      <CellOutput cell={cell} actions={actions} />
    </section>
  );
});
