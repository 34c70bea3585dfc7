import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { user } from "../../shared/caller.ts";
import { parseModelChoice } from "../../shared/model-choice.ts";
import { messageOf } from "../../shared/problem.ts";
import type { Services } from "../services.ts";
import type { KnownApp } from "./known-apps.ts";
import { statusOf } from "./set-up.ts";

export interface Finding {
  subject: string;
  level: "ok" | "note" | "problem";
  /** What is so and, unless it is fine, what to do. */
  message: string;
}

type Verdict = [Finding["level"], string];

const Entry = z.object({ command: z.string(), args: z.array(z.string()).default([]) });

export async function diagnose(services: Services, apps: KnownApp[]): Promise<Finding[]> {
  const { host, preferences, clients, sources } = services;
  const about = (subject: string, [level, message]: Verdict) => ({ subject, level, message });
  const notices = preferences.notice ? [...host.notices, preferences.notice] : host.notices;
  const expired = clients.list().filter((client) => clients.hasExpired(client));
  const moved = sources.list(user).filter(({ origin }) => origin.kind === "file" && !existsSync(origin.path));
  return [
    about("Data folder", folderVerdict(services)),
    ...notices.map((notice) => about("Start-up", ["problem", notice])),
    ...(preferences.current.paused
      ? [about("Server", ["problem", "It is paused. Resume it from the tray or Settings."])]
      : []),
    about("HTTP", await httpVerdict(services)),
    about("Keychain", await keychainVerdict(services)),
    about("Model", modelVerdict(services)),
    ...apps.filter(({ isInstalled }) => isInstalled).map((app) => about(app.name, appVerdict(services, app))),
    ...expired.map(({ name, kind }) =>
      about(name, [
        "problem",
        `Its access has expired. ${kind === "token" ? "Rotate its token" : "Sign in again"}, or revoke it.`,
      ]),
    ),
    ...moved.map(({ name, citation }) =>
      about(name, ["problem", `${citation} is no longer where it was. Use \`cifra source replace\` or \`remove\`.`]),
    ),
  ];
}

function folderVerdict({ home: { folder } }: Services): Verdict {
  const isOpen = process.platform !== "win32" && (statSync(folder).mode & 0o077) !== 0;
  return isOpen ? ["problem", `Other users can open ${folder}. Restart Cifra, which closes it.`] : ["ok", folder];
}

async function httpVerdict({ host }: Services): Promise<Verdict> {
  const url = `${host.url}/mcp`;
  try {
    const { status } = await fetch(url, { method: "POST", signal: AbortSignal.timeout(5000) });
    return status === 401
      ? ["ok", `${url} answers, and asks for a token.`]
      : ["problem", `${url} gave status ${status}.`];
  } catch (error) {
    return ["problem", `${url} cannot be reached (${messageOf(error)}). A firewall or proxy may block loopback.`];
  }
}

function keychainVerdict({ keychain }: Services): Promise<Verdict> {
  return keychain.get("doctor").then(
    (): Verdict => ["ok", "It can be read."],
    (error: unknown): Verdict => ["note", `${messageOf(error)} Tokens and OAuth work without it.`],
  );
}

function modelVerdict({ models }: Services): Verdict {
  try {
    const { model } = models.chosen;
    return [
      "ok",
      parseModelChoice(model).provider === "none"
        ? "None is chosen, so nothing is sent to one."
        : `${model} is chosen.`,
    ];
  } catch (error) {
    return ["problem", messageOf(error)];
  }
}

function appVerdict({ home, clients }: Services, app: KnownApp): Verdict {
  const status = statusOf(app, home);
  const mend = `Run \`cifra connect ${app.id}\`.`;
  if (status.state === "unreadable") return ["problem", status.reason];
  if (status.state === "not-set-up") return ["note", `It is installed, but not set up. ${mend}`];
  if (status.state === "different") {
    const entry = Entry.safeParse(status.entry).data;
    const gone = entry && [entry.command, ...entry.args].find((part) => path.isAbsolute(part) && !existsSync(part));
    if (gone) return ["problem", `${app.file} starts ${gone}, which is not there. ${mend}`];
    return ["note", `${app.file} has an entry for Cifra that this installation did not write. If it fails: ${mend}`];
  }
  const client = clients.forBridge(app.name);
  if (client.revoked) return ["problem", `It is set up, but its access is revoked. ${mend}`];
  return client.last_used_at
    ? ["ok", `It is set up, and last called at ${client.last_used_at}.`]
    : ["note", `It is set up, but has made no call yet. Quit ${app.name} fully, and open it again.`];
}
