import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";

export function writeFolder(folder: string, files: Record<string, string | Uint8Array>): string {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** An owner with one plugin, added from a folder named `demo` that holds these files. */
export async function ownerWithPlugin(files: Record<string, string | Uint8Array>, time_limit_seconds?: number) {
  const cifra = await testOwner({ env: sharedPython });
  const folder = writeFolder(path.join(cifra.files.folder, "my plugins", "demo"), files);
  const plugin = await cifra.call("add_plugin", { origin: folder, time_limit_seconds });
  const callTool = (tool: string, input: Record<string, unknown> = {}, thread_uuid?: string) =>
    cifra.call("call_plugin_tool", { name: `${plugin.name}_${tool}`, arguments: input, thread_uuid, language: "en" });
  return { cifra, folder, plugin, callTool };
}

export function typescriptPlugin(body: string) {
  return {
    "package.json": JSON.stringify({ name: "demo", cifra: { plugin: "./index.ts" } }),
    "index.ts": `import { DataToolOutput, type Registry, tableResult, textResult } from "cifra/plugin";
      import { z } from "zod";
      export function registerTools(registry: Registry) {
        const tool = (name: string, run: any, input?: any) => registry.tool({ name, description: name, input, output: DataToolOutput, run });
        ${body}
      }`,
  };
}
