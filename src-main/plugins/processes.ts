import type { PluginProcess } from "./process.ts";
import type { StoredPlugin } from "./stored-plugin.ts";

/** At most one process for each plugin, started by its first call and again after it has ended. */
export class Processes {
  private readonly folderOf: (plugin: StoredPlugin) => string;
  private readonly current = new Map<string, Promise<PluginProcess>>();
  private readonly started = new Set<PluginProcess>();

  constructor(folderOf: (plugin: StoredPlugin) => string) {
    this.folderOf = folderOf;
  }

  async of(plugin: StoredPlugin): Promise<PluginProcess> {
    const known = this.current.get(plugin.id);
    const running = await known;
    if (running?.isAlive) return running;
    // Another call may have started one meanwhile.
    if (this.current.get(plugin.id) !== known) return this.of(plugin);
    const starting = this.start(plugin);
    this.current.set(plugin.id, starting);
    starting.catch(() => this.current.get(plugin.id) === starting && this.current.delete(plugin.id));
    return starting;
  }

  retire({ id }: Pick<StoredPlugin, "id">): void {
    this.current.get(id)?.then(
      (running) => setImmediate(() => running.retire()),
      () => {},
    );
    this.current.delete(id);
  }

  stopAll(): void {
    for (const running of this.started) running.stop();
  }

  private async start(plugin: StoredPlugin): Promise<PluginProcess> {
    for (const ended of this.started) if (!ended.isAlive) this.started.delete(ended);
    const { startProcess } = await import("./load.ts");
    return (await startProcess(plugin, this.folderOf(plugin), (child) => this.started.add(child))).child;
  }
}
