import { html } from "hono/html";
import { languages, translator } from "../../shared/messages.ts";

const messages = {
  title: [
    "“{name}” asks to connect to Cifra",
    "“{name}” pide conectarse a Cifra",
    "“{name}” pede para se conectar ao Cifra",
  ],
  inWindow: [
    "Answer in Cifra’s window. This request is {id}.",
    "Responde en la ventana de Cifra. Esta solicitud es {id}.",
    "Responda na janela do Cifra. Esta solicitação é {id}.",
  ],
  byCode: [
    "Run “cifra consent” in a terminal. It shows what request {id} may do, and a one-time code. Type that code here.",
    "Ejecuta “cifra consent” en una terminal. Muestra lo que puede hacer la solicitud {id} y un código de un solo uso. Escríbelo aquí.",
    "Execute “cifra consent” em um terminal. Ele mostra o que a solicitação {id} pode fazer e um código de uso único. Digite-o aqui.",
  ],
  code: ["One-time code", "Código de un solo uso", "Código de uso único"],
  connect: ["Connect", "Conectar", "Conectar"],
  wrong: ["That is not the code.", "Ese no es el código.", "Esse não é o código."],
  answered: ["I have already answered in Cifra", "Ya respondí en Cifra", "Já respondi no Cifra"],
  failed: ["Cifra refused this sign-in", "Cifra rechazó este acceso", "O Cifra recusou este acesso"],
} as const;

export const pageHeaders = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'; base-uri 'none'",
  "referrer-policy": "same-origin",
  "cache-control": "no-store",
};

/** What the browser shows while the user decides elsewhere. Nothing on it grants anything without the code. */
export function waitingPage(
  acceptLanguage: string,
  { name, id, asksForCode, wasWrong }: { name: string; id: string; asksForCode: boolean; wasWrong: boolean },
): string {
  const { t, page } = pageIn(acceptLanguage);
  if (!asksForCode)
    return page(
      t("title", { name }),
      html`<meta http-equiv="refresh" content="1" />
        <p>${t("inWindow", { id })}</p>`,
    );
  return page(
    t("title", { name }),
    html`<p>${t("byCode", { id })}</p>
      <form method="post">
        <label>${t("code")} <input name="code" autocomplete="one-time-code" autofocus required /></label>
        <button>${t("connect")}</button>
      </form>
      ${wasWrong ? html`<p role="alert">${t("wrong")}</p>` : ""}
      <p><a href="">${t("answered")}</a></p>`,
  );
}

export function errorPage(acceptLanguage: string, reason: string): string {
  const { t, page } = pageIn(acceptLanguage);
  return page(t("failed"), html`<p>${reason}</p>`);
}

function pageIn(acceptLanguage: string) {
  const language = languages.find((code) => acceptLanguage.startsWith(code)) ?? "en";
  // Only a promise among its values would make the template a promise.
  const page = (title: string, body: unknown) =>
    (
      html`<!doctype html>
        <html lang="${language}">
          <meta name="viewport" content="width=device-width" />
          <meta name="color-scheme" content="light dark" />
          <title>Cifra</title>
          <body style="max-width: 34em; margin: 15vh auto; padding: 1em; font: 16px/1.5 system-ui">
            <h1 style="font-size: 1.3em; overflow-wrap: anywhere">${title}</h1>
            ${body}
          </body>
        </html>` as string
    ).toString();
  return { t: translator(messages, language), page };
}
