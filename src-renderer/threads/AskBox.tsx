import "./threads.css";
import { ArrowUp } from "lucide-react";
import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";
import type { Completion } from "../../src-main/catalog/complete.ts";
import { useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  label: ["Ask a question about your data", "Haz una pregunta sobre tus datos", "Faça uma pergunta sobre seus dados"],
  ask: ["Ask", "Preguntar", "Perguntar"],
  names: ["Names from your data", "Nombres de tus datos", "Nomes dos seus dados"],
  metric: ["metric", "métrica", "métrica"],
  column: ["column", "columna", "coluna"],
  table: ["table", "tabla", "tabela"],
  value: ["value", "valor", "valor"],
} as const;

const completedLength = 100;

/** The text stays in the box until `onAsk` succeeds, so a failure loses nothing. Tab takes a completion; Enter asks. */
export function AskBox({ onAsk, takesFocus }: { onAsk: (message: string) => Promise<unknown>; takesFocus?: boolean }) {
  const t = useMessages(messages);
  const listId = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState("");
  const [isSending, setSending] = useState(false);
  const [isCompleting, setCompleting] = useState(false);
  const [chosen, setChosen] = useState<number>();
  const found = useOperation("complete_question", { text: text.slice(-completedLength) }, ["sources", "glossary"]);
  const completions = isCompleting && !found.isPlaceholderData ? (found.data?.completions ?? []) : [];
  const canAsk = text.trim() !== "" && !isSending;
  useEffect(() => void (takesFocus && box.current?.focus()), [takesFocus]);

  function edit(next: string, completes: boolean) {
    setText(next);
    setCompleting(completes);
    setChosen(undefined);
  }

  const complete = ({ text: name, replaces }: Completion) => edit(`${text.slice(0, -replaces)}${name} `, false);

  function ask() {
    if (!canAsk) return;
    setSending(true);
    setCompleting(false);
    // The page that owns the request shows its error.
    void onAsk(text)
      .then(
        () => edit("", false),
        () => {},
      )
      .finally(() => setSending(false));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.shiftKey || event.nativeEvent.isComposing) return;
    const [{ key }, completion] = [event, completions[chosen ?? 0]];
    if (completion && (key === "Tab" || (key === "Enter" && chosen !== undefined))) complete(completion);
    else if (completion && key === "ArrowDown") setChosen(((chosen ?? -1) + 1) % completions.length);
    else if (completion && key === "ArrowUp") setChosen(((chosen ?? 0) + completions.length - 1) % completions.length);
    else if (completion && key === "Escape") setCompleting(false);
    else if (key === "Enter") ask();
    else return;
    event.preventDefault();
  }

  return (
    <Form className="ask-box" onSubmit={ask}>
      <textarea
        ref={box}
        aria-label={t("label")}
        aria-autocomplete="list"
        aria-controls={completions.length > 0 ? listId : undefined}
        aria-activedescendant={chosen === undefined ? undefined : `${listId}${chosen}`}
        placeholder={t("label")}
        value={text}
        onChange={({ target }) => edit(target.value, target.selectionEnd === target.value.length)}
        onKeyDown={onKeyDown}
        onBlur={() => setCompleting(false)}
      />
      <Button type="submit" variant="primary" icon={ArrowUp} isDisabled={!canAsk}>
        {t("ask")}
      </Button>
      {/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A select cannot leave the focus in a text area. */}
      {completions.length > 0 && (
        <div id={listId} role="listbox" aria-label={t("names")} className="popover menu completions">
          {completions.map((completion, index) => (
            <div
              key={completion.text}
              id={`${listId}${index}`}
              role="option"
              tabIndex={-1}
              aria-selected={index === chosen}
              onMouseDown={(event) => {
                event.preventDefault();
                complete(completion);
              }}
            >
              <span className="grow">{completion.text}</span>
              <span className="muted">
                {t(completion.kind)} · {completion.detail}
              </span>
              {index === (chosen ?? 0) && <kbd>Tab</kbd>}
            </div>
          ))}
        </div>
      )}
    </Form>
  );
}
