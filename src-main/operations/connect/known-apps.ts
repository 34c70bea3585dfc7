import { existsSync, globSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import type { AppId } from "../../shared/apps.ts";

/** An MCP host that Cifra can set itself up in. */
export interface KnownApp {
  id: AppId;
  name: string;
  isInstalled: boolean;
  /** Its settings, and the key in them that lists MCP servers. */
  file: string;
  key: "mcpServers" | "servers";
}

export function knownApps(env: NodeJS.ProcessEnv, platform = process.platform): KnownApp[] {
  const home = (platform === "win32" ? env.USERPROFILE : env.HOME) || os.homedir();
  const settings = settingsFolder(env, platform, home);
  // As a Windows package, Claude Desktop reads only its own private copy of the settings folder.
  const packaged =
    platform === "win32" && env.LOCALAPPDATA
      ? globSync("Packages/Claude_*/LocalCache/Roaming/Claude", { cwd: env.LOCALAPPDATA })[0]
      : undefined;
  const claude = packaged ? path.join(env.LOCALAPPDATA ?? "", packaged) : path.join(settings, "Claude");

  const app = (id: AppId, name: string, file: string, sign = path.dirname(file)): KnownApp => ({
    id,
    name,
    file,
    key: id === "vscode" ? "servers" : "mcpServers",
    isInstalled: existsSync(file) || existsSync(sign),
  });
  return [
    app("claude-desktop", "Claude Desktop", path.join(claude, "claude_desktop_config.json")),
    app(
      "claude-code",
      "Claude Code",
      path.join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
      path.join(home, ".claude"),
    ),
    app("cursor", "Cursor", path.join(home, ".cursor", "mcp.json")),
    app("vscode", "VS Code", path.join(settings, "Code", "User", "mcp.json")),
  ];
}

function settingsFolder(env: NodeJS.ProcessEnv, platform: NodeJS.Platform, home: string): string {
  if (platform === "win32") return env.APPDATA || path.join(home, "AppData", "Roaming");
  if (platform === "darwin") return path.join(home, "Library", "Application Support");
  return env.XDG_CONFIG_HOME || path.join(home, ".config");
}
