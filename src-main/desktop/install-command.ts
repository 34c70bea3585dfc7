import { app, dialog } from "electron";
import { mkdir, symlink } from "node:fs/promises";
import path from "node:path";
import { messageOf } from "../shared/problem.ts";
import { type Shell, wordsFor } from "./shell.ts";

const messages = {
  done: [
    "The command is at {link}. A terminal finds it when that folder is on its PATH.",
    "El comando está en {link}. Una terminal lo encuentra si esa carpeta está en su PATH.",
    "O comando está em {link}. Um terminal o encontra se essa pasta estiver no PATH.",
  ],
} as const;

/** Links the app's launcher into the user's own bin folder, which needs no administrator. */
export async function installCommand(shell: Shell): Promise<void> {
  const link = path.join(app.getPath("home"), ".local/bin/cifra");
  try {
    await mkdir(path.dirname(link), { recursive: true });
    await symlink(path.join(process.resourcesPath, "bin/cifra"), link);
    await dialog.showMessageBox({ message: wordsFor(messages, shell)("done", { link }) });
  } catch (error) {
    await dialog.showMessageBox({ type: "error", message: messageOf(error) });
  }
}
