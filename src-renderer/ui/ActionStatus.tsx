import type { Progress } from "../../src-main/shared/events.ts";
import { Button } from "./Button.tsx";
import { useMessages } from "./messages.ts";
import { ErrorNotice } from "./Notice.tsx";

const messages = { cancel: ["Cancel", "Cancelar", "Cancelar"] } as const;

/** The progress of something from `useAction`, or its error. */
export function ActionStatus({ action }: { action: { progress?: Progress; error: Error | null; cancel: () => void } }) {
  const t = useMessages(messages);
  if (!action.progress) return <ErrorNotice error={action.error} />;
  return (
    <div className="row muted">
      <progress value={action.progress.fraction} aria-label={action.progress.message} />
      {action.progress.message}
      <Button variant="quiet" onPress={action.cancel}>
        {t("cancel")}
      </Button>
    </div>
  );
}
