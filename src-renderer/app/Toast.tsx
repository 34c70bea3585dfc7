import { useEffect, useState } from "react";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = { undo: ["Undo", "Deshacer", "Desfazer"] } as const;

interface Message {
  text: string;
  undo?: () => void;
}

const lifeMs = 12_000;
const shown = new EventTarget();

export function toast(message: Message): void {
  shown.dispatchEvent(new CustomEvent("toast", { detail: message }));
}

/** The latest short message. While it shows, Ctrl+Z outside a text box undoes what it reports. */
export function Toast() {
  const t = useMessages(messages);
  const [message, setMessage] = useState<Message>();
  const undo = () => {
    message?.undo?.();
    setMessage(undefined);
  };
  useEffect(() => {
    const stopper = new AbortController();
    const { signal } = stopper;
    const timer = setTimeout(() => setMessage(undefined), lifeMs);
    shown.addEventListener("toast", (event) => setMessage((event as CustomEvent<Message>).detail), { signal });
    addEventListener(
      "keydown",
      (event) => {
        const isTyping = (event.target as Element).matches("input, textarea, [contenteditable]");
        if (message?.undo && event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping) undo();
      },
      { signal },
    );
    return () => {
      stopper.abort();
      clearTimeout(timer);
    };
  });
  return (
    <output className="toast-place">
      {message && (
        <span className="toast row">
          {message.text}
          {message.undo && <Button onPress={undo}>{t("undo")}</Button>}
        </span>
      )}
    </output>
  );
}
