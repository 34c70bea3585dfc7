import { BookOpen, BookPlus, MessageSquare, Reply, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Cell } from "../../src-main/shared/cell.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { PythonBox } from "../python/PythonBox.tsx";
import { CellView } from "../results/CellView.tsx";
import { Button } from "../ui/Button.tsx";
import { Contained } from "../ui/Contained.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { PendingPage } from "../ui/PendingPage.tsx";
import { AskBox } from "./AskBox.tsx";
import { showFigure } from "./shown-figure.ts";
import { RequestView } from "./RequestView.tsx";
import { useTitle } from "./use-title.ts";

const messages = {
  save: ["Save to Smartbook", "Guardar en Smartbook", "Salvar no Smartbook"],
  open: ["Open Smartbook", "Abrir Smartbook", "Abrir Smartbook"],
  askAbout: ["Ask about this", "Preguntar sobre esto", "Perguntar sobre isto"],
  about: ["About {name}", "Sobre {name}", "Sobre {name}"],
  earlier: ["Show earlier questions", "Ver preguntas anteriores", "Ver perguntas anteriores"],
  empty: [
    "Nothing has been asked here yet. Type a question below.",
    "Aquí aún no se ha preguntado nada. Escribe una pregunta abajo.",
    "Nada foi perguntado aqui ainda. Digite uma pergunta abaixo.",
  ],
} as const;

const turnsPerPage = 30;

export function ThreadPage({ uuid: thread_uuid }: { uuid: string }) {
  const t = useMessages(messages);
  const titleOf = useTitle();
  const [limit, setLimit] = useState(turnsPerPage);
  const [context, setContext] = useState<Cell>();
  const { data: thread, error } = useOperation("get_thread", { thread_uuid, limit }, [`thread ${thread_uuid}`]);
  const submit = useAction("submit_chat");
  const save = useAction("save_to_smartbook");
  const turns = useRef<HTMLDivElement>(null);
  const latest = thread?.requests.at(-1);
  const latestState = `${latest?.uuid} ${latest?.status} ${thread?.cells.at(-1)?.uuid}`;
  // To the top of the latest turn, where its answer and chart are: its rows may be taller than the window.
  useEffect(
    () => void [...(turns.current?.querySelectorAll(":scope > :is(article, section)") ?? [])].at(-1)?.scrollIntoView(),
    [latestState],
  );

  if (!thread) return <PendingPage error={error} />;

  const chatInput = (message: string) => ({
    thread_uuid,
    message,
    context_cell_uuids: context && [context.uuid],
    wait_seconds: 0,
  });
  const showCell = (cell: Cell) => (
    <Contained key={cell.uuid}>
      <CellView
        cell={cell}
        actions={
          <Button variant="quiet" icon={Reply} onPress={() => setContext(cell)}>
            {t("askAbout")}
          </Button>
        }
      />
    </Contained>
  );
  const asked = new Set(thread.requests.flatMap(({ cells }) => cells.map(({ uuid }) => uuid)));
  const timeline = [...thread.requests, ...thread.cells.filter(({ uuid }) => !asked.has(uuid))].toSorted((a, b) =>
    a.created_at.localeCompare(b.created_at),
  );

  return (
    <>
      <header className="row page-bar">
        <h1 className="grow">{titleOf(thread.title)}</h1>
        {thread.smartbook_uuid && (
          <a className="button" href={`#/smartbook/${thread.smartbook_uuid}`}>
            <BookOpen aria-hidden /> {t("open")}
          </a>
        )}
        {thread.cells.some(({ status }) => status === "pending") && (
          <Button variant="primary" icon={BookPlus} onPress={() => save.mutate({ thread_uuid })}>
            {t("save")}
          </Button>
        )}
      </header>
      <div className="page thread" ref={turns}>
        {thread.truncated && (
          <Button variant="quiet" onPress={() => setLimit(limit + turnsPerPage)}>
            {t("earlier")}
          </Button>
        )}
        {timeline.length === 0 && <EmptyState icon={MessageSquare} text={t("empty")} />}
        {timeline.map((item) =>
          "message" in item ? (
            <RequestView
              key={item.uuid}
              request={item}
              later={thread.requests.slice(thread.requests.indexOf(item) + 1)}
              onShowFigure={showFigure}
              showCell={showCell}
              onAsk={(message) => submit.mutate(chatInput(message))}
            />
          ) : (
            showCell(item)
          ),
        )}
        <PythonBox threadUuid={thread_uuid} />
      </div>
      <div className="page thread-foot">
        <ErrorNotice error={submit.error ?? save.error} />
        {context && (
          <div>
            <Button icon={X} onPress={() => setContext(undefined)}>
              {t("about", { name: context.name })}
            </Button>
          </div>
        )}
        <AskBox
          takesFocus
          onAsk={(message) => submit.mutateAsync(chatInput(message)).then(() => setContext(undefined))}
        />
      </div>
    </>
  );
}
