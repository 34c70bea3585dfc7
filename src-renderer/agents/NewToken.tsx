import { KeyRound } from "lucide-react";
import { useState } from "react";
import { defaultAccess } from "../../src-main/shared/client.ts";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { useReachText } from "./access-text.ts";
import { AccessEditor } from "./AccessEditor.tsx";
import { CopyBox } from "./CopyBox.tsx";

const messages = {
  title: ["New token", "Nuevo token", "Novo token"],
  name: ["Application name", "Nombre de la aplicación", "Nome do aplicativo"],
  expires: ["Expires", "Caduca", "Expira"],
  never: ["Never", "Nunca", "Nunca"],
  days: ["In {count} days", "En {count} días", "Em {count} dias"],
  create: ["Create token", "Crear token", "Criar token"],
  once: [
    "Copy this token now. It is not shown again.",
    "Copia este token ahora. No se vuelve a mostrar.",
    "Copie este token agora. Ele não será mostrado de novo.",
  ],
} as const;

export function NewToken() {
  const t = useMessages(messages);
  const [name, setName] = useState("");
  const [days, setDays] = useState("0");
  const [access, setAccess] = useState(defaultAccess);
  const create = useAction("create_token");
  const lives = Object.fromEntries(
    [0, 7, 30, 90, 365].map((count) => [count, count ? t("days", { count }) : t("never")]),
  );
  const submit = () =>
    create.mutate(
      { name, ...access, expires_in_seconds: Number(days) * 86_400 || undefined },
      { onSuccess: () => setName("") },
    );
  return (
    <Form onSubmit={submit}>
      <h2>{t("title")}</h2>
      <div className="row fields">
        <Field label={t("name")} value={name} onChange={setName} isRequired />
        <SelectField label={t("expires")} value={days} options={lives} onChange={setDays} />
        <Button type="submit" icon={KeyRound}>
          {t("create")}
        </Button>
      </div>
      <details>
        <summary>{useReachText(access)}</summary>
        <AccessEditor access={access} onChange={setAccess} />
      </details>
      <ErrorNotice error={create.error} />
      {create.data && <IssuedToken token={create.data.token} />}
    </Form>
  );
}

export function IssuedToken({ token }: { token: string }) {
  const t = useMessages(messages);
  return (
    <Notice tone="note">
      {t("once")}
      <CopyBox text={token} />
    </Notice>
  );
}
