import "./threads.css";
import { ArrowUp } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  label: ["Ask a question about your data", "Haz una pregunta sobre tus datos", "Faça uma pergunta sobre seus dados"],
  ask: ["Ask", "Preguntar", "Perguntar"],
} as const;

/** The text stays in the box until `onAsk` succeeds, so a failure loses nothing. */
export function AskBox({ onAsk }: { onAsk: (message: string) => Promise<unknown> }) {
  const t = useMessages(messages);
  const [text, setText] = useState("");
  const [isSending, setSending] = useState(false);
  const canAsk = text.trim() !== "" && !isSending;

  function ask() {
    if (!canAsk) return;
    setSending(true);
    // The page that owns the request shows its error.
    void onAsk(text)
      .then(
        () => setText(""),
        () => {},
      )
      .finally(() => setSending(false));
  }

  return (
    <Form className="ask-box" onSubmit={ask}>
      <textarea
        aria-label={t("label")}
        placeholder={t("label")}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          ask();
        }}
      />
      <Button type="submit" variant="primary" icon={ArrowUp} isDisabled={!canAsk}>
        {t("ask")}
      </Button>
    </Form>
  );
}
