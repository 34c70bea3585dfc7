import { Notification } from "electron";
import { user } from "../shared/caller.ts";
import type { AppEvent } from "../shared/events.ts";
import { type Shell, wordsFor } from "./shell.ts";

const messages = {
  answered: ["Your answer is ready", "Tu respuesta está lista", "Sua resposta está pronta"],
  unanswered: [
    "A question could not be answered",
    "No se pudo responder una pregunta",
    "Não foi possível responder a uma pergunta",
  ],
  saved: ["Saved to a Smartbook", "Guardado en un Smartbook", "Salvo em um Smartbook"],
  consent: ["An agent asks for your consent", "Un agente pide tu consentimiento", "Um agente pede seu consentimento"],
} as const;

const longAnswerMs = 10_000;

/** Tells the user of what happens while they are not looking at the window. */
export function showNotifications(shell: Shell): void {
  const announcedConsents = new Set<string>();

  function noticeFor(event: AppEvent): { title: string; body?: string; route?: string } | undefined {
    const { threads, consents } = shell.services;
    if (event.topic === "notification") return event;
    if (event.topic === "answered" && event.elapsedMs >= longAnswerMs) {
      return {
        title: wordsFor(messages, shell)(event.isCompleted ? "answered" : "unanswered"),
        body: event.question,
        route: `/thread/${event.threadUuid}`,
      };
    }
    if (event.topic === "saved") {
      const { title, smartbook_uuid } = threads.get(user, event.threadUuid);
      return { title: wordsFor(messages, shell)("saved"), body: title, route: `/smartbook/${smartbook_uuid}` };
    }
    const fresh = event.topic === "consents" ? consents.waiting.filter(({ id }) => !announcedConsents.has(id)) : [];
    for (const { id } of fresh) announcedConsents.add(id);
    return fresh.length > 0 ? { title: wordsFor(messages, shell)("consent") } : undefined;
  }

  shell.services.events.subscribe((event) => {
    const notice = noticeFor(event);
    if (!notice || (event.topic !== "notification" && shell.isWindowInFront())) return;
    // Linux desktops read a notification's body as markup.
    const body =
      process.platform === "linux" ? notice.body?.replaceAll("&", "&amp;").replaceAll("<", "&lt;") : notice.body;
    new Notification({ title: notice.title, body }).on("click", () => shell.showWindow(notice.route)).show();
  });
}
