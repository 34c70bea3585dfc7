import { app, Menu, type MenuItemConstructorOptions, Tray } from "electron";
import { installedPath } from "../installation.ts";
import { user } from "../shared/caller.ts";
import { untitledThread } from "../shared/request.ts";
import { installCommand } from "./install-command.ts";
import { menuLabel, type Shell, wordsFor } from "./shell.ts";
import { checkForUpdates } from "./updates.ts";

const messages = {
  idle: ["Idle", "En espera", "Em espera"],
  busy: [
    "Working on {count, plural, one {# question} other {# questions}}",
    "Trabajando en {count, plural, one {# pregunta} other {# preguntas}}",
    "Trabalhando em {count, plural, one {# pergunta} other {# perguntas}}",
  ],
  paused: ["Paused: agents are refused", "En pausa: se rechaza a los agentes", "Em pausa: os agentes são recusados"],
  attention: ["Waiting for your consent", "Esperando tu consentimiento", "Aguardando seu consentimento"],
  cancel: ["Cancel “{question}”", "Cancelar “{question}”", "Cancelar “{question}”"],
  open: ["Open Cifra", "Abrir Cifra", "Abrir o Cifra"],
  ask: ["Ask a question", "Hacer una pregunta", "Fazer uma pergunta"],
  recent: ["Recent threads", "Conversaciones recientes", "Conversas recentes"],
  pause: ["Pause the server", "Pausar el servidor", "Pausar o servidor"],
  login: ["Start at login", "Abrir al iniciar sesión", "Abrir ao iniciar a sessão"],
  command: ["Install the cifra command", "Instalar el comando cifra", "Instalar o comando cifra"],
  update: ["Check for updates…", "Buscar actualizaciones…", "Procurar atualizações…"],
  untitled: untitledThread,
  quit: ["Quit", "Salir", "Sair"],
} as const;

const recentThreads = 5;
const settleMs = 150;

export function createTray(shell: Shell): void {
  const tray = new Tray(iconFor("idle"));
  let shown = "";

  function update(): void {
    const state = stateOf(shell);
    const status = wordsFor(messages, shell)(state, { count: shell.services.requests.running.length });
    const template = menuFor(shell, status);
    // Replacing a menu closes it if it is open, so it is replaced only when it would differ.
    if (JSON.stringify(template) === shown) return;
    shown = JSON.stringify(template);
    tray.setImage(iconFor(state));
    tray.setToolTip(`Cifra: ${status}`);
    tray.setContextMenu(Menu.buildFromTemplate(template));
  }

  tray.on("click", () => shell.showWindow());
  // Delayed, so that an instant answer neither waits for the menu nor makes the icon flicker.
  let timer: NodeJS.Timeout | undefined;
  const unsubscribe = shell.services.events.subscribe(() => {
    timer ??= setTimeout(() => {
      timer = undefined;
      update();
    }, settleMs);
  });
  app.once("will-quit", () => {
    unsubscribe();
    clearTimeout(timer);
  });
  update();
}

function iconFor(state: string): string {
  const platforms: Partial<Record<NodeJS.Platform, string>> = { darwin: "darwinTemplate", win32: "win32" };
  return installedPath(`assets/tray/${state}-${platforms[process.platform] ?? "linux"}.png`);
}

function stateOf({ services }: Shell): "idle" | "busy" | "paused" | "attention" {
  if (services.consents.waiting.length > 0) return "attention";
  if (services.requests.running.length > 0) return "busy";
  return services.settings().paused ? "paused" : "idle";
}

function menuFor(shell: Shell, status: string): MenuItemConstructorOptions[] {
  const { requests, threads, preferences } = shell.services;
  const { paused, startAtLogin } = preferences.current;
  const t = wordsFor(messages, shell);
  const recent = threads.list(user, "", recentThreads);
  return [
    { label: status, enabled: false },
    ...requests.running.slice(0, recentThreads).map(({ uuid, message }) => ({
      id: uuid,
      label: t("cancel", { question: menuLabel(message) }),
      click: () => requests.cancel(user, uuid),
    })),
    { type: "separator" },
    { label: t("open"), click: () => shell.showWindow() },
    { label: t("ask"), click: () => shell.showWindow("/new") },
    {
      label: t("recent"),
      enabled: recent.length > 0,
      submenu: recent.map(({ uuid, title }) => ({
        id: uuid,
        label: title === untitledThread[0] ? t("untitled") : menuLabel(title),
        click: () => shell.showWindow(`/thread/${uuid}`),
      })),
    },
    { type: "separator" },
    { label: t("pause"), type: "checkbox", checked: paused, click: () => preferences.update({ paused: !paused }) },
    {
      label: t("login"),
      type: "checkbox",
      checked: startAtLogin,
      click: () => preferences.update({ startAtLogin: !startAtLogin }),
    },
    {
      label: t("command"),
      visible: app.isPackaged && process.platform !== "win32",
      click: () => void installCommand(shell),
    },
    { label: t("update"), visible: app.isPackaged, click: () => void checkForUpdates(shell, "asked") },
    { type: "separator" },
    { label: t("quit"), click: () => app.quit() },
  ];
}
