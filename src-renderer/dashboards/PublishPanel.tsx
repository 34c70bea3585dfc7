import { Copy, Link, Unlink } from "lucide-react";
import { useState } from "react";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { Button } from "../ui/Button.tsx";
import { SelectField } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  title: ["Publish a link", "Publicar un enlace", "Publicar um link"],
  help: [
    "A view-only version that later edits do not change. The link opens only on this computer.",
    "Una versión de solo lectura que las ediciones posteriores no cambian. El enlace solo se abre en este equipo.",
    "Uma versão somente leitura que edições posteriores não alteram. O link só abre neste computador.",
  ],
  data: ["Data", "Datos", "Dados"],
  live: ["Live: follows the data", "En vivo: sigue a los datos", "Ao vivo: acompanha os dados"],
  frozen: ["Frozen: keeps today's data", "Congelado: conserva los datos de hoy", "Congelado: mantém os dados de hoje"],
  drill: [
    "Viewers can see the rows behind the figures",
    "Se pueden ver las filas detrás de las cifras",
    "É possível ver as linhas por trás dos números",
  ],
  publish: ["Publish", "Publicar", "Publicar"],
  again: ["Publish this version", "Publicar esta versión", "Publicar esta versão"],
  address: ["Dashboard address", "Dirección del panel", "Endereço do painel"],
  copy: ["Copy", "Copiar", "Copiar"],
  revoke: ["Revoke", "Revocar", "Revogar"],
  when: [
    "{at, date, medium} {at, time, short}",
    "{at, date, medium} {at, time, short}",
    "{at, date, medium} {at, time, short}",
  ],
} as const;

export function PublishPanel({ uuid: smartbook_uuid, inputs }: { uuid: string; inputs: DashboardState["inputs"] }) {
  const t = useMessages(messages);
  const [mode, setMode] = useState<"live" | "frozen">("live");
  const [drill, setDrill] = useState(true);
  const publications =
    useOperation("list_publications", { smartbook_uuid }, [`smartbook ${smartbook_uuid}`]).data?.publications ?? [];
  const publish = useAction("publish_smartbook");
  const revoke = useAction("revoke_publication");
  return (
    <section className="stack publish" aria-label={t("title")}>
      <h3>{t("title")}</h3>
      <p className="muted">{t("help")}</p>
      {publications.map(({ uuid, url, frozen, published_at, published_by }) => (
        <div key={uuid}>
          <div className="row field">
            <input
              className="grow"
              readOnly
              aria-label={t("address")}
              value={url}
              onFocus={({ target }) => target.select()}
            />
            <Button icon={Copy} onPress={() => navigator.clipboard.writeText(url)}>
              {t("copy")}
            </Button>
            <Button icon={Unlink} onPress={() => revoke.mutate({ smartbook_uuid, publication_uuid: uuid })}>
              {t("revoke")}
            </Button>
          </div>
          <small className="muted">
            {[
              t(frozen ? "frozen" : "live"),
              t("when", { at: new Date(published_at) }),
              ...(published_by === "user" ? [] : [published_by]),
            ].join(" · ")}
          </small>
        </div>
      ))}
      <div className="row fields">
        <SelectField
          label={t("data")}
          value={mode}
          options={{ live: t("live"), frozen: t("frozen") }}
          onChange={setMode}
        />
        <Button
          icon={Link}
          isDisabled={publish.isPending}
          onPress={() => publish.mutate({ smartbook_uuid, inputs, frozen: mode === "frozen", drill })}
        >
          {t(publications.some(({ published_by }) => published_by === "user") ? "again" : "publish")}
        </Button>
      </div>
      <Checkbox label={t("drill")} isOn={drill} onChange={setDrill} />
      <ActionStatus action={publish} />
      <ErrorNotice error={revoke.error} />
    </section>
  );
}
