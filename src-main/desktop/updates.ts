import { dialog } from "electron";
import { messageOf } from "../shared/problem.ts";
import { type Shell, wordsFor } from "./shell.ts";

const messages = {
  current: [
    "This is the latest version of Cifra.",
    "Esta es la última versión de Cifra.",
    "Esta é a versão mais recente do Cifra.",
  ],
  available: [
    "Cifra {version} is available.",
    "Cifra {version} está disponible.",
    "O Cifra {version} está disponível.",
  ],
  install: ["Download and restart", "Descargar y reiniciar", "Baixar e reiniciar"],
  later: ["Not now", "Ahora no", "Agora não"],
  failed: [
    "Cifra could not check for updates.",
    "Cifra no pudo buscar actualizaciones.",
    "O Cifra não conseguiu procurar atualizações.",
  ],
} as const;

/** Runs only when the user asks, or has turned on checks at start. Nothing is downloaded until they agree. */
export async function checkForUpdates(shell: Shell, why: "asked" | "at-start"): Promise<void> {
  const t = wordsFor(messages, shell);
  try {
    const { autoUpdater } = (await import("electron-updater")).default;
    autoUpdater.autoDownload = false;
    const found = await autoUpdater.checkForUpdates();
    if (!found?.isUpdateAvailable) {
      if (why === "asked") await dialog.showMessageBox({ message: t("current") });
      return;
    }
    const message = t("available", { version: found.updateInfo.version });
    const { response } = await dialog.showMessageBox({ message, buttons: [t("install"), t("later")], cancelId: 1 });
    if (response !== 0) return;
    await autoUpdater.downloadUpdate();
    autoUpdater.quitAndInstall();
  } catch (error) {
    if (why === "asked") await dialog.showMessageBox({ type: "error", message: t("failed"), detail: messageOf(error) });
  }
}
