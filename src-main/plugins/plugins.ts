import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import path from "node:path";
import type { Engine } from "../engine/engine.ts";
import { pythonFolder } from "../python/uv.ts";
import type { Events, Job } from "../shared/events.ts";
import type { Plugin, PluginFault } from "../shared/plugin.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import type { PluginOrigin } from "../shared/source.ts";
import type { Reader } from "../sources/reader.ts";
import type { Sources } from "../sources/sources.ts";
import type { Home } from "../store/home.ts";
import type { Store } from "../store/store.ts";
import { datasetReader, syncSources } from "./dataset-sources.ts";
import { LinkedFolders } from "./linked-folders.ts";
import { Processes } from "./processes.ts";
import type { StoredPlugin, StoredTool } from "./stored-plugin.ts";
import type { ToolCall } from "./tool-call.ts";
import type { ToolOutput } from "./tool-output.ts";
import { Datasets } from "./yaml/datasets.ts";

interface Effects {
  home: Home;
  env: NodeJS.ProcessEnv;
  store: Store;
  engine: Engine;
  events: Events;
  sources: Sources;
}

/** A plugin of one of these names could hide a built-in tool. */
const reservedNames = new Set("add ask cancel create draw get list look publish run save search submit".split(" "));

/** The installed plugins. Their tools are listed from saved state, so none of them runs until it is called. */
export class Plugins {
  readonly processes: Processes;
  readonly datasets: Datasets;
  /** The latest crash or time-out of each plugin, by id, until it next answers. */
  readonly failures = new Map<string, PluginFault>();
  /** Smartbooks are a layer above, which sets this. */
  runSmartbook!: (uuid: string, call: ToolCall) => Promise<ToolOutput>;
  private readonly effects: Effects;
  private readonly folders = new LinkedFolders({
    find: (id) => this.find(id),
    reload: (plugin, fingerprint) => this.reload(plugin, fingerprint),
  });
  readonly closing = new AbortController();
  private stored: StoredPlugin[] | undefined;
  private checked: Promise<unknown> | undefined;

  constructor(effects: Effects) {
    this.effects = effects;
    this.processes = new Processes((plugin) => this.folderOf(plugin));
    this.datasets = new Datasets(effects.engine, (id) => path.join(this.folderOf({ id }), "data"));
  }

  get all(): StoredPlugin[] {
    return (this.stored ??= this.effects.store.documents("SELECT document FROM plugins ORDER BY name"));
  }

  /** As `all`, once any folder that changed while Cifra was not running has been loaded again. */
  async current(): Promise<StoredPlugin[]> {
    await (this.checked ??= Promise.all(this.all.map(({ id }) => this.folders.catchUp(id))));
    return this.all;
  }

  named(name: string): StoredPlugin {
    const plugin = this.all.find((candidate) => candidate.name === name);
    if (plugin) return plugin;
    const known = this.all.map((candidate) => candidate.name).join(", ") || "none";
    throw new Problem("unknown-plugin", `There is no plugin named "${name}". The plugins are: ${known}.`);
  }

  async findTool(name: string): Promise<{ plugin: StoredPlugin; tool: StoredTool } | undefined> {
    for (const plugin of await this.current()) {
      const tool = plugin.tools.find((candidate) => candidate.name === name);
      if (tool) return { plugin, tool };
    }
    return undefined;
  }

  readerFor({ plugin, dataset }: PluginOrigin): Reader {
    const published = this.named(plugin).published.find(({ name }) => name === dataset);
    if (published) return datasetReader(published, this.datasets);
    throw new Problem(
      "unknown-source",
      `The plugin "${plugin}" no longer has the table ${dataset}. Remove that source.`,
    );
  }

  present(plugin: StoredPlugin): Plugin {
    const { name, kind, origin, time_limit_seconds, description, instructions, sample_questions } = plugin;
    const failure = this.failures.get(plugin.id);
    return {
      name,
      kind,
      origin,
      time_limit_seconds,
      description,
      instructions,
      sample_questions,
      tools: plugin.tools.map(({ implementation: _implementation, ...tool }) => tool),
      resources: plugin.resources.map(({ key: _key, ...resource }) => resource),
      faults: failure ? [...plugin.faults, failure] : plugin.faults,
    };
  }

