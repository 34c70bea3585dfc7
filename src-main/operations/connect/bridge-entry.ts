import { installedPath } from "../../installation.ts";
import type { Home } from "../../store/home.ts";

export interface BridgeEntry {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** How a host starts the bridge. Every path is whole, because hosts run it with a bare PATH, and it holds no secret. */
export function bridgeEntry(home: Home, clientName: string): BridgeEntry {
  return {
    command: process.execPath,
    args: [installedPath("dist/cifra.cjs"), "mcp", "--client", clientName],
    env: { CIFRA_HOME: home.folder, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: "1" }) },
  };
}
