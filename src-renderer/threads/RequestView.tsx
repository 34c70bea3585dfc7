import { Square } from "lucide-react";
import type { ReactNode } from "react";
import type { Cell } from "../../src-main/shared/cell.ts";
import type { ChatRequest, Figure } from "../../src-main/shared/request.ts";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { Answer } from "./Answer.tsx";
import { AnswerFeedback } from "./AnswerFeedback.tsx";
import { ModelOffer } from "./ModelOffer.tsx";
import { ModelRecord } from "./ModelRecord.tsx";
import { Steps } from "./Steps.tsx";
import { Suggestions } from "./Suggestions.tsx";

const messages = {
  stop: ["Stop", "Detener", "Parar"],
  cancelled: ["Stopped before it finished.", "Se detuvo antes de terminar.", "Parou antes de terminar."],
  askedBy: ["Asked by {name}", "Pregunta de {name}", "Pergunta de {name}"],
} as const;

interface Props {
  request: ChatRequest;
  /** The requests that came after this one. */
  later: ChatRequest[];
  onShowFigure: (figure: Figure) => void;
  showCell: (cell: Cell) => ReactNode;
  onAsk: (message: string) => void;
}

export function RequestView({ request, later, onShowFigure, showCell, onAsk }: Props) {
  const t = useMessages(messages);
  const cancel = useAction("cancel_chat");
  const isRunning = request.status === "processing";
  return (
    <article className="stack request">
      <div className="row">
        <h2 className="grow">{request.message}</h2>
        {request.asked_by !== "user" && <span className="badge">{t("askedBy", { name: request.asked_by })}</span>}
        {isRunning && (
          <Button variant="quiet" icon={Square} onPress={() => cancel.mutate({ request_uuid: request.uuid })}>
            {t("stop")}
          </Button>
        )}
      </div>
      <Steps steps={request.steps} isRunning={isRunning} />
      {request.status === "completed" && (
        <Answer text={request.answer} figures={request.figures} onShow={onShowFigure} />
      )}
      {isRunning && request.draft && <p className="answer muted">{request.draft}</p>}
      {request.status === "needs_input" && (
        <>
          <p className="answer">{request.question}</p>
          <Suggestions questions={request.suggestions} onAsk={onAsk} />
          {later.length === 0 && request.tables.length > 0 && <ModelOffer />}
        </>
      )}
      {request.status === "failed" && <ErrorNotice error={request.error} />}
      {request.status === "cancelled" && <Notice tone="note">{t("cancelled")}</Notice>}
      {request.cells.map(showCell)}
      {request.usage && <ModelRecord requestUuid={request.uuid} />}
      {(request.status === "completed" || request.status === "needs_input") && (
        <AnswerFeedback request={request} later={later} />
      )}
    </article>
  );
}