  /** Adding the same origin again replaces the plugin, but only once the new one has loaded. */
  async add(
    origin: string,
    options: { alias?: string; time_limit_seconds: number },
    given: Job,
  ): Promise<StoredPlugin> {
    const [{ install }, { loadPlugin }] = await Promise.all([import("./install.ts"), import("./load.ts")]);
    const job = { ...given, signal: AbortSignal.any([given.signal, this.closing.signal]) };
    const id = randomUUID();
    // A git URL may carry a password.
    const shown = origin.replace(/(?<=https?:\/\/)[^/@]+@/, "");
    try {
      const installation = { id, origin: shown, ...options, ...(await install(origin, this.placesOf(id), job)) };
      const plugin = await loadPlugin(installation, this.folderOf({ id }), this.datasets, job);
      return await this.accept(plugin, job);
    } catch (error) {
      await this.discard({ id });
      job.signal.throwIfAborted();
      if (!(error instanceof Problem) || !/^(plugin-|time-limit)/.test(error.code)) throw error;
      throw new Problem(error.code, `The plugin did not load, and was not added. ${error.message}`, { cause: error });
    }
  }

  /** Takes in a plugin that has loaded, unless its name is taken. */
  async accept(plugin: StoredPlugin, job: Job): Promise<StoredPlugin> {
    if (reservedNames.has(plugin.name))
      throw new Problem(
        "name-taken",
        `"${plugin.name}" begins the names of Cifra's own tools. Choose another with --name.`,
      );
    const previous = this.all.find((other) => other.name === plugin.name);
    if (previous && previous.origin !== plugin.origin) throw nameTaken(previous);
    await this.save(plugin, job);
    if (previous) await this.discard(previous);
    this.folders.watch(plugin.id);
    return plugin;
  }

  /** Stores a plugin, in place of any of its name. A tool whose name another plugin has taken is left out. */
  async save(plugin: StoredPlugin, job: Job): Promise<void> {
    const others = this.all.filter(({ name }) => name !== plugin.name);
    const taken = new Set(others.flatMap(({ tools }) => tools.map(({ name }) => name)));
    for (const { name } of plugin.tools.filter((tool) => taken.has(tool.name)))
      plugin.faults.push({ message: `The tool "${name}" was skipped. Another plugin has a tool of that name.` });
    plugin.tools = plugin.tools.filter(({ name }) => !taken.has(name));
    const write = () => {
      this.effects.store.run("INSERT OR REPLACE INTO plugins VALUES (?, ?)", plugin.name, JSON.stringify(plugin));
      this.changed();
    };
    write();
    const isNew = ({ message }: PluginFault) => !plugin.faults.some((known) => message.endsWith(known.message));
    const faults = (await syncSources(this.effects.sources, plugin, job)).filter(isNew);
    plugin.faults.push(...faults);
    if (faults.length > 0 && !job.signal.aborted) write();
  }

  /** Deletes what Cifra installed. The user's own folder stays. */
  async remove(plugin: StoredPlugin): Promise<void> {
    this.effects.store.run("DELETE FROM plugins WHERE name = ?", plugin.name);
    this.changed();
    await syncSources(
      this.effects.sources,
      { ...plugin, published: [] },
      { signal: this.closing.signal, progress() {} },
    );
    await this.discard(plugin);
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.processes.stopAll();
    await this.folders.close();
  }

  private find(id: string): StoredPlugin | undefined {
    return this.closing.signal.aborted ? undefined : this.all.find((plugin) => plugin.id === id);
  }

  /** One that no longer loads keeps only its fault. */
  private async reload(old: StoredPlugin, fingerprint: string): Promise<void> {
    const { reloadPlugin } = await import("./load.ts");
    const job = { signal: this.closing.signal, progress() {} };
    const failed = (error: unknown) => ({
      ...old,
      tools: [],
      resources: [],
      fingerprint,
      faults: [{ message: messageOf(error) }],
    });
    const plugin = await reloadPlugin(old, this.placesOf(old.id), this.datasets, job).catch(failed);
    if (!this.find(old.id)) return;
    this.processes.retire(old);
    this.failures.delete(old.id);
    await this.save(plugin, job);
  }

  private async discard({ id }: Pick<StoredPlugin, "id">): Promise<void> {
    await this.folders.forget(id);
    this.processes.retire({ id });
    await rm(this.folderOf({ id }), { recursive: true, force: true, maxRetries: 3 }).catch(console.error);
  }

  private changed(): void {
    this.stored = undefined;
    this.effects.events.emit({ topic: "plugins" });
  }

  private placesOf(id: string) {
    return { folder: this.folderOf({ id }), pythonFolder: pythonFolder(this.effects.home.folder, this.effects.env) };
  }

  private folderOf({ id }: Pick<StoredPlugin, "id">): string {
    return path.join(this.effects.home.folder, "plugins", id);
  }
}

function nameTaken({ name, origin }: StoredPlugin): Problem {
  return new Problem(
    "name-taken",
    `A plugin named "${name}" was added from ${origin}. Remove it, or choose another name with --name.`,
  );
}
