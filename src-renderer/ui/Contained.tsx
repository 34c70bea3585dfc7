import { RotateCcw } from "lucide-react";
import { type ReactNode, Suspense } from "react";
import { ErrorBoundary, type FallbackProps } from "react-error-boundary";
import { messageOf } from "../../src-main/shared/problem.ts";
import { Button } from "./Button.tsx";
import { useMessages } from "./messages.ts";
import { ErrorNotice } from "./Notice.tsx";

const messages = { reload: ["Reload the window", "Recargar la ventana", "Recarregar a janela"] } as const;

/** Keeps a view's loading and its failure to its own place, so that the rest of the window goes on working. */
export function Contained({ whileLoading, children }: { whileLoading?: ReactNode; children: ReactNode }) {
  return (
    <ErrorBoundary FallbackComponent={Failure}>
      <Suspense fallback={whileLoading}>{children}</Suspense>
    </ErrorBoundary>
  );
}

function Failure({ error }: FallbackProps) {
  const t = useMessages(messages);
  return (
    <div className="stack view-failure">
      <ErrorNotice error={{ code: "view-failed", message: messageOf(error) }} />
      <div>
        <Button icon={RotateCcw} onPress={() => location.reload()}>
          {t("reload")}
        </Button>
      </div>
    </div>
  );
}
