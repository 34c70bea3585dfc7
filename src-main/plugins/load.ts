import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { workerPath } from "../installation.ts";
import { copyPackaged } from "../python/copy-packaged.ts";
import { interpreterIn } from "../python/uv.ts";
import type { Job } from "../shared/events.ts";
import { faultText, type InputSchema } from "../shared/plugin.ts";
import { Problem } from "../shared/problem.ts";
import { slug } from "../shared/words.ts";
import { publishedBy } from "./dataset-sources.ts";
import { packageIn, type Places, prepareFolder } from "./install.ts";
import { PluginProcess } from "./process.ts";
import { installedMarker } from "./python-package.ts";
import { fingerprintOf } from "./source-files.ts";
import { type Installation, type StoredPlugin, type StoredTool, toolName } from "./stored-plugin.ts";
import type { Datasets } from "./yaml/datasets.ts";
import { loadYamlTools } from "./yaml/load.ts";
import { Info } from "./yaml/spec.ts";

const Manifest = z.object({
  name: z.string().optional(),
  info: Info,
  tools: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      input_schema: z.looseObject({ type: z.literal("object") }).transform((schema) => schema as InputSchema),
    }),
  ),
  resources: z.array(
    z.object({
      uri: z.string(),
      name: z.string(),
      description: z.string().optional(),
      mime_type: z.string().optional(),
      annotations: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
  faults: z.array(z.object({ message: z.string(), file: z.string().optional(), line: z.number().optional() })),
  yaml_folders: z.array(z.string()).default([]),
});
type Manifest = z.infer<typeof Manifest>;

/** Some plugins download their data while they register. */
const minLoadSeconds = 45;

/** Starts a plugin's code, and has it register its tools. */
export async function startProcess(
  { kind, root, time_limit_seconds }: Installation,
  folder: string,
  started: (process: PluginProcess) => void,
) {
  const isNode = kind === "typescript";
  const entry = isNode ? packageIn(root)?.cifra?.plugin : "";
  if (entry === undefined)
    throw new Problem("not-a-plugin", 'Its package.json needs "cifra": {"plugin": "./index.ts"}.');
  const host = path.join(folder, "host");
  if (!isNode) await copyPackaged("assets/plugins/python", host);
  const child = new PluginProcess({
    isNode,
    cwd: root,
    command: isNode ? process.execPath : interpreterIn(path.join(folder, "environment")),
    // Without -B, an edit within the second of the last one could be missed, as compiled files are dated to the second.
    args: isNode
      ? ["--no-warnings", "--enable-source-maps", workerPath("host")]
      : ["-I", "-B", "-u", "-X", "utf8", path.join(host, "host.py")],
  });
  started(child);
  try {
    const timeLimitSeconds = Math.max(minLoadSeconds, time_limit_seconds);
    const parsed = Manifest.safeParse(
      await child.request({ method: "load", name: path.resolve(root, entry), timeLimitSeconds }),
    );
    if (parsed.success) return { child, manifest: parsed.data };
    throw new Problem("plugin-failed", `What it registered is not valid. ${z.prettifyError(parsed.error)}`);
  } catch (error) {
    child.stop();
    throw error;
  }
}

/** Finds a plugin's tools. A tool that is wrong is left out, with a fault that says how to mend it. */
export async function loadPlugin(
  installation: Installation,
  folder: string,
  datasets: Datasets,
  job: Job,
): Promise<StoredPlugin> {
  const { kind, root, alias, isLinked } = installation;
  const fingerprint = isLinked ? await fingerprintOf(root) : "";
  const manifest = kind === "yaml" ? undefined : await manifestOf(installation, folder, job);
  const yaml = await loadYamlTools(manifest?.yaml_folders ?? [root], installation, datasets, job);
  if (kind === "yaml" && yaml.tools.length === 0) {
    const hint = `${root} holds no plugin. It needs YAML tools, a pyproject.toml, or a package.json with "cifra": {"plugin": "./index.ts"}.`;
    throw new Problem("not-a-plugin", yaml.faults.map(faultText).join("\n") || hint);
  }

  const packageName = kind === "typescript" ? packageIn(root)?.name?.replace(/^@.*\//, "") : undefined;
  const ownName = manifest?.name ?? yaml.name ?? packageName ?? path.basename(root);
  const name = slug(alias ?? ownName, "plugin");
  const found: StoredTool[] = [
    ...(manifest?.tools ?? []).map((tool): StoredTool => ({
      ...tool,
      implementation: { kind: "code", name: tool.name },
    })),
    ...yaml.tools,
  ];
  const faults = [...installation.notes, ...(manifest?.faults ?? []), ...yaml.faults];
  const tools = new Map<string, StoredTool>();
  for (const tool of found) {
    const whole = toolName(name, tool.name.startsWith(`${ownName}_`) ? tool.name.slice(ownName.length + 1) : tool.name);
    const file = tool.implementation.kind === "yaml" ? tool.implementation.tool.file : undefined;
    if (tools.has(whole))
      faults.push({ file, message: `The tool "${tool.name}" was skipped. Another has that name. Rename one.` });
    else tools.set(whole, { ...tool, name: whole });
  }
  const resources = (manifest?.resources ?? []).map((resource) => ({
    ...resource,
    key: resource.uri,
    uri: resource.uri.includes("://") ? resource.uri : `mcp://${name}/${resource.uri.replace(/^\/+/, "")}`,
  }));
  const { description, instructions, sample_questions } = { ...yaml.info, ...manifest?.info };
  return {
    ...installation,
    name,
    description,
    instructions,
    sample_questions,
    tools: [...tools.values()],
    resources,
    published: publishedBy(name, found),
    faults,
    fingerprint,
  };
}

/** It keeps its name, which clients know its tools by. What it depends on is installed again only if that has changed. */
export async function reloadPlugin(
  old: StoredPlugin,
  places: Places,
  datasets: Datasets,
  job: Job,
): Promise<StoredPlugin> {
  if (!existsSync(old.root))
    throw new Problem("not-a-plugin", `Its folder, ${old.root}, is gone. Put it back, or remove the plugin.`);
  const changedAt = (...parts: string[]) => statSync(path.join(...parts), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const isInstalled =
    old.kind === "python" && changedAt(old.root, "pyproject.toml") <= changedAt(places.folder, installedMarker);
  const prepared = isInstalled ? undefined : await prepareFolder(old.root, places, job);
  return loadPlugin({ ...old, ...prepared, alias: old.name }, places.folder, datasets, job);
}

async function manifestOf(installation: Installation, folder: string, { signal }: Job): Promise<Manifest> {
  const { child, manifest } = await startProcess(installation, folder, (started) => {
    signal.addEventListener("abort", () => started.stop(), { once: true });
  });
  child.stop();
  return manifest;
}
