import { useState } from "react";
import type { Settings } from "../../src-main/shared/settings.ts";
import { desktop } from "../api/desktop.ts";
import { useAction } from "../api/hooks.ts";
import { Field, SelectField } from "../ui/Field.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  title: ["General", "General", "Geral"],
  language: ["Language", "Idioma", "Idioma"],
  theme: ["Theme", "Tema", "Tema"],
  system: ["Same as the system", "Igual que el sistema", "Igual ao sistema"],
  light: ["Light", "Claro", "Claro"],
  dark: ["Dark", "Oscuro", "Escuro"],
  shortcut: ["Shortcut for a quick question", "Atajo para una pregunta rápida", "Atalho para uma pergunta rápida"],
  paused: [
    "Pause the server, so that agents are refused",
    "Pausar el servidor y rechazar a los agentes",
    "Pausar o servidor e recusar os agentes",
  ],
  startAtLogin: ["Start Cifra at login", "Abrir Cifra al iniciar sesión", "Abrir o Cifra ao iniciar a sessão"],
  checkUpdatesAtStart: [
    "Look for updates when Cifra starts",
    "Buscar actualizaciones al abrir Cifra",
    "Procurar atualizações ao abrir o Cifra",
  ],
} as const;

export function GeneralSettings({ settings }: { settings: Settings }) {
  const t = useMessages(messages);
  const update = useAction("update_settings");
  const [shortcut, setShortcut] = useState(settings.shortcut);
  const switches = desktop ? (["paused", "startAtLogin", "checkUpdatesAtStart"] as const) : (["paused"] as const);
  return (
    <section className="stack">
      <h2>{t("title")}</h2>
      <div className="row fields">
        <SelectField
          label={t("language")}
          value={settings.language}
          options={{ system: t("system"), en: "English", es: "Español", pt: "Português" }}
          onChange={(language) => update.mutate({ language })}
        />
        {desktop && (
          <>
            <SelectField
              label={t("theme")}
              value={settings.theme}
              options={{ system: t("system"), light: t("light"), dark: t("dark") }}
              onChange={(theme) => update.mutate({ theme })}
            />
            <Field
              label={t("shortcut")}
              value={shortcut}
              onChange={setShortcut}
              onBlur={() => update.mutate({ shortcut })}
            />
          </>
        )}
      </div>
      {switches.map((name) => (
        <Checkbox
          key={name}
          label={t(name)}
          isOn={settings[name]}
          onChange={(isOn) => update.mutate({ [name]: isOn })}
        />
      ))}
      <ErrorNotice error={update.error} />
    </section>
  );
}
