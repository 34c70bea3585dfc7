import { useEffect, useState } from "react";
import { defaultAccess } from "../../src-main/shared/client.ts";
import type { Consent } from "../../src-main/shared/consent.ts";
import { AccessEditor } from "../agents/AccessEditor.tsx";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  "add-source": ["“{name}” asks to add data", "“{name}” pide añadir datos", "“{name}” pede para adicionar dados"],
  "add-source-effect": [
    "If you allow it, Cifra reads this, and the application can query all of it.",
    "Si lo permites, Cifra lo lee y la aplicación puede consultarlo entero.",
    "Se você permitir, o Cifra lê isto e o aplicativo pode consultá-lo por inteiro.",
  ],
  "run-code": [
    "Run this code for “{name}”?",
    "¿Ejecutar este código para “{name}”?",
    "Executar este código para “{name}”?",
  ],
  "run-code-effect": [
    "This computer has no sandbox for it, so the code can read and change your files and use the network.",
    "Este equipo no puede aislarlo, así que el código puede leer y cambiar tus archivos y usar la red.",
    "Este computador não consegue isolá-lo, então o código pode ler e alterar seus arquivos e usar a rede.",
  ],
  connect: ["“{name}” asks to connect", "“{name}” pide conectarse", "“{name}” pede para se conectar"],
  "connect-effect": [
    "Allow it only if you just started this, and your browser shows {id}. The application chose its own name; the sign-in returns to:",
    "Permítelo solo si acabas de iniciarlo y tu navegador muestra {id}. La aplicación eligió su propio nombre; el acceso vuelve a:",
    "Permita apenas se você acabou de iniciar isto e o navegador mostra {id}. O aplicativo escolheu o próprio nome; o acesso volta para:",
  ],
  allow: ["Allow", "Permitir", "Permitir"],
  deny: ["Deny", "Denegar", "Negar"],
} as const;

// A question can appear under a click that was meant for the page, or for the question before it.
const armingMs = 700;

export function ConsentDialog({ consent }: { consent: Consent }) {
  const t = useMessages(messages);
  const answer = useAction("answer_consent");
  const { id, kind, asked_by: name, detail } = consent;
  const [access, setAccess] = useState(
    consent.kind === "connect" ? { ...defaultAccess, scopes: consent.scopes } : undefined,
  );
  const [isArmed, setIsArmed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsArmed(true), armingMs);
    return () => clearTimeout(timer);
  }, []);
  const deny = () => answer.mutate({ id, allow: false });
  if (answer.error) return null;
  // Focus rests on the dialog, so a key meant for the page behind it cannot allow anything.
  return (
    <Dialog isAlert title={t(kind, { name })} onClose={deny}>
      <p className="muted">{t(`${kind}-effect`, { id })}</p>
      <pre>{detail}</pre>
      {access && <AccessEditor access={access} onChange={setAccess} />}
      <div className="row dialog-buttons">
        <Button onPress={deny}>{t("deny")}</Button>
        <Button variant="primary" isDisabled={!isArmed} onPress={() => answer.mutate({ id, allow: true, access })}>
          {t("allow")}
        </Button>
      </div>
    </Dialog>
  );
}
