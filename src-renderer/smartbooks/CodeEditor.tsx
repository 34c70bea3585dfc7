import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { createEditor, EditorOptions } from "./code-mirror.ts";

interface Props extends Pick<EditorOptions, "code" | "language" | "label" | "hint"> {
  names: ReturnType<EditorOptions["names"]>;
  takesFocus: boolean;
  /** Called after a pause in typing, and on leaving the editor. */
  onSave: (code: string) => Promise<unknown>;
  onRun: () => void;
  onLeave: () => void;
}

const autosaveMs = 500;

/** Shows plain text until it is reached, because a long Smartbook would be slow to scroll with an editor in every cell. */
export function CodeEditor({ code, language, label, hint, names, takesFocus, onSave, onRun, onLeave }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [start, setStart] = useState<{ x: number; y: number } | "focus" | undefined>(takesFocus ? "focus" : undefined);
  const [editor, setEditor] = useState<ReturnType<typeof createEditor>>();
  const unsaved = useRef<{ code?: string; timer?: ReturnType<typeof setTimeout>; saving: number }>({ saving: 0 });

  const save = useEffectEvent(async () => {
    const pending = unsaved.current;
    const typed = pending.code;
    clearTimeout(pending.timer);
    if (typed === undefined) return;
    pending.saving++;
    pending.code = undefined;
    // What could not be saved is tried again with the next change, and is never replaced by the older code.
    await onSave(typed).catch(() => (pending.code ??= typed));
    pending.saving--;
  });
  const currentNames = useEffectEvent(() => names);
  const run = useEffectEvent(onRun);
  const leave = useEffectEvent(onLeave);
  const open = useEffectEvent((create: typeof createEditor, parent: HTMLElement) =>
    create({
      parent,
      code,
      language,
      label,
      hint,
      names: () => currentNames(),
      onChange(typed) {
        clearTimeout(unsaved.current.timer);
        Object.assign(unsaved.current, { code: typed, timer: setTimeout(() => void save(), autosaveMs) });
      },
      onRun: () => void save().then(() => run()),
      onBlur: () => void save().then(() => leave()),
    }),
  );

  useEffect(() => {
    if (!start) return undefined;
    let opened: typeof editor;
    let isClosed = false;
    void import("./code-mirror.ts").then(({ createEditor: create }) => {
      if (isClosed || !box.current) return;
      box.current.classList.add("open");
      opened = open(create, box.current);
      const { view } = opened;
      view.focus();
      view.dispatch({ selection: { anchor: (start !== "focus" && view.posAtCoords(start)) || view.state.doc.length } });
      setEditor(opened);
    });
    return () => {
      isClosed = true;
      void save();
      opened?.view.destroy();
    };
  }, [start]);

  useEffect(() => {
    const { code: typed, saving } = unsaved.current;
    if (typed === undefined && saving === 0 && !editor?.view.hasFocus) editor?.show(code);
  }, [editor, code]);

  return (
    <div className="code-editor" ref={box}>
      {!editor && (
        <button
          type="button"
          aria-label={label}
          onPointerDown={({ clientX: x, clientY: y }) => setStart({ x, y })}
          onFocus={() => setStart((now) => now ?? "focus")}
        >
          {code || <span className="muted">{hint}</span>}
        </button>
      )}
    </div>
  );
}
