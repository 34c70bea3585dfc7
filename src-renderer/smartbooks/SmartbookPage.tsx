import { Play } from "lucide-react";
import { useAction, useOperation } from "../api/hooks.ts";
import { CellView } from "../results/CellView.tsx";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = { run: ["Run again", "Volver a ejecutar", "Executar de novo"] } as const;

export function SmartbookPage({ uuid: smartbook_uuid }: { uuid: string }) {
  const t = useMessages(messages);
  const { data: smartbook, error } = useOperation("get_smartbook", { smartbook_uuid }, [`smartbook ${smartbook_uuid}`]);
  const run = useAction("run_smartbook");
  return (
    <>
      <header className="row page-bar">
        <h1 className="grow">{smartbook?.title}</h1>
        <Button icon={Play} isDisabled={run.isPending} onPress={() => run.mutate({ smartbook_uuid })}>
          {t("run")}
        </Button>
      </header>
      <div className="page">
        <ErrorNotice error={error} />
        <ActionStatus action={run} />
        {smartbook?.cells.map((cell) => (
          <CellView key={cell.uuid} cell={cell} />
        ))}
      </div>
    </>
  );
}
