import type { Edit } from "../../src-main/shared/smartbooks/edit.ts";
import { useAction } from "../api/hooks.ts";

export type Editing = ReturnType<typeof useEditing>;

/** The changes that the window makes to a Smartbook. Each is saved at once. */
export function useEditing(smartbook_uuid: string) {
  const change = useAction("edit_smartbook");
  const step = useAction("undo_smartbook");
  const refresh = useAction("refresh_smartbook");
  const save = (edit: Edit) => change.mutateAsync({ smartbook_uuid, edit });
  const run = (cell_uuid?: string) => refresh.mutate({ smartbook_uuid, cell_uuid });
  // A failure is shown through `error`.
  const thenRun = (work: Promise<unknown>) =>
    void work.then(
      () => run(),
      () => {},
    );
  return {
    save,
    run,
    edit: (edit: Edit) => thenRun(save(edit)),
    step: (direction: "undo" | "redo") => thenRun(step.mutateAsync({ smartbook_uuid, direction })),
    runAll: () => refresh.mutate({ smartbook_uuid, all: true }),
    stop: refresh.cancel,
    isRunning: refresh.isPending,
    error: change.error ?? step.error ?? refresh.error,
  };
}
