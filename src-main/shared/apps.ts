export const appIds = ["claude-desktop", "claude-code", "cursor", "vscode"] as const;
export type AppId = (typeof appIds)[number];

/** The variables that say where applications keep their settings. */
export const placeVariables = [
  "HOME",
  "USERPROFILE",
  "APPDATA",
  "LOCALAPPDATA",
  "XDG_CONFIG_HOME",
  "CLAUDE_CONFIG_DIR",
];
