import { useState } from "react";
import type { ShownClient } from "../../src-main/operations/clients/client-text.ts";
import type { Access } from "../../src-main/shared/client.ts";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { useReachText } from "./access-text.ts";
import { AccessEditor } from "./AccessEditor.tsx";
import { IssuedToken } from "./NewToken.tsx";

const messages = {
  token: ["Token", "Token", "Token"],
  oauth: ["Signed in", "Con sesión", "Com sessão"],
  stdio: ["On this computer", "En este equipo", "Neste computador"],
  connected: ["Connected", "Conectado", "Conectado"],
  revoked: ["Revoked", "Revocado", "Revogado"],
  expired: ["Expired", "Caducado", "Expirado"],
  used: [
    "Last used {at, date, medium}, {at, time, short}.",
    "Último uso: {at, date, medium}, {at, time, short}.",
    "Último uso: {at, date, medium}, {at, time, short}.",
  ],
  unused: ["Not used yet.", "Aún sin usar.", "Ainda não usado."],
  expires: ["Expires {at, date, medium}.", "Caduca el {at, date, medium}.", "Expira em {at, date, medium}."],
  rights: ["Rights", "Permisos", "Permissões"],
  save: ["Save rights", "Guardar permisos", "Salvar permissões"],
  rotate: ["Replace token", "Cambiar token", "Trocar token"],
  revoke: ["Revoke", "Revocar", "Revogar"],
  restore: ["Restore", "Restaurar", "Restaurar"],
} as const;

export function ClientRow({ client }: { client: ShownClient }) {
  const t = useMessages(messages);
  const [draft, setDraft] = useState<Access>();
  const grant = useAction("grant_client");
  const rotate = useAction("rotate_token");
  const revoke = useAction("revoke_client");
  const reach = useReachText(client);
  const { id: name, kind, scopes, sourceIds, privacy, revoked, expired, last_used_at, expires_at } = client;
  return (
    <li className="stack" aria-label={client.name}>
      <div className="row">
        <h3>{client.name}</h3>
        <span className="badge">{t(revoked ? "revoked" : expired ? "expired" : kind)}</span>
        {client.connected && <span className="badge accent">{t("connected")}</span>}
        <span className="grow" />
        {!revoked && !expired && (
          <Button
            variant="quiet"
            aria-expanded={Boolean(draft)}
            onPress={() => setDraft(draft ? undefined : { scopes, sourceIds, privacy })}
          >
            {t("rights")}
          </Button>
        )}
        {kind === "token" && !expired && (
          <Button variant="quiet" onPress={() => rotate.mutate({ name })}>
            {t("rotate")}
          </Button>
        )}
        <Button variant="quiet" onPress={() => (revoked ? grant : revoke).mutate({ name })}>
          {t(revoked ? "restore" : "revoke")}
        </Button>
      </div>
      <p className="muted">
        {!revoked && !draft && reach} {last_used_at ? t("used", { at: new Date(last_used_at) }) : t("unused")}{" "}
        {expires_at && !expired && t("expires", { at: new Date(expires_at) })}
      </p>
      {draft && (
        <Form onSubmit={() => grant.mutate({ name, ...draft }, { onSuccess: () => setDraft(undefined) })}>
          <AccessEditor access={draft} onChange={setDraft} />
          <div className="row">
            <Button type="submit" variant="primary">
              {t("save")}
            </Button>
          </div>
        </Form>
      )}
      <ErrorNotice error={grant.error ?? rotate.error ?? revoke.error} />
      {rotate.data && <IssuedToken token={rotate.data.token} />}
    </li>
  );
}
