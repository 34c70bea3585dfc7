import { useState } from "react";
import type { Settings } from "../../src-main/shared/settings.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { SearchModel } from "../catalog/SearchModel.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { GeneralSettings } from "./GeneralSettings.tsx";
import { ModelSettings } from "./ModelSettings.tsx";

const messages = {
  title: ["Settings", "Ajustes", "Configurações"],
  limits: ["Limits", "Límites", "Limites"],
  time: ["Time for a query, in seconds", "Tiempo por consulta, en segundos", "Tempo por consulta, em segundos"],
  memory: [
    "Memory in MB (0 is half of this computer’s)",
    "Memoria en MB (0 es la mitad de la del equipo)",
    "Memória em MB (0 é metade da do computador)",
  ],
  save: ["Save limits", "Guardar límites", "Salvar limites"],
} as const;

export function SettingsPage() {
  const t = useMessages(messages);
  const settings = useOperation("get_status", {}, ["settings"]).data?.settings;
  const chosen = useOperation("get_model", {}, ["settings"]).data;
  return (
    <div className="page">
      <h1>{t("title")}</h1>
      {settings && <GeneralSettings settings={settings} />}
      {chosen && <ModelSettings chosen={chosen} />}
      {settings && <SearchModel key={settings.searchModelFile} file={settings.searchModelFile} />}
      {settings && <Limits settings={settings} />}
    </div>
  );
}

function Limits({ settings }: { settings: Settings }) {
  const t = useMessages(messages);
  const [seconds, setSeconds] = useState(String(settings.queryTimeoutSeconds));
  const [megabytes, setMegabytes] = useState(String(settings.memoryLimitMb));
  const update = useAction("update_settings");
  return (
    <Form onSubmit={() => update.mutate({ queryTimeoutSeconds: Number(seconds), memoryLimitMb: Number(megabytes) })}>
      <h2>{t("limits")}</h2>
      <div className="row fields">
        <Field label={t("time")} type="number" value={seconds} onChange={setSeconds} isRequired />
        <Field label={t("memory")} type="number" value={megabytes} onChange={setMegabytes} isRequired />
        <Button type="submit">{t("save")}</Button>
      </div>
      <ErrorNotice error={update.error} />
    </Form>
  );
}
