import { Package } from "lucide-react";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { saveFile } from "../ui/save-file.ts";
import { CopyBox } from "./CopyBox.tsx";

const messages = {
  title: ["Connect an application", "Conectar una aplicación", "Conectar um aplicativo"],
  intro: [
    "A connected application can read all your sources and threads, and may send what it reads to its own model. You can limit each one below.",
    "Una aplicación conectada puede leer todas tus fuentes y conversaciones, y enviar lo que lee a su propio modelo. Abajo puedes limitar cada una.",
    "Um aplicativo conectado pode ler todas as suas fontes e conversas, e enviar o que lê ao próprio modelo. Abaixo você pode limitar cada um.",
  ],
  missing: ["Not found on this computer", "No está en este equipo", "Não encontrado neste computador"],
  "not-set-up": ["Installed", "Instalada", "Instalado"],
  "set-up": ["Set up", "Configurada", "Configurado"],
  different: ["Set up in another way", "Configurada de otra forma", "Configurado de outra forma"],
  connect: ["Connect", "Conectar", "Conectar"],
  undo: ["Undo", "Deshacer", "Desfazer"],
  restart: [
    "Quit {name} fully, and open it again.",
    "Cierra {name} del todo y vuelve a abrirla.",
    "Feche o {name} por completo e abra-o de novo.",
  ],
  other: ["Another application", "Otra aplicación", "Outro aplicativo"],
  byAddress: [
    "Give it this address, and Cifra will ask for your consent:",
    "Dale esta dirección y Cifra pedirá tu consentimiento:",
    "Informe este endereço e o Cifra pedirá o seu consentimento:",
  ],
  bySnippet: [
    "Or paste this into its settings:",
    "O pega esto en sus ajustes:",
    "Ou cole isto nas configurações dele:",
  ],
  bundle: ["Save a bundle (.mcpb)", "Guardar un paquete (.mcpb)", "Salvar um pacote (.mcpb)"],
} as const;

export function AppList() {
  const t = useMessages(messages);
  const { data } = useOperation("list_apps", {}, ["clients"]);
  const connect = useAction("connect_app");
  const disconnect = useAction("disconnect_app");
  const bundle = useAction("get_bundle");
  const saveBundle = ({ base64 }: { base64: string }) =>
    saveFile("cifra.mcpb", new Blob([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))]));
  if (!data) return null;
  return (
    <section className="stack">
      <h2>{t("title")}</h2>
      <p className="muted">{t("intro")}</p>
      <ul className="list">
        {data.apps.map((app) => (
          <li key={app.id} className="row">
            <h3>{app.name}</h3>
            <span className="muted grow">
              {app.state === "unreadable" ? app.reason : t(app.isInstalled ? app.state : "missing")}
            </span>
            {app.state === "set-up" ? (
              <Button
                aria-label={`${t("undo")}: ${app.name}`}
                onPress={() => disconnect.mutate({ app: app.id }, { onSuccess: connect.reset })}
              >
                {t("undo")}
              </Button>
            ) : (
              app.isInstalled && (
                <Button
                  variant="primary"
                  aria-label={`${t("connect")}: ${app.name}`}
                  onPress={() => connect.mutate({ app: app.id })}
                >
                  {t("connect")}
                </Button>
              )
            )}
          </li>
        ))}
      </ul>
      <ErrorNotice error={connect.error ?? disconnect.error ?? bundle.error} />
      {connect.data && <Notice tone="note">{t("restart", { name: connect.data.name })}</Notice>}
      <details>
        <summary>{t("other")}</summary>
        <div className="stack">
          <p>{t("byAddress")}</p>
          <CopyBox text={data.mcp_url} />
          <p>{t("bySnippet")}</p>
          <CopyBox text={data.snippet} />
          <div className="row">
            <Button icon={Package} onPress={() => bundle.mutate({}, { onSuccess: saveBundle })}>
              {t("bundle")}
            </Button>
          </div>
        </div>
      </details>
    </section>
  );
}
