import { useLocale } from "react-aria-components";
import { useMutation } from "@tanstack/react-query";
import { callOperation } from "../api/client.ts";
import { useOperation } from "../api/hooks.ts";
import { navigate } from "../app/route.ts";
import { AddData } from "../sources/AddData.tsx";
import { AskBox } from "../threads/AskBox.tsx";
import { Suggestions } from "../threads/Suggestions.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  start: ["Start with some data", "Empieza con unos datos", "Comece com alguns dados"],
  promise: [
    "Your data stays on this computer, and every figure in an answer comes from it.",
    "Tus datos se quedan en este equipo, y cada cifra de una respuesta sale de ellos.",
    "Seus dados ficam neste computador, e cada número de uma resposta vem deles.",
  ],
  ask: ["What would you like to know?", "¿Qué quieres saber?", "O que você quer saber?"],
} as const;

export function HomePage() {
  const t = useMessages(messages);
  const sources = useOperation("list_sources", {}, ["sources"]).data?.sources;
  const { locale } = useLocale();
  const questions = useOperation("suggest_questions", { locale }, ["sources"]).data?.questions ?? [];
  const ask = useMutation({
    async mutationFn(message: string) {
      const { thread_uuid } = await callOperation("create_thread", {});
      await callOperation("submit_chat", { thread_uuid, message, wait_seconds: 0 });
      navigate(`/thread/${thread_uuid}`);
    },
  });
  if (!sources) return null;
  return (
    <div className="page" style={{ marginBlock: "auto", maxWidth: 720 }}>
      {sources.length === 0 ? (
        <>
          <div className="stack">
            <h1>{t("start")}</h1>
            <p className="muted">{t("promise")}</p>
          </div>
          <AddData />
        </>
      ) : (
        <>
          <h1>{t("ask")}</h1>
          <AskBox onAsk={ask.mutateAsync} takesFocus />
          <ErrorNotice error={ask.error} />
          <Suggestions questions={questions} onAsk={ask.mutate} />
        </>
      )}
    </div>
  );
}
