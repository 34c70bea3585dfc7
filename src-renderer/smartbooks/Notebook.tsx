import { useVirtualizer } from "@tanstack/react-virtual";
import { X } from "lucide-react";
import { useDeferredValue, useMemo, useRef, useState } from "react";
import type { SmartbookCell } from "../../src-main/shared/smartbook.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { AskBox } from "../threads/AskBox.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { AddCellBar } from "./AddCell.tsx";
import { firstSettings, type Readable } from "./cell-settings.ts";
import { type NotebookActions, NotebookCell } from "./NotebookCell.tsx";
import { PendingAsks } from "./PendingAsks.tsx";
import type { Editing } from "./use-editing.ts";

const messages = {
  about: ["About {name}", "Sobre {name}", "Sobre {name}"],
  empty: [
    "Ask a question below, or add a cell. Each cell runs again when something that it reads changes.",
    "Haz una pregunta abajo o añade una celda. Cada celda se vuelve a ejecutar cuando cambia algo que lee.",
    "Faça uma pergunta abaixo ou adicione uma célula. Cada célula é executada de novo quando muda algo que ela lê.",
  ],
} as const;

/** Draws only the cells in view. */
export function Notebook({
  uuid: smartbook_uuid,
  cells,
  editing,
}: {
  uuid: string;
  cells: SmartbookCell[];
  editing: Editing;
}) {
  const t = useMessages(messages);
  const scroller = useRef<HTMLDivElement>(null);
  const [added, setAdded] = useState<string>();
  const [context, setContext] = useState<SmartbookCell>();
  const ask = useAction("ask_smartbook");
  const names = useNames(cells);
  const list = useVirtualizer({
    count: cells.length,
    getScrollElement: () => scroller.current,
    getItemKey: (index) => cells[index]?.uuid ?? index,
    estimateSize: (index) =>
      90 +
      (cells[index]?.chart ? 320 : 0) +
      (cells[index]?.columns ? Math.min(400, 90 + 28 * (cells[index].row_count ?? 0)) : 0),
    overscan: 1,
    useFlushSync: false,
  });
  // Deferred, so that React builds the cells that come into view a slice at a time.
  const inView = useDeferredValue(list.getVirtualItems());
  const send = (message: string) =>
    ask.mutateAsync({ smartbook_uuid, message, cell_uuid: context?.uuid }).then(() => setContext(undefined));

  const current: NotebookActions = {
    ...editing,
    add(kind, index) {
      const above = cells.slice(0, index).findLast(({ columns, row_count = 0 }) => columns && row_count > 1);
      const from =
        names.readables.find(({ name }) => name === above?.name) ??
        names.readables.find(({ isCell }) => isCell || kind !== "chart");
      const settings = firstSettings(kind, from);
      const code =
        settings && JSON.stringify(kind === "input" ? { control: from ? "pick" : "text", ...settings } : settings);
      void editing.save({ type: "add", kind, index, code }).then(
        ({ cell_uuid }) => {
          setAdded(cell_uuid);
          editing.run();
          setTimeout(() => list.scrollToIndex(index, { align: "center" }), 100);
        },
        () => {},
      );
    },
    goTo: (name) =>
      list.scrollToIndex(
        cells.findIndex((cell) => cell.name === name),
        { align: "start" },
      ),
    ask: (message) => void send(message).catch(() => {}),
    askAbout: setContext,
  };
  const latest = useRef(current);
  latest.current = current;
  const actions = useMemo(
    (): NotebookActions => ({
      edit: (edit) => latest.current.edit(edit),
      save: (edit) => latest.current.save(edit),
      run: (uuid) => latest.current.run(uuid),
      add: (kind, index) => latest.current.add(kind, index),
      goTo: (name) => latest.current.goTo(name),
      ask: (message) => latest.current.ask(message),
      askAbout: setContext,
    }),
    [],
  );

  return (
    <>
      <div className="notebook" ref={scroller}>
        <div className="page">
          {cells.length === 0 && <p className="muted">{t("empty")}</p>}
          <div className="notebook-cells" style={{ height: list.getTotalSize() }}>
            {inView.map(({ index, start }) => {
              const cell = cells[index];
              if (!cell) return null;
              return (
                <div key={cell.uuid} data-index={index} ref={list.measureElement} style={{ top: start }}>
                  <NotebookCell
                    {...{ cell, index, names, actions }}
                    isLast={index === cells.length - 1}
                    isNew={cell.uuid === added}
                  />
                </div>
              );
            })}
          </div>
          <PendingAsks uuid={smartbook_uuid} onAsk={actions.ask} onAccepted={() => editing.run()} />
        </div>
      </div>
      <div className="page notebook-foot">
        <ErrorNotice error={ask.error} />
        <div className="row">
          <AddCellBar onAdd={(kind) => actions.add(kind, cells.length)} />
          {context && (
            <Button icon={X} onPress={() => setContext(undefined)}>
              {t("about", { name: context.name })}
            </Button>
          )}
        </div>
        <AskBox onAsk={send} />
      </div>
    </>
  );
}

/** What a cell can read. It is the same object until a name or a column changes. */
function useNames(cells: SmartbookCell[]) {
  const sources = useOperation("list_sources", {}, ["sources"]).data;
  const ofCells = JSON.stringify(
    cells.flatMap(({ name, columns }) => (columns ? [{ name, columns, isCell: true }] : [])),
  );
  const inputs = cells.flatMap(({ kind, name }) => (kind === "input" ? [name] : [])).join(" ");
  return useMemo(() => {
    const all =
      sources?.sources.flatMap((source) => source.tables.map((table) => ({ ...table, source: source.name }))) ?? [];
    const namesakes = Map.groupBy(all, ({ name }) => name.toLowerCase());
    const tables = all.map(({ source, name, columns }) => ({
      name: namesakes.get(name.toLowerCase())?.length === 1 ? name : `${source}.${name}`,
      columns,
      isCell: false,
    }));
    return {
      readables: [...(JSON.parse(ofCells) as Readable[]), ...tables],
      inputs: inputs.split(" ").filter(Boolean),
    };
  }, [sources, ofCells, inputs]);
}
