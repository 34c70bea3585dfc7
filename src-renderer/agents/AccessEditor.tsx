import "./agents.css";
import { ClientScope } from "../../src-main/shared/caller.ts";
import type { Access } from "../../src-main/shared/client.ts";
import { useMessages } from "../ui/messages.ts";
import { scopeMessages, useReachText, useSources } from "./access-text.ts";
import { Checkbox, toggled } from "../ui/Checkbox.tsx";
import { PrivacyEditor } from "./PrivacyEditor.tsx";

const messages = {
  ...scopeMessages,
  may: ["It may", "Puede", "Pode"],
  reads: ["It reads", "Lee", "Lê"],
  all: [
    "All sources, also later ones",
    "Todas las fuentes, también las futuras",
    "Todas as fontes, inclusive as futuras",
  ],
  onward: [
    "It may send what it reads to its own model.",
    "Puede enviar lo que lee a su propio modelo.",
    "Pode enviar o que lê ao próprio modelo.",
  ],
} as const;

/** A client's rights and limits, and what they come to in a sentence. */
export function AccessEditor({ access, onChange }: { access: Access; onChange: (access: Access) => void }) {
  const t = useMessages(messages);
  const sources = useSources();
  const { scopes, sourceIds, privacy } = access;
  return (
    <div className="stack">
      <div className="access-groups">
        <fieldset>
          <legend>{t("may")}</legend>
          {ClientScope.options.map((scope) => (
            <Checkbox
              key={scope}
              label={t(scope)}
              isOn={scopes.includes(scope)}
              onChange={(isOn) => onChange({ ...access, scopes: toggled(scopes, scope, isOn) })}
            />
          ))}
        </fieldset>
        <fieldset>
          <legend>{t("reads")}</legend>
          <Checkbox
            label={t("all")}
            isOn={sourceIds === "all"}
            onChange={(isOn) => onChange({ ...access, sourceIds: isOn ? "all" : [] })}
          />
          {sourceIds !== "all" && (
            <div className="access-columns">
              {sources.map(({ id, name }) => (
                <Checkbox
                  key={id}
                  label={name}
                  isOn={sourceIds.includes(id)}
                  onChange={(isOn) => onChange({ ...access, sourceIds: toggled(sourceIds, id, isOn) })}
                />
              ))}
            </div>
          )}
          <PrivacyEditor privacy={privacy} onChange={(changed) => onChange({ ...access, privacy: changed })} />
        </fieldset>
      </div>
      <p className="muted" aria-live="polite">
        {useReachText(access)} {t("onward")}
      </p>
    </div>
  );
}
