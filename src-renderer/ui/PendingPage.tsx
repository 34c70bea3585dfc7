import { useMessages } from "./messages.ts";
import { ErrorNotice } from "./Notice.tsx";

const messages = {
  loading: ["Loading", "Cargando", "Carregando"],
  home: ["Go to the start", "Ir al inicio", "Ir para o início"],
} as const;

/** Stands in for a page that is still loading, or that could not be loaded. */
export function PendingPage({ error }: { error?: Error | null }) {
  const t = useMessages(messages);
  if (!error) {
    return (
      <output className="page skeleton" aria-label={t("loading")}>
        <span />
        <span />
        <span />
      </output>
    );
  }
  return (
    <div className="page">
      <ErrorNotice error={error} />
      <div>
        <a className="button" href="#/new">
          {t("home")}
        </a>
      </div>
    </div>
  );
}
