import { KeyedQueue } from "../shared/promises.ts";
import { fingerprintOf, watchSources } from "./source-files.ts";
import type { StoredPlugin } from "./stored-plugin.ts";

interface Owner {
  /** Gives nothing for a plugin that has been removed or replaced, and once Cifra is closing. */
  find(id: string): StoredPlugin | undefined;
  reload(plugin: StoredPlugin, fingerprint: string): Promise<void>;
}

/** Notices when the source files of a plugin that was added from a folder change. */
export class LinkedFolders {
  private readonly owner: Owner;
  private readonly checks = new KeyedQueue();
  private readonly watchers = new Map<string, Promise<() => Promise<void>>>();

  constructor(owner: Owner) {
    this.owner = owner;
  }

  /** Takes in what changed while Cifra was not running. */
  async catchUp(id: string): Promise<void> {
    await this.check(id);
    // Later, because starting to watch takes longer than listing the tools.
    setTimeout(() => this.watch(id), 300).unref();
  }

  watch(id: string): void {
    const plugin = this.owner.find(id);
    if (!plugin?.isLinked || this.watchers.has(id)) return;
    this.watchers.set(
      id,
      watchSources(plugin.root, () => void this.check(id).catch(console.error)),
    );
  }

  async forget(id: string): Promise<void> {
    const watching = this.watchers.get(id);
    this.watchers.delete(id);
    await (
      await watching
    )?.();
  }

  async close(): Promise<void> {
    await Promise.all([...this.watchers.keys()].map((id) => this.forget(id)));
  }

  private check(id: string): Promise<void> {
    return this.checks.run(id, async () => {
      const plugin = this.owner.find(id);
      if (!plugin?.isLinked) return;
      const fingerprint = await fingerprintOf(plugin.root);
      if (fingerprint !== plugin.fingerprint) await this.owner.reload(plugin, fingerprint);
    });
  }
}
