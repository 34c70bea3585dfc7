import { Check, X } from "lucide-react";
import { useAction, useOperation } from "../api/hooks.ts";
import { CellView } from "../results/CellView.tsx";
import { RequestView } from "../threads/RequestView.tsx";
import { showFigure } from "../threads/shown-figure.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  accept: ["Add to the Smartbook", "Añadir al Smartbook", "Adicionar ao Smartbook"],
  discard: ["Discard", "Descartar", "Descartar"],
} as const;

interface Props {
  uuid: string;
  onAsk: (message: string) => void;
  onAccepted: () => void;
}

/** Answers to questions that were asked in the Smartbook. Their cells join it only when they are accepted. */
export function PendingAsks({ uuid: smartbook_uuid, onAsk, onAccepted }: Props) {
  const t = useMessages(messages);
  const requests =
    useOperation("get_pending_asks", { smartbook_uuid }, [`smartbook ${smartbook_uuid}`, "thread"]).data?.requests ??
    [];
  const settle = useAction("settle_ask");
  return requests.map((request, index) => (
    <div
      key={request.uuid}
      className="stack pending-ask"
      ref={request === requests.at(-1) ? scrollIntoView : undefined}
    >
      <RequestView
        request={request}
        later={requests.slice(index + 1)}
        onShowFigure={showFigure}
        showCell={(cell) => <CellView key={cell.uuid} cell={cell} />}
        onAsk={onAsk}
      />
      <ErrorNotice error={settle.variables?.request_uuid === request.uuid ? settle.error : undefined} />
      <div className="row">
        {request.status === "completed" && request.cells.length > 0 && (
          <Button
            variant="primary"
            icon={Check}
            onPress={() =>
              settle.mutate({ smartbook_uuid, request_uuid: request.uuid, accept: true }, { onSuccess: onAccepted })
            }
          >
            {t("accept")}
          </Button>
        )}
        <Button icon={X} onPress={() => settle.mutate({ smartbook_uuid, request_uuid: request.uuid, accept: false })}>
          {t("discard")}
        </Button>
      </div>
    </div>
  ));
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: "center" });
}
