import { useState } from "react";
import { desktop } from "../api/desktop.ts";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { type Failure, FailureText, Notice } from "../ui/Notice.tsx";

const messages = {
  noPath: [
    "Cifra follows a file where it lives, and cannot tell where this one is. Type its full path instead.",
    "Cifra sigue cada archivo donde está, y no sabe dónde está este. Escribe su ruta completa.",
    "O Cifra acompanha cada arquivo onde ele está, e não sabe onde está este. Digite o caminho completo.",
  ],
  dismiss: ["Dismiss", "Cerrar", "Fechar"],
} as const;

/** Adds sources one after another. One that fails does not stop the rest, but cancelling does. */
export function useAdding() {
  const t = useMessages(messages);
  const action = useAction("add_source");
  const [failures, setFailures] = useState<(Failure | string)[]>([]);

  async function addPaths(paths: string[]): Promise<boolean> {
    const failed: (Failure | string)[] = [];
    setFailures([]);
    for (const path of paths) {
      try {
        if (path === "") failed.push(t("noPath"));
        else await action.mutateAsync({ path });
      } catch (error) {
        if ((error as Error).name === "AbortError") return false;
        failed.push(error as Failure);
      }
      setFailures([...new Set(failed)]);
    }
    return failed.length === 0;
  }

  return {
    addPaths,
    addFiles: (files: File[]) => addPaths(files.map((file) => desktop?.pathOf(file) ?? "")),
    action: { ...action, error: null },
    failures,
    dismiss: () => setFailures([]),
    isQuiet: !action.progress && failures.length === 0,
  };
}

export type Adding = ReturnType<typeof useAdding>;

export function AddingStatus({ adding }: { adding: Adding }) {
  const t = useMessages(messages);
  return (
    <>
      <ActionStatus action={adding.action} />
      {adding.failures.length > 0 && (
        <Notice tone="error">
          <div className="row">
            <div className="grow stack">
              {adding.failures.map((failure, index) => (
                <p key={index}>{typeof failure === "string" ? failure : <FailureText error={failure} />}</p>
              ))}
            </div>
            <Button variant="quiet" onPress={adding.dismiss}>
              {t("dismiss")}
            </Button>
          </div>
        </Notice>
      )}
    </>
  );
}

/** Paths are often pasted with the quotes that a file manager puts around them. */
export function typedPath(text: string): string {
  return text.trim().replace(/^(["'])(.*)\1$/, "$2");
}
