import "./home.css";
import { useMutation } from "@tanstack/react-query";
import { Database } from "lucide-react";
import { useEffect } from "react";
import { useLocale } from "react-aria-components";
import icon from "../../assets/icon.svg";
import { callOperation } from "../api/client.ts";
import { useOperation } from "../api/hooks.ts";
import { navigate } from "../app/route.ts";
import { AddData } from "../sources/AddData.tsx";
import { AddingStatus, useAdding } from "../sources/use-adding.tsx";
import { AskBox } from "../threads/AskBox.tsx";
import { Suggestions } from "../threads/Suggestions.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { PendingPage } from "../ui/PendingPage.tsx";

const messages = {
  start: ["Start with some data", "Empieza con unos datos", "Comece com alguns dados"],
  promise: [
    "Your data stays on this computer, and every figure in an answer comes from it.",
    "Tus datos se quedan en este equipo, y cada cifra de una respuesta sale de ellos.",
    "Seus dados ficam neste computador, e cada número de uma resposta vem deles.",
  ],
  ask: ["What would you like to know?", "¿Qué quieres saber?", "O que você quer saber?"],
  report: ["See how it was read", "Ver cómo se leyó", "Ver como foi lido"],
  looking: [
    "Looking for questions to suggest…",
    "Buscando preguntas que sugerir…",
    "Procurando perguntas para sugerir…",
  ],
} as const;

export function HomePage() {
  const t = useMessages(messages);
  const { data, error } = useOperation("list_sources", {}, ["sources"]);
  const adding = useAdding();
  if (!data) return <PendingPage error={error} />;
  if (data.sources.length > 0) {
    return (
      <div className="page home">
        <FirstQuestion sourceNames={data.sources.map(({ name }) => name)} />
        <AddingStatus adding={adding} />
      </div>
    );
  }
  return (
    <div className="page home">
      <div className="stack">
        <img src={icon} alt="" />
        <h1>{t("start")}</h1>
        <p className="muted">{t("promise")}</p>
      </div>
      <AddData adding={adding} />
    </div>
  );
}

function FirstQuestion({ sourceNames }: { sourceNames: string[] }) {
  const t = useMessages(messages);
  const suggested = useOperation("suggest_questions", { locale: useLocale().locale }, ["sources", "glossary"]);
  // Fetched while the person reads or types, so that the answer does not wait for its page.
  useEffect(() => void (suggested.isSuccess && import("../threads/ThreadPage.tsx")), [suggested.isSuccess]);
  const ask = useMutation({
    async mutationFn(message: string) {
      const { thread_uuid } = await callOperation("create_thread", {});
      await callOperation("submit_chat", { thread_uuid, message, wait_seconds: 0 });
      navigate(`/thread/${thread_uuid}`);
    },
  });
  return (
    <>
      <h1>{t("ask")}</h1>
      <div className="stack">
        <AskBox onAsk={ask.mutateAsync} takesFocus />
        <p className="home-sources muted">
          <Database aria-hidden /> <span>{sourceNames.toReversed().join(", ")}</span>
          <a href="#/sources">{t("report")}</a>
        </p>
      </div>
      <ErrorNotice error={ask.error} />
      <div className="home-suggestions">
        {suggested.isPending && <p className="muted">{t("looking")}</p>}
        <Suggestions questions={suggested.data?.questions ?? []} onAsk={ask.mutate} />
      </div>
    </>
  );
}
