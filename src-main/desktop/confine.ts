import { app, session } from "electron";

const permitted = new Set(["clipboard-sanitized-write", "notifications"]);

/** Keeps every page to Cifra's own files, should anything get past the content policy. Call once the app is ready. */
export function confinePages(): void {
  const { defaultSession } = session;
  const urls = ["http://*/*", "https://*/*", "ws://*/*", "wss://*/*"];
  defaultSession.webRequest.onBeforeRequest({ urls }, (_, decide) => decide({ cancel: true }));
  defaultSession.setPermissionRequestHandler((_, permission, decide) => decide(permitted.has(permission)));
  defaultSession.setPermissionCheckHandler((_, permission) => permitted.has(permission));
  // Chromium would otherwise download a dictionary.
  defaultSession.setSpellCheckerEnabled(false);
  defaultSession.setSpellCheckerLanguages([]);

  app.on("web-contents-created", (_, contents) => {
    contents.on("will-navigate", (event) => event.preventDefault());
    contents.on("will-attach-webview", (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: "deny" }));
    contents.setWebRTCIPHandlingPolicy("disable_non_proxied_udp");
  });
}
