import { strToU8, zipSync } from "fflate";
import { readFileSync } from "node:fs";
import { installedPath, version } from "../../installation.ts";
import type { BridgeEntry } from "./bridge-entry.ts";

/** A `.mcpb` file. A bundle cannot load native code, so it only starts this installation's bridge. */
export function packBundle({ command, args, env }: BridgeEntry): Uint8Array {
  const manifest = {
    manifest_version: "0.3",
    name: "cifra",
    display_name: "Cifra",
    version,
    description: "Answers questions about your own data. Needs the Cifra app on this computer.",
    author: { name: "Cifra" },
    icon: "icon.png",
    tools_generated: true,
    server: {
      type: "node",
      entry_point: "bridge.cjs",
      mcp_config: { command: "node", args: ["${__dirname}/bridge.cjs"] },
    },
  };
  // Piped and not inherited, because a host's built-in Node may have streams that are not file descriptors.
  const launcher = `const [command, args, env] = ${JSON.stringify([command, args, env])};
const bridge = require("node:child_process").spawn(command, args, { env: { ...process.env, ...env }, windowsHide: true });
process.stdin.pipe(bridge.stdin).on("error", () => {});
bridge.stdout.pipe(process.stdout);
bridge.stderr.pipe(process.stderr);
bridge.on("error", () => console.error("Cifra has moved or was removed. Save a new bundle from its Agents page."));
bridge.on("close", (code) => process.stdout.write("", () => process.exit(code ?? 1)));
`;
  return zipSync({
    "manifest.json": strToU8(JSON.stringify(manifest, null, 2)),
    "bridge.cjs": strToU8(launcher),
    "icon.png": readFileSync(installedPath("assets/icon.png")),
  });
}
